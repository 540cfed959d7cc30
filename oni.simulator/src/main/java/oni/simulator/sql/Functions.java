package oni.simulator.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import oni.simulator.option.ServerOptions;
import oni.simulator.sql.syntax.Token.Shape;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.type.Failure;
import oni.simulator.type.Kind;
import oni.simulator.type.SqlType;

/** Reads calls of the built-in functions. */
final class Functions {
    private static final Set<String> AGGREGATES = Set.of("count", "sum", "avg", "min", "max");
    private static final SqlType COUNT = SqlType.decimal(15, 0);
    private static final String NOW = "CAST(" + Planning.placeholder(Planning.CLOCK) + " AS TIMESTAMP(9))";

    private final Tokens in;
    private final Planning planning;
    private final ExpressionParser expressions;
    private final Scope scope;

    Functions(Tokens in, Planning planning, ExpressionParser expressions, Scope scope) {
        this.in = in;
        this.planning = planning;
        this.expressions = expressions;
        this.scope = scope;
    }

    /** The call that comes next, if it is one. */
    Optional<Expr> call() {
        if (in.peek(3).is("(")) {
            in.accept("informix", ".");
        }
        if (in.peek().shape() == Shape.WORD && in.peek(1).is("(")) {
            String name = in.name();
            return Optional.of(in.parenthesized(() -> withArguments(name)));
        } else if (in.accept("current") || in.accept("sysdate")) {
            return Optional.of(clock(planning.types(in).clock()));
        } else if (in.accept("today")) {
            return Optional.of(clock(Kind.DATE.type()));
        } else if (in.accept("user") || in.accept("current_user")) {
            return Optional.of(string(planning.session().login().user()));
        } else if (in.accept("dbservername") || in.accept("sitename")) {
            return Optional.of(string(planning.session().server().options().name()));
        }
        return Optional.empty();
    }

    private Expr clock(SqlType type) {
        return planning.cast(Expr.of(NOW, Kind.DATETIME.type()), type);
    }

    private Expr withArguments(String name) {
        if (AGGREGATES.contains(name)) {
            return aggregate(name);
        }
        return switch (name) {
            case "cast" -> {
                Expr value = expressions.value();
                in.expect("as");
                yield planning.cast(value, planning.types(in).type());
            }
            case "extend" -> {
                Expr value = expressions.value();
                in.accept(",");
                yield planning.cast(value, planning.types(in).clock());
            }
            case "trim" -> trim();
            case "dbinfo" -> dbinfo(in.list(() -> in.next(Shape.STRING).toLowerCase(Locale.ROOT)));
            default -> plain(name, in.list(expressions::value));
        };
    }

    private Expr aggregate(String name) {
        scope.markAggregated();
        if (name.equals("count") && in.accept("*")) {
            return new Expr.Computed("COUNT(*)", COUNT, "(count(*))");
        }
        String distinct = in.accept("distinct") || in.accept("unique") ? "DISTINCT " : "";
        Expr value = expressions.value();
        SqlType type = switch (name) {
            case "count" -> COUNT;
            case "avg" -> Arithmetic.common(List.of(value, Expr.of("", Arithmetic.ANY_DECIMAL)));
            case "sum" -> Arithmetic.common(List.of(value, Expr.of("", COUNT)));
            default -> value.type();
        };
        return new Expr.Computed(name + "(" + distinct + value.sql() + ")", type, "(" + name + ")");
    }

    private Expr trim() {
        String side = "";
        if (in.at("leading") || in.at("trailing") || in.at("both")) {
            side = in.next().text() + " " + (in.at("from") ? "" : expressions.text(expressions.value())) + " FROM ";
            in.expect("from");
        }
        Expr value = expressions.value();
        return Expr.of("TRIM(" + side + expressions.text(value) + ")", textType(value));
    }

    private Expr dbinfo(List<String> arguments) {
        return switch (String.join(",", arguments)) {
            case "version,full" -> string(ServerOptions.VERSION);
            case "version,major" -> string("15");
            case "version,minor" -> string("0");
            case "dbname" -> string(planning.session().database().name());
            case "sessionid" -> new Expr.Constant((long) planning.session().id(), SqlType.INTEGER);
            case "sqlca.sqlerrd1", "serial8", "bigserial" ->
                new Expr.Constant(planning.session().lastSerial(), SqlType.BIGINT);
            case "utc_current" ->
                Expr.of("DATEDIFF(SECOND,TIMESTAMP '1970-01-01 00:00:00'," + NOW + ")", SqlType.INTEGER);
            default -> throw Failure.NO_ROUTINE.error("dbinfo");
        };
    }

    private Expr plain(String name, List<Expr> arguments) {
        Expr first = arguments.get(0);
        Expr last = arguments.get(arguments.size() - 1);
        return switch (name) {
            case "upper", "lower", "ltrim", "rtrim", "substr" -> Expr.of(onText(name, arguments), textType(first));
            case "replace", "lpad", "rpad" -> Expr.of(onText(name, arguments), SqlType.LONG_TEXT);
            case "char_length", "octet_length", "ascii" -> Expr.of(onText(name, arguments), SqlType.INTEGER);
            case "length" -> Expr.of("OCTET_LENGTH(" + onText("rtrim", arguments) + ")", SqlType.INTEGER);
            case "concat" ->
                Expr.of("(" + expressions.text(first) + "||" + expressions.text(last) + ")", SqlType.LONG_TEXT);
            case "chr" -> Expr.of(onValues("CHAR", arguments, SqlType.INTEGER), SqlType.SHORT_TEXT);
            case "nvl", "coalesce" -> alike("COALESCE", arguments);
            case "nullif", "abs", "round", "trunc", "mod", "greatest", "least" -> alike(name, arguments);
            case "bitand", "bitor" -> Expr.of(name + "(" + bits(first) + "," + bits(last) + ")", SqlType.BIGINT);
            case "bitval" -> Expr.of("SIGN(BITAND(" + bits(first) + "," + bits(last) + "))", SqlType.INTEGER);
            case "year", "month", "day" -> Expr.of("EXTRACT(" + name + " FROM " + first.sql() + ")", SqlType.INTEGER);
            case "date" -> planning.cast(first, Kind.DATE.type());
            case "mdy" -> mdy(arguments);
            case "decode" -> decode(arguments);
            default -> throw Failure.NO_ROUTINE.error(name);
        };
    }

    private Expr mdy(List<Expr> parts) {
        if (parts.size() != 3) {
            throw Failure.NO_ROUTINE.error("mdy");
        }
        String text = String.join(
                "||'-'||",
                List.of(2, 0, 1).stream()
                        .map(i -> expressions.text(parts.get(i)))
                        .toList());
        return Expr.of("CAST(" + text + " AS DATE)", Kind.DATE.type());
    }

    private Expr decode(List<Expr> arguments) {
        Expr subject = arguments.get(0);
        List<String> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (int i = 1; i + 1 < arguments.size(); i += 2) {
            conditions.add(subject.sql() + " IS NOT DISTINCT FROM "
                    + planning.adapt(arguments.get(i), subject.type()).sql());
            results.add(arguments.get(i + 1));
        }
        if (arguments.size() % 2 == 0) {
            results.add(arguments.get(arguments.size() - 1));
        }
        return expressions.choice(conditions, results);
    }

    /** Masks are often written as {@code '0x0400'}. */
    private String bits(Expr value) {
        if (value instanceof Expr.Constant constant
                && constant.value() instanceof String text
                && text.matches("0[xX]\\p{XDigit}+")) {
            return "CAST(" + text + " AS BIGINT)";
        }
        return "CAST(" + planning.adapt(value, SqlType.BIGINT).sql() + " AS BIGINT)";
    }

    private Expr alike(String name, List<Expr> arguments) {
        SqlType type = Arithmetic.common(arguments);
        return Expr.of(onValues(name, arguments, type), type);
    }

    private String onValues(String name, List<Expr> arguments, SqlType type) {
        return arguments.stream().map(a -> planning.operand(a, type).sql()).collect(joining(",", name + "(", ")"));
    }

    private String onText(String name, List<Expr> arguments) {
        List<Expr> all = new ArrayList<>(arguments);
        all.set(0, Expr.of(expressions.text(arguments.get(0)), SqlType.LONG_TEXT));
        return onValues(name, all, SqlType.LONG_TEXT);
    }

    private static SqlType textType(Expr source) {
        return source.type().maxBytes() > SqlType.SHORT_TEXT.length() ? SqlType.LONG_TEXT : SqlType.SHORT_TEXT;
    }

    private static Expr string(String value) {
        return new Expr.Constant(value, SqlType.SHORT_TEXT);
    }
}
