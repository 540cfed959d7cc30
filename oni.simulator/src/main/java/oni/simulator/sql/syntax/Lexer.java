package oni.simulator.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oni.simulator.sql.syntax.Token.Shape;
import oni.simulator.type.Failure;

/** Cuts SQL text into tokens, by Informix's rules for quotes and comments. */
public final class Lexer {
    private static final Pattern SKIPPED = Pattern.compile("\\s+|--[^\\n]*|/\\*.*?\\*/|\\{[^}]*}", Pattern.DOTALL);
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$]*");
    private static final Pattern NUMBER = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    private static final Pattern SYMBOL = Pattern.compile("::|\\|\\||<=|>=|<>|!=|[-+*/=<>(),.;:@]");
    private static final Pattern TIME_LITERAL = Pattern.compile("\\s*\\(([^)]*)\\)");
    private static final Pattern COLLECTION_LITERAL = Pattern.compile("\\s*\\{([^}]*)}");
    private static final Set<String> COLLECTIONS = Set.of("set", "multiset", "list");

    private final String sql;
    private final boolean delimitedNames;
    private final boolean newlinesAllowed;
    private final Matcher match;
    private final List<Token> tokens = new ArrayList<>();
    private int at;
    private int parameters;

    private Lexer(String sql, boolean delimitedNames, boolean newlinesAllowed) {
        this.sql = sql;
        this.delimitedNames = delimitedNames;
        this.newlinesAllowed = newlinesAllowed;
        this.match = WORD.matcher(sql);
    }

    public static Tokens read(String sql, boolean delimitedNames, boolean newlinesAllowed) {
        Lexer lexer = new Lexer(sql, delimitedNames, newlinesAllowed);
        while (lexer.at < sql.length()) {
            lexer.next();
        }
        return new Tokens(sql, lexer.tokens);
    }

    private void next() {
        int start = at;
        char first = sql.charAt(at);
        if (first == '\'' || first == '"') {
            tokens.add(
                    new Token(first == '"' && delimitedNames ? Shape.QUOTED_NAME : Shape.STRING, quoted(first), start));
        } else if (first == '?') {
            tokens.add(new Token(Shape.PARAMETER, Integer.toString(parameters++), at++));
        } else if (take(WORD)) {
            word(match.group().toLowerCase(Locale.ROOT), start);
        } else if (take(NUMBER)) {
            tokens.add(new Token(Shape.NUMBER, match.group(), start));
        } else if (!take(SKIPPED)) {
            if (!take(SYMBOL)) {
                throw Failure.SYNTAX.error(Integer.toString(at));
            }
            tokens.add(new Token(Shape.SYMBOL, match.group(), start));
        }
    }

    private void word(String word, int start) {
        tokens.add(new Token(Shape.WORD, word, start));
        boolean time = word.equals("datetime") || word.equals("interval");
        if ((time && take(TIME_LITERAL)) || (COLLECTIONS.contains(word) && take(COLLECTION_LITERAL))) {
            tokens.add(new Token(Shape.ENCLOSED, match.group(1), match.start()));
        }
    }

    private String quoted(char quote) {
        int start = at;
        while (at < sql.length() && sql.charAt(at) == quote) {
            at = sql.indexOf(quote, at + 1) + 1;
            if (at == 0) {
                throw Failure.UNCLOSED_QUOTE.error();
            }
        }
        String text = sql.substring(start + 1, at - 1).replace("" + quote + quote, "" + quote);
        if (text.contains("\0") || (text.contains("\n") && !newlinesAllowed)) {
            throw Failure.UNCLOSED_QUOTE.error();
        }
        return text;
    }

    private boolean take(Pattern pattern) {
        boolean found = match.usePattern(pattern).region(at, sql.length()).lookingAt();
        if (found) {
            at = match.end();
        }
        return found;
    }
}
