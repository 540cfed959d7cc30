package oni.simulator.sql;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import oni.simulator.catalog.Column;
import oni.simulator.catalog.Constraint;
import oni.simulator.catalog.Table;
import oni.simulator.sql.syntax.Token;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.store.SchemaWriter;
import oni.simulator.type.Conversions;
import oni.simulator.type.Failure;
import oni.simulator.type.Family;
import oni.simulator.type.SqlType;
import org.jspecify.annotations.Nullable;

/** Reads the columns and constraints of CREATE TABLE and ALTER TABLE into a draft. */
final class ColumnParser {
    private static final String CHECK_ALIAS = "CHECKED";

    private final Tokens in;
    private final Planning planning;
    private final TableDraft draft;

    ColumnParser(Tokens in, Planning planning, TableDraft draft) {
        this.in = in;
        this.planning = planning;
        this.draft = draft;
    }

    /** A new column or a table's constraint. */
    void element() {
        if (!tableConstraint()) {
            Column column = column(draft.nextColumnId());
            if (in.accept("before")) {
                draft.moveBefore(column, draft.table().column(in.name()));
            }
        }
    }

    /** A new definition of a column, which loses the constraints that it had to itself. */
    void modification() {
        int id = draft.table().column(in.peek().text()).id();
        draft.dropConstraints(constraint -> constraint.columns().equals(List.of(id)));
        column(id);
    }

    private Column column(int id) {
        String name = in.name();
        SqlType type = planning.types(in).type();
        if (type.kind().isSerial() && in.at("(")) {
            long start = Long.parseLong(in.parenthesized(() -> in.next(Token.Shape.NUMBER)));
            if (start > 1) {
                draft.table().partition().serial(type.kind(), start - 1);
            }
        } else if (type.family() == Family.SIMPLE_LOB && in.accept("in")) {
            in.name();
        }
        Column.Default fallback = in.accept("default") ? fallback(type) : null;
        Column column = new Column(id, name, type, type.kind().isSerial(), fallback);
        draft.put(column);
        while (in.at("not", "null") || in.accept("null") || constraint(List.of(id))) {
            if (in.accept("not", "null")) {
                constraintName();
                column = new Column(id, name, type, true, fallback);
                draft.put(column);
            }
        }
        return column;
    }

    private Column.@Nullable Default fallback(SqlType type) {
        Charset charset = draft.table().database().locale().charset();
        if (in.accept("null")) {
            return new Column.Default("N", "null", () -> null);
        } else if (in.accept("today")) {
            return new Column.Default("T", "today", Planning::now);
        } else if (in.accept("current") || in.accept("sysdate")) {
            planning.types(in).clock();
            return new Column.Default("C", "current", Planning::now);
        }
        String letter = in.at("user") ? "U" : "L";
        if (!(new ExpressionParser(in, planning, new Scope(null)).value() instanceof Expr.Constant constant)) {
            throw in.unexpected();
        }
        Object value = Conversions.cast(constant.type(), type, constant.value(), charset);
        Object text = Conversions.cast(type, SqlType.LONG_TEXT, value, charset);
        return new Column.Default(letter, letter.equals("L") ? String.valueOf(text) : "user", () -> value);
    }

    boolean tableConstraint() {
        if (in.accept("foreign", "key")) {
            List<Integer> columns = columnIds(draft.table());
            in.expect("references");
            reference(columns);
            return true;
        }
        return constraint(List.of());
    }

    /** Reads a constraint if one comes next. A table's own, which has no columns yet, names them. */
    private boolean constraint(List<Integer> column) {
        boolean primary = in.accept("primary", "key");
        if (primary || in.accept("unique") || in.accept("distinct")) {
            List<Integer> columns = column.isEmpty() ? columnIds(draft.table()) : column;
            draft.constrain(constraintName(), columns, new Constraint.Key(primary));
        } else if (!column.isEmpty() && in.accept("references")) {
            reference(column);
        } else if (in.accept("check")) {
            check();
        } else {
            return false;
        }
        return true;
    }

    private void check() {
        Scope scope = new Scope(null);
        Table table = draft.table();
        scope.add(Scope.Source.of(table, table.name(), CHECK_ALIAS));
        String sql = in.parenthesized(new ExpressionParser(in, planning, scope)::condition)
                .sql();
        List<Integer> used = table.columns().stream()
                .map(Column::id)
                .filter(id -> sql.matches("(?s).*" + CHECK_ALIAS + "\\." + Column.storedName(id) + "\\b.*"))
                .toList();
        draft.constrain(constraintName(), used, new Constraint.Check(sql.replace(CHECK_ALIAS + ".", "")));
    }

    private void reference(List<Integer> columns) {
        int start = in.position();
        Table parent = draft.table();
        if (!planning.name(in).table().equals(parent.name())) {
            in.seek(start);
            parent = planning.baseTable(in);
            new SchemaWriter(planning.session()).lock(parent, false);
        }
        List<Integer> named = in.at("(") ? columnIds(parent) : List.of();
        Constraint key = parent.constraints().stream()
                .filter(c -> c.rule() instanceof Constraint.Key && c.columns().size() == columns.size())
                .filter(c -> named.isEmpty()
                        ? c.isPrimaryKey()
                        : Set.copyOf(c.columns()).equals(Set.copyOf(named)))
                .findFirst()
                .orElse(null);
        if (key == null) {
            throw Failure.NO_REFERENCED_KEY.error(parent.name());
        }
        List<Integer> ordered = new ArrayList<>(columns);
        if (!named.isEmpty()) {
            ordered.sort(Comparator.comparing(id -> key.columns().indexOf(named.get(columns.indexOf(id)))));
        }
        boolean cascades = in.accept("on", "delete", "cascade");
        String name = constraintName();
        cascades |= in.accept("on", "delete", "cascade");
        draft.constrain(name, List.copyOf(ordered), new Constraint.Reference(parent.partition(), key.id(), cascades));
    }

    private List<Integer> columnIds(Table table) {
        return in.parenthesized(() -> in.list(() -> table.column(in.name()).id()));
    }

    private String constraintName() {
        return in.accept("constraint") ? planning.name(in).table() : "";
    }
}
