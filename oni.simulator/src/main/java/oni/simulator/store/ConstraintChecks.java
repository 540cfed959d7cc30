package oni.simulator.store;

import java.util.List;
import java.util.Objects;
import oni.simulator.catalog.Constraint;
import oni.simulator.catalog.Database;
import oni.simulator.catalog.Index;
import oni.simulator.catalog.Table;
import oni.simulator.type.Failure;
import org.jspecify.annotations.Nullable;

/** Checks the keys that some changes touched against the rows as they now stand. */
final class ConstraintChecks {
    private final RowStore rows;

    ConstraintChecks(RowStore rows) {
        this.rows = rows;
    }

    /** Unique indexes that a user created cannot be deferred, so they are checked even without the constraints. */
    void verify(List<Step> steps, boolean withConstraints) {
        for (Step step : steps) {
            if (step instanceof Step.Change change && !change.silent()) {
                verify(change, withConstraints);
            }
        }
    }

    void verify(Step.Change change, boolean withConstraints) {
        Table table = change.table();
        for (Index index : table.indexes()) {
            if (index.unique()
                    && index.enabled()
                    && !index.isImplicit()
                    && isDuplicate(table, keyGained(change, index.columns()), index.columns())) {
                throw Failure.DUPLICATE_IN_INDEX.error(index.name());
            }
        }
        if (!withConstraints) {
            return;
        }
        for (Constraint constraint : table.constraints()) {
            if (constraint.enabled()) {
                verify(change, constraint);
            }
        }
        if (change.before() != null) {
            for (Database.Referrer referrer : table.database().referrers(table.partition())) {
                List<Integer> columns =
                        table.constraint(referrer.reference().keyId()).columns();
                if (isOrphan(referrer, keyLost(change, columns))) {
                    throw Failure.STILL_REFERENCED.error(referrer.constraint().name());
                }
            }
        }
    }

    private void verify(Step.Change change, Constraint constraint) {
        Table table = change.table();
        if (constraint.rule() instanceof Constraint.Check check) {
            String failing = RowStore.ROW_ID + "=? AND NOT (" + check.condition() + ")";
            if (change.after() != null
                    && !rows.where(table, failing, List.of(change.after().id())).isEmpty()) {
                throw Failure.CHECK_FAILED.error(constraint.name());
            }
        } else if (constraint.rule() instanceof Constraint.Reference reference) {
            if (isOrphan(
                    new Database.Referrer(table, constraint, reference), keyGained(change, constraint.columns()))) {
                throw Failure.MISSING_PARENT.error(constraint.name());
            }
        } else if (isDuplicate(table, keyGained(change, constraint.columns()), constraint.columns())) {
            throw Failure.UNIQUE_VIOLATED.error(constraint.name());
        }
    }

    /** The key that a change gave its row; empty if it gave none or kept it. */
    static List<@Nullable Object> keyGained(Step.Change change, List<Integer> columns) {
        return keyOnlyIn(change.table(), change.after(), change.before(), columns);
    }

    static List<@Nullable Object> keyLost(Step.Change change, List<Integer> columns) {
        return keyOnlyIn(change.table(), change.before(), change.after(), columns);
    }

    static boolean isComplete(List<@Nullable Object> key) {
        return !key.isEmpty() && key.stream().allMatch(Objects::nonNull);
    }

    private static List<@Nullable Object> keyOnlyIn(
            Table table, @Nullable Row row, @Nullable Row other, List<Integer> columns) {
        List<@Nullable Object> key = row == null ? List.of() : table.project(row.values(), columns);
        return other != null && table.project(other.values(), columns).equals(key) ? List.of() : key;
    }

    private boolean isDuplicate(Table table, List<@Nullable Object> key, List<Integer> columns) {
        return !key.isEmpty() && rows.matching(table, columns, key, 2).size() > 1;
    }

    private boolean isOrphan(Database.Referrer referrer, List<@Nullable Object> key) {
        Table parent = referrer.child().database().table(referrer.reference().parent());
        List<Integer> parentColumns =
                parent.constraint(referrer.reference().keyId()).columns();
        return referrer.constraint().enabled()
                && isComplete(key)
                && rows.matching(parent, parentColumns, key, 1).isEmpty()
                && !rows.matching(referrer.child(), referrer.constraint().columns(), key, 1)
                        .isEmpty();
    }
}
