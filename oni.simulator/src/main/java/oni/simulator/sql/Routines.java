package oni.simulator.sql;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import oni.simulator.catalog.Database;
import oni.simulator.cdc.CdcCode;
import oni.simulator.cdc.CdcFunctions;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.store.Session;
import oni.simulator.type.Conversions;
import oni.simulator.type.Failure;
import oni.simulator.type.SqlType;
import org.jspecify.annotations.Nullable;

/** Plans EXECUTE FUNCTION and EXECUTE PROCEDURE. */
final class Routines {
    private static final SqlType INT = SqlType.INTEGER;
    private static final SqlType BIG = SqlType.BIGINT;
    private static final SqlType TEXT = SqlType.LONG_TEXT;

    private final Planning planning;
    private final Session session;
    private final CdcFunctions cdc;
    private final String name;
    private final List<Expr> given;

    /** The values of a call, none of them NULL. */
    private record Arguments(List<Object> values) {
        int integer(int index) {
            return (int) big(index);
        }

        long big(int index) {
            return (Long) values.get(index);
        }

        String text(int index) {
            return (String) values.get(index);
        }
    }

    Routines(Tokens in, Planning planning, CdcFunctions cdc) {
        this.planning = planning;
        this.session = planning.session();
        this.cdc = cdc;
        name = planning.name(in).table();
        given = in.parenthesized(() -> in.list(new ExpressionParser(in, planning, new Scope(null))::value));
    }

    Plan plan() {
        if (name.equals("ifx_allow_newline")) {
            Function<List<@Nullable Object>, List<@Nullable Object>> values = values(SqlType.BOOLEAN);
            return new Plan(StatementKind.ROUTINE, List.of(), bound -> {
                session.allowNewlines(values.apply(bound).contains(true));
                return Result.counted(0);
            });
        } else if (!session.database().name().equals(Database.SYSCDC)) {
            throw Failure.NO_ROUTINE.error(name);
        }
        return switch (name) {
            case "cdc_opensess" ->
                function(
                        INT,
                        a -> (long) cdc.open(
                                session,
                                a.text(0),
                                a.integer(1),
                                a.integer(2),
                                a.integer(3),
                                a.integer(4),
                                a.integer(5)),
                        TEXT,
                        INT,
                        INT,
                        INT,
                        INT,
                        INT);
            case "cdc_closesess" -> coded(a -> cdc.close(session, a.integer(0)), INT);
            case "cdc_activatesess" -> coded(a -> cdc.activate(session, a.integer(0), a.big(1)), INT, BIG);
            case "cdc_deactivatesess" -> coded(a -> cdc.deactivate(session, a.integer(0)), INT);
            case "cdc_set_fullrowlogging" ->
                coded(a -> cdc.setFullRowLogging(session, a.text(0), a.integer(1)), TEXT, INT);
            case "cdc_startcapture" ->
                coded(
                        a -> cdc.startCapture(session, a.integer(0), a.big(1), a.text(2), a.text(3), a.integer(4)),
                        INT,
                        BIG,
                        TEXT,
                        TEXT,
                        INT);
            case "cdc_endcapture" ->
                coded(a -> cdc.endCapture(session, a.integer(0), a.big(1), a.text(2)), INT, BIG, TEXT);
            case "cdc_errortext" -> function(TEXT, a -> errorText(a.text(0)), TEXT, TEXT);
            default -> throw Failure.NO_ROUTINE.error(name);
        };
    }

    private static String errorText(String symbol) {
        return Arrays.stream(CdcCode.values())
                .filter(code -> code.symbol().equals(symbol))
                .findFirst()
                .orElseThrow(() -> Failure.NO_ROUTINE.error(symbol))
                .description();
    }

    private Plan coded(Function<Arguments, CdcCode> body, SqlType... types) {
        return function(INT, arguments -> (long) body.apply(arguments).number(), types);
    }

    private Plan function(SqlType resultType, Function<Arguments, Object> body, SqlType... types) {
        Function<List<@Nullable Object>, List<@Nullable Object>> values = values(types);
        return new Plan(StatementKind.ROUTINE, List.of(new ResultColumn(Expr.UNNAMED, resultType)), bound -> {
            List<Object> present =
                    values.apply(bound).stream().filter(Objects::nonNull).toList();
            Object result = present.size() < types.length
                    ? (Object) (long) CdcCode.ARGNULL.number()
                    : body.apply(new Arguments(present));
            return Result.of(List.of(Arrays.asList(Conversions.comparable(resultType, result))));
        });
    }

    private Function<List<@Nullable Object>, List<@Nullable Object>> values(SqlType... types) {
        if (given.size() != types.length || given.stream().anyMatch(Expr.Computed.class::isInstance)) {
            throw Failure.NO_ROUTINE.error(name);
        }
        for (int i = 0; i < types.length; i++) {
            planning.adapt(given.get(i), types[i]);
        }
        return bound -> {
            List<@Nullable Object> values = new ArrayList<>();
            for (Expr argument : given) {
                Object value = argument instanceof Expr.Parameter parameter
                        ? bound.get(parameter.index())
                        : ((Expr.Constant) argument).value();
                values.add(Conversions.assign(types[values.size()], value, session.charset()));
            }
            return values;
        };
    }
}
