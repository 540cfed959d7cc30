package oni.simulator.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import oni.simulator.catalog.Column;
import oni.simulator.catalog.Table;
import oni.simulator.sql.Scope.Source;
import oni.simulator.sql.syntax.Lexer;
import oni.simulator.sql.syntax.Token;
import oni.simulator.sql.syntax.Token.Shape;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.type.Failure;
import oni.simulator.type.SqlType;
import org.jspecify.annotations.Nullable;

/** Reads a SELECT. In the text for H2, result columns are named F1, F2 and so on. */
final class QueryParser {
    private static final Set<String> NOT_ALIASES = Set.of(
            "from", "where", "group", "having", "order", "union", "limit", "for", "into", "on", "join", "inner", "left",
            "right", "cross", "outer", "set", "using", "when", "fetch", "offset", "with");

    private final Tokens in;
    private final Planning planning;

    /**
     * A query for H2.
     *
     * @param identified the table whose row id follows the columns, if there is one
     */
    record Query(String sql, List<Expr> columns, @Nullable Table identified, boolean filtered) {
        Planning.Runner runner(Planning planning) {
            List<SqlType> types =
                    new ArrayList<>(columns.stream().map(Expr::type).toList());
            if (identified != null) {
                types.add(SqlType.BIGINT);
            }
            return planning.runner(sql, types, identified, filtered);
        }
    }

    /** One SELECT of a union, up to its ORDER BY. */
    private record Block(
            String head, String tail, List<Expr> columns, Scope scope, boolean plainRows, boolean filtered) {}

    QueryParser(Tokens in, Planning planning) {
        this.in = in;
        this.planning = planning;
    }

    /** A statement's own query, which also selects the row id where each result is one stored row. */
    Query query() {
        return query(null, true);
    }

    Query subquery(@Nullable Scope outer) {
        return query(outer, false);
    }

    private Query query(@Nullable Scope outer, boolean withRowId) {
        in.expect("select");
        String skip = count("skip");
        String first = in.at("limit") ? count("limit") : count("first");
        Block block = block(outer);
        List<Source> sources = block.scope().sources();
        Table table = withRowId && block.plainRows() && sources.size() == 1 && !in.at("union")
                ? sources.get(0).table()
                : null;
        StringBuilder sql = new StringBuilder(block.head());
        sql.append(table == null ? "" : "," + sources.get(0).rowId().sql()).append(block.tail());
        while (in.accept("union")) {
            sql.append(in.accept("all") ? " UNION ALL " : " UNION ");
            in.expect("select");
            Block other = block(outer);
            sql.append(other.head()).append(other.tail());
        }
        if (in.accept("order", "by")) {
            sql.append(" ORDER BY ").append(String.join(",", in.list(() -> sortKey(block))));
        }
        first = first.isEmpty() ? count("limit") : first;
        sql.append(skip.isEmpty() ? "" : " OFFSET " + skip + " ROWS");
        sql.append(first.isEmpty() ? "" : " FETCH FIRST " + first + " ROWS ONLY");
        return new Query(sql.toString(), block.columns(), table, block.filtered() || !first.isEmpty());
    }

    private String count(String keyword) {
        if (in.peek(1).shape() == Shape.PARAMETER && in.accept(keyword)) {
            return planning.adapt(new Expr.Parameter(Integer.parseInt(in.next().text())), SqlType.INTEGER)
                    .sql();
        }
        return in.peek(1).shape() == Shape.NUMBER && in.accept(keyword) ? Integer.toString(in.integer()) : "";
    }

    private Block block(@Nullable Scope outer) {
        boolean distinct = in.accept("distinct") || in.accept("unique");
        in.accept("all");
        // The FROM clause is read first, because the select list names its columns.
        int selectList = in.position();
        in.skipTo("from");
        in.next();
        Scope scope = new Scope(outer);
        ExpressionParser expressions = new ExpressionParser(in, planning, scope);
        StringBuilder tail = new StringBuilder(" FROM ").append(String.join(",", in.list(() -> joins(scope))));
        int afterFrom = in.position();
        in.seek(selectList);
        List<Expr> columns = in.list(() -> item(scope, expressions)).stream()
                .flatMap(List::stream)
                .toList();
        in.expect("from");
        in.seek(afterFrom);

        boolean filtered = in.accept("where");
        tail.append(filtered ? " WHERE " + expressions.condition().sql() : "");
        if (in.accept("group", "by")) {
            scope.markAggregated();
            tail.append(" GROUP BY ").append(String.join(",", in.list(() -> groupKey(columns, expressions))));
        }
        tail.append(in.accept("having") ? " HAVING " + expressions.condition().sql() : "");
        StringJoiner head = new StringJoiner(",", distinct ? "SELECT DISTINCT " : "SELECT ", "");
        for (int i = 0; i < columns.size(); i++) {
            head.add(columns.get(i).sql() + " F" + (i + 1));
        }
        return new Block(
                head.toString(), tail.toString(), columns, scope, !distinct && !scope.isAggregated(), filtered);
    }

    private List<Expr> item(Scope scope, ExpressionParser expressions) {
        if (in.accept("*")) {
            return scope.all(null);
        } else if (in.peek(1).is(".") && in.peek(2).is("*")) {
            List<Expr> columns = scope.all(in.name());
            in.expect(".", "*");
            return columns;
        }
        Expr value = expressions.value();
        if (value instanceof Expr.Parameter) {
            throw in.unexpected();
        }
        return List.of(new Expr.Computed(value.sql(), value.type(), alias(value.name())));
    }

    private String groupKey(List<Expr> columns, ExpressionParser expressions) {
        int position = resultPosition(columns);
        return position > 0 ? "F" + position : expressions.value().sql();
    }

    private String sortKey(Block block) {
        int position = resultPosition(block.columns());
        String key = position > 0
                ? Integer.toString(position)
                : new ExpressionParser(in, planning, block.scope()).value().sql();
        in.accept("asc");
        return key + (in.accept("desc") ? " DESC" : "") + (in.accept("nulls") ? " NULLS " + in.next(Shape.WORD) : "");
    }

    /** Reads the number or name of a result column, if one comes next; otherwise 0. */
    private int resultPosition(List<Expr> columns) {
        Token after = in.peek(1);
        if (after.shape() == Shape.SYMBOL && !after.is(",") && !after.is(")")) {
            return 0;
        } else if (in.peek().shape() == Shape.NUMBER) {
            return in.integer();
        }
        int position =
                columns.stream().map(Expr::name).toList().indexOf(in.peek().text()) + 1;
        if (position > 0) {
            in.name();
        }
        return position;
    }

    private String joins(Scope scope) {
        StringBuilder sql = new StringBuilder(source(scope).sql());
        while (in.at("join") || in.at("inner") || in.at("left") || in.at("right") || in.at("cross")) {
            String kind = in.at("join") ? "" : in.next().text();
            in.accept("outer");
            in.expect("join");
            sql.append(' ').append(kind).append(" JOIN ").append(source(scope).sql());
            if (!kind.equals("cross")) {
                in.expect("on");
                sql.append(" ON ")
                        .append(new ExpressionParser(in, planning, scope)
                                .condition()
                                .sql());
            }
        }
        return sql.toString();
    }

    /** Reads a table, view or subquery with its alias, and adds it to the scope. */
    Source source(Scope scope) {
        if (in.accept("table", "(")) {
            in.name();
            long size = in.next(Shape.ENCLOSED).chars().filter(c -> c == ',').count() + 1;
            in.expect(")");
            Query range = new Query("SELECT X F1 FROM SYSTEM_RANGE(1," + size + ")", List.of(), null, false);
            return scope.add(derived(range, alias(""), List.of()));
        } else if (in.at("(")) {
            Query query = in.parenthesized(() -> subquery(null));
            String name = alias("");
            List<String> names = in.at("(")
                    ? in.parenthesized(() -> in.list(in::name))
                    : query.columns().stream().map(Expr::name).toList();
            return scope.add(derived(query, name, names));
        }
        Table table = planning.table(in);
        if (table.form() == Table.Form.VIEW) {
            Tokens text =
                    Lexer.read(table.viewQuery(), planning.session().login().delimitedNames(), true);
            List<String> names = table.columns().stream().map(Column::name).toList();
            return scope.add(derived(new QueryParser(text, planning).subquery(null), alias(table.name()), names));
        }
        return scope.add(stored(table));
    }

    /** Reads the alias, if any, of a table that has just been named. */
    Source stored(Table table) {
        planning.reads(table);
        return Source.of(table, alias(table.name()), planning.newAlias());
    }

    private Source derived(Query query, String name, List<String> columnNames) {
        if (columnNames.size() > query.columns().size()) {
            throw Failure.VALUE_COUNT.error();
        }
        String alias = planning.newAlias();
        List<Expr> columns = new ArrayList<>();
        for (int i = 0; i < columnNames.size(); i++) {
            columns.add(new Expr.Computed(
                    alias + ".F" + (i + 1), query.columns().get(i).type(), columnNames.get(i)));
        }
        return new Source(
                name, "(" + query.sql() + ") " + alias, columns, null, new Expr.Constant(null, SqlType.BIGINT));
    }

    private String alias(String otherwise) {
        boolean given = in.accept("as") || (in.atName() && NOT_ALIASES.stream().noneMatch(in::at));
        return given ? in.name() : otherwise;
    }
}
