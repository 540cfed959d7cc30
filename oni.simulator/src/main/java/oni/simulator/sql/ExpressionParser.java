package oni.simulator.sql;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import oni.simulator.sql.syntax.Token;
import oni.simulator.sql.syntax.Token.Shape;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.type.Family;
import oni.simulator.type.Kind;
import oni.simulator.type.Qualifier;
import oni.simulator.type.SqlType;
import oni.simulator.type.Times;

/** Reads conditions and values. Informix has no row values, no TRUE or FALSE, and no comparison with NULL. */
final class ExpressionParser {
    private static final Set<String> COMPARISONS = Set.of("=", "<>", "!=", "<", "<=", ">", ">=");
    private static final Expr NULL = new Expr.Constant(null, SqlType.SHORT_TEXT);

    private final Tokens in;
    private final Planning planning;
    private final Scope scope;

    ExpressionParser(Tokens in, Planning planning, Scope scope) {
        this.in = in;
        this.planning = planning;
        this.scope = scope;
    }

    Expr condition() {
        return chain("or", () -> chain("and", this::negation));
    }

    Expr value() {
        List<Expr> parts = new ArrayList<>();
        do {
            parts.add(operators(() -> operators(this::signed, "*", "/"), "+", "-"));
        } while (in.accept("||"));
        if (parts.size() == 1) {
            return parts.get(0);
        }
        return Expr.of(parts.stream().map(this::text).collect(joining("||")), SqlType.LONG_TEXT);
    }

    /** SQL for a value as a string, with the padding that a CHAR has. */
    String text(Expr value) {
        Expr typed = planning.operand(value, SqlType.LONG_TEXT);
        if (typed.type().kind().isPadded()) {
            return "RPAD(" + typed.sql() + "," + typed.type().maxBytes() + ")";
        }
        return (typed.type().family() == Family.STRING ? typed : planning.cast(typed, SqlType.LONG_TEXT)).sql();
    }

    private Expr chain(String operator, Supplier<Expr> operand) {
        Expr first = operand.get();
        StringBuilder sql = new StringBuilder(first.sql());
        boolean chained = in.at(operator);
        while (in.accept(operator)) {
            sql.append(' ').append(operator).append(' ').append(operand.get().sql());
        }
        return chained ? truth(sql.toString()) : first;
    }

    private Expr negation() {
        if (in.accept("not")) {
            return truth("NOT " + negation().sql());
        } else if (in.accept("exists")) {
            return truth("EXISTS(" + in.parenthesized(this::subquery).sql() + ")");
        }
        Expr left = value();
        if (in.peek().shape() == Shape.SYMBOL && COMPARISONS.contains(in.peek().text())) {
            String operator = in.next().text();
            if (in.at("null")) {
                throw in.unexpected();
            }
            Expr right = value();
            return truth(against(left, right) + operator + against(right, left));
        } else if (in.accept("is")) {
            String test = in.accept("not") ? " IS NOT NULL" : " IS NULL";
            in.expect("null");
            return truth(planning.operand(left, left.type()).sql() + test);
        }
        boolean negated =
                List.of("in", "between", "like", "matches").contains(in.peek(1).text()) && in.accept("not");
        Expr test = membership(left);
        return negated ? truth("NOT " + test.sql()) : test;
    }

    private Expr membership(Expr left) {
        if (in.accept("in")) {
            String values = in.parenthesized(() ->
                    in.at("select") ? subquery().sql() : String.join(",", in.list(() -> against(value(), left))));
            return truth(left.sql() + " IN(" + values + ")");
        } else if (in.accept("between")) {
            Expr low = value();
            in.expect("and");
            return truth(against(left, low) + " BETWEEN " + against(low, left) + " AND " + against(value(), left));
        } else if (in.accept("like")) {
            return truth(
                    left.sql() + " LIKE " + text(value()) + (in.accept("escape") ? " ESCAPE " + text(value()) : ""));
        } else if (in.accept("matches")) {
            String pattern =
                    "REPLACE(REPLACE(REGEXP_REPLACE(" + text(value()) + ",'[.+(){}|$]','\\\\$0'),'?','.'),'*','.*')";
            return truth("REGEXP_LIKE(" + left.sql() + ",'^'||" + pattern + "||'$')");
        }
        return left;
    }

    private String against(Expr value, Expr other) {
        return planning.adapt(value, other.type()).sql();
    }

    private Expr operators(Supplier<Expr> operand, String one, String other) {
        Expr result = operand.get();
        while (in.at(one) || in.at(other)) {
            result = Arithmetic.apply(planning, result, in.next().text(), operand.get());
        }
        return result;
    }

    private Expr signed() {
        if (in.at("-") && in.peek(1).shape() != Shape.NUMBER) {
            in.next();
            Expr value = planning.operand(signed(), Arithmetic.ANY_DECIMAL);
            return Expr.of("(- " + value.sql() + ")", value.type());
        }
        in.accept("+");
        Expr value = primary();
        while (in.accept("::")) {
            value = planning.cast(value, planning.types(in).type());
        }
        if (in.accept("units")) {
            int field = Math.min(planning.types(in).field(), Qualifier.SECOND);
            String count = planning.operand(value, SqlType.INTEGER).sql();
            return Expr.of(
                    "(" + count + "*INTERVAL '1' " + Qualifier.NAMES.get(field / 2) + ")",
                    Qualifier.of(field, 9, field).type(Kind.INTERVAL));
        }
        return value;
    }

    private Expr primary() {
        Token token = in.peek();
        if (token.shape() == Shape.NUMBER || token.is("-")) {
            return number((in.accept("-") ? "-" : "") + in.next(Shape.NUMBER));
        } else if (token.shape() == Shape.PARAMETER) {
            return new Expr.Parameter(Integer.parseInt(in.next().text()));
        } else if (token.shape() == Shape.STRING && !in.peek(1).is(".")) {
            boolean small = token.text().length() <= SqlType.SHORT_TEXT.length() / Integer.BYTES;
            return new Expr.Constant(in.next().text(), small ? SqlType.SHORT_TEXT : SqlType.LONG_TEXT);
        } else if (in.at("(")) {
            return in.parenthesized(this::nested);
        } else if (in.peek(1).shape() == Shape.ENCLOSED) {
            return enclosed(in.next().text(), in.next().text());
        } else if (in.accept("null")) {
            return NULL;
        } else if (in.accept("case")) {
            return caseExpression();
        }
        return new Functions(in, planning, this, scope).call().orElseGet(this::column);
    }

    private Expr nested() {
        if (in.at("select")) {
            QueryParser.Query query = subquery();
            if (query.columns().size() != 1) {
                throw in.unexpected();
            }
            return Expr.of("(" + query.sql() + ")", query.columns().get(0).type());
        }
        Expr inner = condition();
        return inner instanceof Expr.Computed
                ? new Expr.Computed("(" + inner.sql() + ")", inner.type(), inner.name())
                : inner;
    }

    private QueryParser.Query subquery() {
        return new QueryParser(in, planning).subquery(scope);
    }

    private Expr enclosed(String word, String content) {
        Kind kind = Kind.valueOf(word.toUpperCase(Locale.ROOT));
        if (kind.family() == Family.COMPLEX) {
            return new Expr.Constant(kind + "{" + content + "}", kind.type());
        }
        SqlType type = planning.types(in).qualified(kind);
        return new Expr.Constant(Times.parse(type, content), type);
    }

    private Expr caseExpression() {
        Expr subject = in.at("when") ? null : value();
        List<String> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        while (in.accept("when")) {
            conditions.add(subject == null ? condition().sql() : subject.sql() + "=" + against(value(), subject));
            in.expect("then");
            results.add(value());
        }
        results.add(in.accept("else") ? value() : NULL);
        in.expect("end");
        return choice(conditions, results);
    }

    /** The result of the first condition that holds, or else the last result. */
    Expr choice(List<String> conditions, List<Expr> results) {
        SqlType type = Arithmetic.common(results);
        StringBuilder sql = new StringBuilder("CASE");
        for (int i = 0; i < results.size(); i++) {
            sql.append(i < conditions.size() ? " WHEN " + conditions.get(i) + " THEN " : " ELSE ");
            sql.append(planning.operand(results.get(i), type).sql());
        }
        return Expr.of(sql + " END", type);
    }

    private Expr column() {
        if (in.peek(1).is(":")) {
            in.name();
            in.next();
        }
        String source = null;
        while (in.peek(1).is(".")) {
            source = in.owner();
            in.next();
        }
        return scope.resolve(source, in.name());
    }

    private static Expr number(String text) {
        BigDecimal number = new BigDecimal(text);
        if (!text.matches("-?\\d+") || number.toBigInteger().bitLength() >= Long.SIZE) {
            boolean plain = number.scale() >= 0 && number.scale() <= SqlType.MAX_PRECISION;
            return new Expr.Constant(
                    number, plain ? SqlType.decimal(SqlType.MAX_PRECISION, number.scale()) : Arithmetic.ANY_DECIMAL);
        }
        long whole = number.longValue();
        return new Expr.Constant(whole, whole == (int) whole ? SqlType.INTEGER : SqlType.BIGINT);
    }

    private static Expr truth(String sql) {
        return Expr.of(sql, SqlType.BOOLEAN);
    }
}
