package oni.simulator.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import oni.simulator.catalog.Column;
import oni.simulator.catalog.Table;
import oni.simulator.sql.Scope.Source;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.store.Row;
import oni.simulator.store.RowReader.Purpose;
import oni.simulator.store.RowWriter;
import oni.simulator.type.Failure;
import oni.simulator.type.Kind;
import org.jspecify.annotations.Nullable;

/** Plans SELECT, INSERT, UPDATE, DELETE and MERGE. A change first finds its rows with a query. */
final class DataStatements {
    private final Tokens in;
    private final Planning planning;
    private final QueryParser queries;
    private final Scope scope = new Scope(null);
    private final ExpressionParser expressions;
    private final List<Expr> selected = new ArrayList<>();

    DataStatements(Tokens in, Planning planning) {
        this.in = in;
        this.planning = planning;
        this.queries = new QueryParser(in, planning);
        this.expressions = new ExpressionParser(in, planning, scope);
    }

    Plan select() {
        QueryParser.Query query = queries.query();
        Purpose purpose = in.accept("for", "update") ? Purpose.FOR_UPDATE : Purpose.SELECT;
        in.accept("for", "read", "only");
        Planning.Runner runner = query.runner(planning);
        List<ResultColumn> columns = query.columns().stream()
                .map(c -> new ResultColumn(c.name(), c.type()))
                .toList();
        return new Plan(StatementKind.SELECT, columns, bound -> Result.of(runner.run(bound, purpose)));
    }

    Plan insert() {
        in.expect("insert", "into");
        Table table = planning.baseTable(in);
        List<Column> columns = columnList(table);
        Assignments values;
        Planning.Runner runner;
        if (in.at("values")) {
            values = values(table, columns);
            runner = selected.isEmpty() ? (bound, purpose) -> List.of(List.of()) : runner("", null);
        } else {
            QueryParser.Query query = queries.query();
            List<Expr> results = new ArrayList<>();
            query.columns().forEach(column -> results.add(Expr.of("F" + (results.size() + 1), column.type())));
            values = new Assignments(planning, table, columns, results, selected);
            runner = runner(" FROM (" + query.sql() + ")", null);
        }
        return new Plan(StatementKind.INSERT, List.of(), bound -> {
            List<List<@Nullable Object>> results = runner.run(bound, Purpose.SELECT);
            RowWriter writer = new RowWriter(planning.session());
            List<@Nullable Object> last = List.of();
            for (List<@Nullable Object> result : results) {
                last = writer.insert(table, values.newRow(bound, result)).values();
            }
            long bigSerial = serial(table, last, Kind.SERIAL8) | serial(table, last, Kind.BIGSERIAL);
            return new Result(results.size(), serial(table, last, Kind.SERIAL), bigSerial, List.of());
        });
    }

    Plan update() {
        in.expect("update");
        Table table = planning.baseTable(in);
        Source target = target(table);
        Assignments changes = changes(table);
        Planning.Runner runner = rowsOf(target, table);
        return new Plan(StatementKind.UPDATE, List.of(), bound -> {
            List<List<@Nullable Object>> results = runner.run(bound, Purpose.CHANGE);
            results.forEach(result -> update(table, changes, bound, result));
            return Result.counted(results.size());
        });
    }

    Plan delete() {
        in.expect("delete");
        in.accept("from");
        Table table = planning.baseTable(in);
        Planning.Runner runner = rowsOf(target(table), table);
        return new Plan(StatementKind.DELETE, List.of(), bound -> {
            List<Row> rows = runner.run(bound, Purpose.CHANGE).stream()
                    .map(result -> row(table, result))
                    .toList();
            new RowWriter(planning.session()).delete(table, rows);
            return Result.counted(rows.size());
        });
    }

    Plan merge() {
        in.expect("merge", "into");
        Table table = planning.baseTable(in);
        Source target = target(table);
        in.expect("using");
        Source source = queries.source(scope);
        in.expect("on");
        String from = " FROM " + source.sql() + " LEFT JOIN " + target.sql() + " ON "
                + expressions.condition().sql();
        boolean deletes = in.accept("when", "matched", "then", "delete");
        Assignments changes = in.accept("when", "matched", "then", "update") ? changes(table) : null;
        Assignments values =
                in.accept("when", "not", "matched", "then", "insert") ? values(table, columnList(table)) : null;
        selected.add(target.rowId());
        Planning.Runner runner = runner(from, table);
        return new Plan(StatementKind.UPDATE, List.of(), bound -> {
            int count = 0;
            for (List<@Nullable Object> result : runner.run(bound, Purpose.CHANGE)) {
                boolean matched = result.get(result.size() - 1) != null;
                if (matched && deletes) {
                    new RowWriter(planning.session()).delete(table, List.of(row(table, result)));
                } else if (matched && changes != null) {
                    update(table, changes, bound, result);
                } else if (!matched && values != null) {
                    new RowWriter(planning.session()).insert(table, values.newRow(bound, result));
                } else {
                    continue;
                }
                count++;
            }
            return Result.counted(count);
        });
    }

    private void update(Table table, Assignments changes, List<@Nullable Object> bound, List<@Nullable Object> result) {
        Row row = row(table, result);
        new RowWriter(planning.session()).update(table, row, changes.applyTo(row.values(), bound, result));
    }

    private Source target(Table table) {
        Source target = scope.add(queries.stored(table));
        selected.addAll(target.columns());
        return target;
    }

    private Planning.Runner rowsOf(Source target, Table table) {
        String where = in.accept("where") ? " WHERE " + expressions.condition().sql() : "";
        selected.add(target.rowId());
        return runner(" FROM " + target.sql() + where, table);
    }

    private Planning.Runner runner(String from, @Nullable Table identified) {
        String sql = selected.stream().map(Expr::sql).collect(joining(",", "SELECT ", from));
        return planning.runner(sql, selected.stream().map(Expr::type).toList(), identified, true);
    }

    private List<Column> columnList(Table table) {
        return in.at("(") ? in.parenthesized(() -> in.list(() -> column(table))) : table.columns();
    }

    private Column column(Table table) {
        if (in.peek(1).is(".")) {
            in.name();
            in.next();
        }
        return table.column(in.name());
    }

    private Assignments values(Table table, List<Column> columns) {
        in.expect("values");
        return new Assignments(planning, table, columns, in.parenthesized(() -> in.list(expressions::value)), selected);
    }

    private Assignments changes(Table table) {
        in.expect("set");
        List<Column> columns = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        do {
            boolean several = in.at("(");
            columns.addAll(several ? columnList(table) : List.of(column(table)));
            in.expect("=");
            values.addAll(several ? in.parenthesized(() -> in.list(expressions::value)) : List.of(expressions.value()));
        } while (in.accept(","));
        if (columns.stream().anyMatch(column -> column.type().kind().isSerial())) {
            throw Failure.SERIAL_UPDATED.error();
        }
        return new Assignments(planning, table, columns, values, selected);
    }

    private static Row row(Table table, List<@Nullable Object> result) {
        return Row.of(result, table.columns().size());
    }

    private static long serial(Table table, List<@Nullable Object> row, Kind kind) {
        for (int i = 0; i < row.size(); i++) {
            if (table.columns().get(i).type().kind() == kind && row.get(i) instanceof Long value) {
                return value;
            }
        }
        return 0;
    }
}
