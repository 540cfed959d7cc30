package oni.simulator.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import oni.simulator.sql.syntax.Token.Shape;
import oni.simulator.type.Failure;
import oni.simulator.type.SqlError;

/** A parser's place in a statement. */
public final class Tokens {
    private final String sql;
    private final List<Token> tokens;
    private int at;

    Tokens(String sql, List<Token> tokens) {
        this.sql = sql;
        this.tokens = tokens;
    }

    /** The statements that semicolons separate. */
    public List<Tokens> statements() {
        List<Tokens> statements = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            if (i == tokens.size() || tokens.get(i).is(";")) {
                if (i > start) {
                    statements.add(new Tokens(sql, tokens.subList(start, i)));
                }
                start = i + 1;
            }
        }
        return statements;
    }

    public int parameterCount() {
        return (int) tokens.stream().filter(t -> t.shape() == Shape.PARAMETER).count();
    }

    public int position() {
        return at;
    }

    public void seek(int position) {
        at = position;
    }

    public Token peek() {
        return peek(0);
    }

    public Token peek(int ahead) {
        return at + ahead < tokens.size() ? tokens.get(at + ahead) : new Token(Shape.END, "", sql.length());
    }

    public Token next() {
        Token token = peek();
        if (token.shape() == Shape.END) {
            throw unexpected();
        }
        at++;
        return token;
    }

    public String next(Shape shape) {
        if (peek().shape() != shape) {
            throw unexpected();
        }
        return next().text();
    }

    /** The text from here to the end of the statement. */
    public String rest() {
        int last = tokens.get(tokens.size() - 1).offset();
        int semicolon = tokens.get(tokens.size() - 1).shape() == Shape.STRING ? -1 : sql.indexOf(';', last);
        return sql.substring(peek().offset(), semicolon < 0 ? sql.length() : semicolon);
    }

    public boolean at(String... sequence) {
        for (int i = 0; i < sequence.length; i++) {
            if (!peek(i).is(sequence[i])) {
                return false;
            }
        }
        return true;
    }

    public boolean accept(String... sequence) {
        boolean found = at(sequence);
        if (found) {
            at += sequence.length;
        }
        return found;
    }

    public void expect(String... sequence) {
        if (!accept(sequence)) {
            throw unexpected();
        }
    }

    public boolean atEnd() {
        return at >= tokens.size();
    }

    public void expectEnd() {
        if (!atEnd()) {
            throw unexpected();
        }
    }

    public boolean atName() {
        return peek().shape() == Shape.WORD || peek().shape() == Shape.QUOTED_NAME;
    }

    public String name() {
        if (!atName()) {
            throw unexpected();
        }
        return next().text();
    }

    /** A user's name, which may be in quotes of either kind. */
    public String owner() {
        return peek().shape() == Shape.STRING ? next().text() : name();
    }

    public int integer() {
        if (!peek().text().matches("\\d{1,9}")) {
            throw unexpected();
        }
        return Integer.parseInt(next(Shape.NUMBER));
    }

    public <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(","));
        return items;
    }

    public <T> T parenthesized(Supplier<T> content) {
        expect("(");
        T result = content.get();
        expect(")");
        return result;
    }

    /** Moves to the next such word or symbol that is not inside further parentheses. */
    public void skipTo(String wanted) {
        int depth = 0;
        while (depth > 0 || !at(wanted)) {
            Token token = next();
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (depth < 0) {
                throw unexpected();
            }
        }
    }

    public SqlError unexpected() {
        return Failure.SYNTAX.error(Integer.toString(peek().offset()));
    }
}
