package oni.simulator.store;

import static oni.simulator.store.ConstraintChecks.isComplete;
import static oni.simulator.store.ConstraintChecks.keyGained;
import static oni.simulator.store.ConstraintChecks.keyLost;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import oni.simulator.catalog.Column;
import oni.simulator.catalog.Constraint;
import oni.simulator.catalog.Database;
import oni.simulator.catalog.Index;
import oni.simulator.catalog.Table;
import oni.simulator.option.Logging;
import oni.simulator.store.Locks.Mode;
import oni.simulator.type.Conversions;
import oni.simulator.type.Failure;
import oni.simulator.type.SqlType;
import oni.simulator.type.ValueBytes;
import org.jspecify.annotations.Nullable;

/** Changes rows within a session's running statement. */
public final class RowWriter {
    private final Session session;
    private final Server server;
    private final Transaction transaction;

    public RowWriter(Session session) {
        this.session = session;
        this.server = session.server();
        this.transaction = session.transactions().current();
    }

    /** Returns the row as stored, with its serial numbers. */
    public Row insert(Table table, List<@Nullable Object> values) {
        Row row = new Row(table.partition().nextRowId(), fit(table, values, true));
        change(new Step.Change(table, null, row, false));
        return row;
    }

    public void update(Table table, Row row, List<@Nullable Object> values) {
        change(new Step.Change(table, row, new Row(row.id(), fit(table, values, false)), false));
    }

    /** Deletes rows and then, where a foreign key cascades, their children. */
    public void delete(Table table, List<Row> rows) {
        if (rows.isEmpty()) {
            return;
        }
        rows.forEach(row -> change(new Step.Change(table, row, null, false)));
        for (Database.Referrer referrer : table.database().referrers(table.partition())) {
            if (referrer.reference().cascades()) {
                List<Integer> keyColumns =
                        table.constraint(referrer.reference().keyId()).columns();
                for (Row row : rows) {
                    deleteChildren(referrer, table.project(row.values(), keyColumns));
                }
            }
        }
    }

    private void deleteChildren(Database.Referrer referrer, List<@Nullable Object> key) {
        if (referrer.constraint().enabled() && isComplete(key)) {
            Table child = referrer.child();
            delete(child, server.rows().matching(child, referrer.constraint().columns(), key, Integer.MAX_VALUE));
        }
    }

    private void change(Step.Change change) {
        Table table = change.table();
        Row row = Objects.requireNonNull(change.before() == null ? change.after() : change.before());
        transaction.lock(new Locks.WholeTable(table.partition()), Mode.WRITING);
        transaction.lock(new Locks.OneRow(table.partition(), row.id()), Mode.EXCLUSIVE);
        for (Index index : table.indexes()) {
            if (index.unique() && index.enabled()) {
                lockKeys(change, index.columns(), table, index.columns(), Mode.EXCLUSIVE);
            }
        }
        for (Constraint constraint : table.constraints()) {
            if (constraint.rule() instanceof Constraint.Reference reference) {
                Table parent = table.database().table(reference.parent());
                lockKeys(
                        change,
                        constraint.columns(),
                        parent,
                        parent.constraint(reference.keyId()).columns(),
                        Mode.SHARED);
            }
        }
        transaction.perform(change);
    }

    /** Keeps others from taking or removing a key for as long as this change might be rolled back. */
    private void lockKeys(Step.Change change, List<Integer> columns, Table owner, List<Integer> keyColumns, Mode mode) {
        for (List<@Nullable Object> key : List.of(keyGained(change, columns), keyLost(change, columns))) {
            if (!key.isEmpty()) {
                transaction.lock(new Locks.Key(owner.partition(), keyColumns, key), mode);
            }
        }
    }

    /** Converts values to what the table's columns hold. */
    List<@Nullable Object> fit(Table table, List<@Nullable Object> given, boolean numberSerials) {
        List<@Nullable Object> values = new ArrayList<>(given.size());
        for (int i = 0; i < given.size(); i++) {
            Column column = table.columns().get(i);
            Object value = fit(table.database(), column.type(), given.get(i));
            if (numberSerials && column.type().kind().isSerial() && value instanceof Long number) {
                long serial = table.partition().serial(column.type().kind(), number);
                session.setLastSerial(serial);
                value = serial;
            }
            if (value == null && column.notNull()) {
                throw Failure.NULL_IN_COLUMN.error(table.name() + "." + column.name());
            } else if (value == null && table.isInPrimaryKey(column)) {
                throw Failure.NULL_IN_PRIMARY_KEY.error(table.name());
            }
            values.add(value);
        }
        return values;
    }

    private @Nullable Object fit(Database database, SqlType type, @Nullable Object given) {
        Object value = Conversions.assign(type, given, database.locale().charset());
        if (database.logging() == Logging.ANSI
                && value instanceof String kept
                && !kept.equals(Conversions.comparable(type, given))) {
            throw Failure.STRING_TOO_LONG.error();
        }
        int width = ValueBytes.storedWidth(type, server.options().switches());
        return value != null && width < type.width() ? ValueBytes.narrowed(type, value, width) : value;
    }
}
