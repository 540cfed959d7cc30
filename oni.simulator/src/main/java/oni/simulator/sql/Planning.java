package oni.simulator.sql;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import oni.simulator.catalog.Database;
import oni.simulator.catalog.Partition;
import oni.simulator.catalog.Table;
import oni.simulator.option.Logging;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.sql.syntax.TypeParser;
import oni.simulator.sql.system.SystemCatalog;
import oni.simulator.store.H2Types;
import oni.simulator.store.RowReader;
import oni.simulator.store.Session;
import oni.simulator.type.Conversions;
import oni.simulator.type.Failure;
import oni.simulator.type.SqlType;
import org.jspecify.annotations.Nullable;

/** What the parsers learn about one statement: the tables that it reads and the types of its parameters. */
final class Planning {
    /** Stands where a parameter's number would, for the time of execution. */
    static final int CLOCK = -1;

    // Strings for H2 have their control characters escaped, so this cannot occur in one.
    private static final Pattern PLACEHOLDER = Pattern.compile("\1(-?\\d+)\1");

    private final Session session;
    private final SystemCatalog catalog;
    private final List<SqlType> parameters;
    private final Set<Table> tables = new LinkedHashSet<>();
    private int aliases;

    /** A table's name as a statement gives it. */
    record Name(Database database, @Nullable String owner, String table) {}

    /** A query that is ready to run on a statement's bound values. */
    interface Runner {
        List<List<@Nullable Object>> run(List<@Nullable Object> bound, RowReader.Purpose purpose);
    }

    Planning(Session session, SystemCatalog catalog, int parameterCount) {
        this.session = session;
        this.catalog = catalog;
        this.parameters = new ArrayList<>(Collections.nCopies(parameterCount, SqlType.SHORT_TEXT));
    }

    static String placeholder(int index) {
        return "\1" + index + "\1";
    }

    /** The server keeps its time in UTC. */
    static LocalDateTime now() {
        return LocalDateTime.now(ZoneOffset.UTC);
    }

    Session session() {
        return session;
    }

    List<SqlType> parameters() {
        return parameters;
    }

    TypeParser types(Tokens in) {
        return new TypeParser(in, session.database().logging() == Logging.ANSI);
    }

    String newAlias() {
        return "A" + ++aliases;
    }

    /** Gives a parameter or a quoted string the type of what it is compared with or assigned to. */
    Expr adapt(Expr expr, SqlType type) {
        if (expr instanceof Expr.Parameter parameter) {
            parameters.set(parameter.index(), type);
        } else if (expr instanceof Expr.Constant constant && constant.adapts()) {
            return new Expr.Constant(Conversions.comparable(type, constant.value()), type);
        }
        return expr;
    }

    /** Like {@link #adapt}, for places where H2 cannot work out the type for itself. */
    Expr operand(Expr expr, SqlType type) {
        return expr.adapts()
                ? Expr.of("CAST(" + adapt(expr, type).sql() + " AS " + H2Types.name(type) + ")", type)
                : expr;
    }

    Expr cast(Expr expr, SqlType type) {
        if (expr instanceof Expr.Constant constant) {
            return new Expr.Constant(Conversions.cast(expr.type(), type, constant.value(), session.charset()), type);
        }
        Expr source = operand(expr, type);
        return Expr.of(H2Types.castSql(source.sql(), source.type(), type), type);
    }

    /** Reads {@code [database[@server]:][owner.]table}. */
    Name name(Tokens in) {
        Database database;
        if (in.peek(1).is(":") || in.peek(1).is("@")) {
            database = session.server().database(in.name());
            if (in.accept("@") && !in.name().equals(session.server().options().name())) {
                throw Failure.WRONG_SERVER.error();
            }
            in.expect(":");
        } else {
            database = session.database();
        }
        String owner = null;
        if (in.peek(1).is(".")) {
            owner = in.owner();
            in.next();
        }
        return new Name(database, owner, in.name());
    }

    @Nullable
    Table find(Name name) {
        String user = session.login().user();
        return session.temporary()
                .find(name.owner(), name.table(), user)
                .or(() -> name.database().find(name.owner(), name.table(), user))
                .or(() -> catalog.find(name.database(), name.table()))
                .orElse(null);
    }

    Table table(Tokens in) {
        Name name = name(in);
        Table table = find(name);
        if (table == null) {
            throw Failure.NO_TABLE.error(name.table());
        }
        return table;
    }

    /** A table whose rows or definition a statement may change. */
    Table baseTable(Tokens in) {
        Table table = table(in);
        if (table.form() == Table.Form.SYSTEM || table.form() == Table.Form.VIEW) {
            throw Failure.NOT_A_BASE_TABLE.error(table.name());
        }
        return table;
    }

    void reads(Table table) {
        tables.add(table);
    }

    /** Finishes a query, once the whole statement has been parsed. */
    Runner runner(String sql, List<SqlType> types, @Nullable Table identified, boolean filtered) {
        List<Integer> order = new ArrayList<>();
        String text = PLACEHOLDER.matcher(sql).replaceAll(found -> {
            order.add(Integer.valueOf(found.group(1)));
            return "?";
        });
        Set<Partition> partitions = new LinkedHashSet<>();
        tables.stream().filter(t -> t.form() != Table.Form.SYSTEM).forEach(t -> partitions.add(t.partition()));
        Partition owner = identified == null ? null : identified.partition();
        RowReader.Select select = new RowReader.Select(text, types, partitions, owner, filtered);
        return (bound, purpose) -> {
            tables.forEach(catalog::refresh);
            LocalDateTime now = now();
            List<@Nullable Object> arguments = new ArrayList<>();
            order.forEach(
                    i -> arguments.add(i == CLOCK ? now : Conversions.comparable(parameters.get(i), bound.get(i))));
            return new RowReader(session).read(select, arguments, purpose);
        };
    }
}
