package oni.simulator.sql.syntax;

/**
 * A piece of SQL text.
 *
 * @param text without quotes; a word is in lower case, and a parameter is its number from 0
 */
public record Token(Shape shape, String text, int offset) {
    public enum Shape {
        WORD,
        QUOTED_NAME,
        STRING,
        NUMBER,
        PARAMETER,
        /** What is between the brackets of {@code DATETIME(...)}, {@code INTERVAL(...)} or {@code SET{...}}. */
        ENCLOSED,
        SYMBOL,
        END
    }

    public boolean is(String wordOrSymbol) {
        return (shape == Shape.WORD || shape == Shape.SYMBOL) && text.equals(wordOrSymbol);
    }
}
