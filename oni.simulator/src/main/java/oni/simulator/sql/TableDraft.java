package oni.simulator.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import oni.simulator.catalog.Column;
import oni.simulator.catalog.Constraint;
import oni.simulator.catalog.Index;
import oni.simulator.catalog.Table;
import oni.simulator.type.Failure;

/** A table's definition while DDL works on it. It keeps the indexes in step with the constraints. */
final class TableDraft {
    private final Table original;
    private final List<Column> columns;
    private final List<Index> indexes;
    private final List<Constraint> constraints;
    private String name;
    private Table.Form form;
    private int lastColumnId;

    TableDraft(Table original) {
        this.original = original;
        columns = new ArrayList<>(original.columns());
        indexes = new ArrayList<>(original.indexes());
        constraints = new ArrayList<>(original.constraints());
        name = original.name();
        form = original.form();
        lastColumnId = columns.stream().mapToInt(Column::id).max().orElse(0);
    }

    Table table() {
        return new Table(
                original.database(),
                original.partition(),
                original.owner(),
                name,
                form,
                List.copyOf(columns),
                List.copyOf(indexes),
                List.copyOf(constraints),
                original.viewQuery());
    }

    void rename(String newName) {
        name = newName;
    }

    void setForm(Table.Form newForm) {
        form = newForm;
    }

    int nextColumnId() {
        return ++lastColumnId;
    }

    /** Adds a column, or replaces the one with its id. */
    void put(Column column) {
        if (columns.stream().anyMatch(c -> c.name().equals(column.name()) && c.id() != column.id())) {
            throw Failure.COLUMN_EXISTS.error(column.name());
        }
        int position = table().position(column.id());
        if (position < 0) {
            columns.add(column);
        } else {
            columns.set(position, column);
        }
    }

    void moveBefore(Column column, Column next) {
        columns.remove(column);
        columns.add(columns.indexOf(next), column);
    }

    void drop(Column column) {
        columns.remove(column);
        dropConstraints(constraint -> constraint.columns().contains(column.id()));
        indexes.removeIf(index -> index.columns().contains(column.id()));
    }

    void add(Index index) {
        indexes.add(index);
    }

    /** An index that a constraint uses lives on under a hidden name. */
    void dropIndex(String indexName) {
        indexes.removeIf(index -> index.name().equals(indexName));
        constraints.replaceAll(c -> c.index().equals(indexName)
                ? indexed(c.id(), c.name(), c.columns(), c.rule()).withMode(c.enabled())
                : c);
    }

    /** Adds a constraint. Without a name it gets one such as {@code u100_1}. */
    void constrain(String givenName, List<Integer> columnIds, Constraint.Rule rule) {
        int id = original.database().nextConstraintId();
        String prefix = rule instanceof Constraint.Key ? "u" : rule instanceof Constraint.Reference ? "r" : "c";
        String chosen = givenName.isEmpty() ? prefix + suffix(id) : givenName;
        if (constraints.stream().anyMatch(other -> other.name().equals(chosen))) {
            throw Failure.CONSTRAINT_EXISTS.error(chosen);
        } else if (rule.equals(new Constraint.Key(true)) && constraints.stream().anyMatch(Constraint::isPrimaryKey)) {
            throw Failure.PRIMARY_KEY_EXISTS.error();
        }
        constraints.add(
                rule instanceof Constraint.Check
                        ? new Constraint(id, chosen, columnIds, "", rule, true)
                        : indexed(id, chosen, columnIds, rule));
    }

    /** Tells whether there was any such constraint. */
    boolean dropConstraints(Predicate<Constraint> unwanted) {
        boolean found = constraints.removeIf(unwanted);
        indexes.removeIf(index -> index.isImplicit()
                && constraints.stream().noneMatch(c -> c.index().equals(index.name())));
        return found;
    }

    void setIndexMode(Predicate<String> named, boolean enabled) {
        indexes.replaceAll(index -> !index.isImplicit() && named.test(index.name()) ? index.withMode(enabled) : index);
    }

    /** An index that was made for constraints is enabled while one of them is. */
    void setConstraintMode(Predicate<String> named, boolean enabled) {
        constraints.replaceAll(c -> named.test(c.name()) ? c.withMode(enabled) : c);
        indexes.replaceAll(index -> index.isImplicit()
                ? index.withMode(constraints.stream()
                        .anyMatch(c -> c.enabled() && c.index().equals(index.name())))
                : index);
    }

    private Constraint indexed(int id, String constraintName, List<Integer> columnIds, Constraint.Rule rule) {
        boolean unique = rule instanceof Constraint.Key;
        Index index = indexes.stream()
                .filter(i -> i.columns().equals(columnIds) && (i.unique() || !unique))
                .findFirst()
                .orElseGet(() -> new Index(" " + suffix(id), unique, columnIds));
        if (!indexes.contains(index)) {
            indexes.add(index);
        }
        return new Constraint(id, constraintName, columnIds, index.name(), rule, true);
    }

    private String suffix(int constraintId) {
        return original.partition().tabid() + "_" + constraintId;
    }
}
