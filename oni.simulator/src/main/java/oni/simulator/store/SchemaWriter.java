package oni.simulator.store;

import java.util.ArrayList;
import java.util.List;
import oni.simulator.catalog.Column;
import oni.simulator.catalog.Database;
import oni.simulator.catalog.Index;
import oni.simulator.catalog.Table;
import oni.simulator.store.Locks.Mode;
import oni.simulator.type.Conversions;
import oni.simulator.type.Failure;
import org.jspecify.annotations.Nullable;

/** Acts on whole tables within a session's running statement. Like row changes, all of it can be rolled back. */
public final class SchemaWriter {
    private final Session session;
    private final RowStore rows;
    private final Transaction transaction;

    public SchemaWriter(Session session) {
        this.session = session;
        this.rows = session.server().rows();
        this.transaction = session.transactions().current();
    }

    public void lock(Table table, boolean exclusive) {
        transaction.lock(new Locks.WholeTable(table.partition()), exclusive ? Mode.EXCLUSIVE : Mode.SHARED);
    }

    public void create(Table table) {
        lock(table, true);
        transaction.perform(new Step.Redefinition(null, table));
    }

    public void drop(Table table) {
        empty(table);
        transaction.perform(new Step.Redefinition(table, null));
    }

    public void truncate(Table table) {
        for (Database.Referrer referrer : table.database().referrers(table.partition())) {
            if (referrer.constraint().enabled()
                    && !referrer.child().partition().equals(table.partition())
                    && !rows.all(referrer.child()).isEmpty()) {
                throw Failure.STILL_REFERENCED.error(referrer.constraint().name());
            }
        }
        empty(table);
        transaction.perform(new Step.Truncation(table));
    }

    /** Replaces a definition. The rows are converted to a new layout, and must meet any new constraint. */
    public void alter(Table before, Table after) {
        lock(before, true);
        boolean rewritten = !before.sharesLayoutWith(after);
        List<Row> old = rewritten ? empty(before) : List.of();
        transaction.perform(new Step.Redefinition(before, after));
        RowWriter writer = new RowWriter(session);
        for (Row row : old) {
            Row converted = new Row(row.id(), writer.fit(after, convert(before, after, row), true));
            transaction.perform(new Step.Change(after, null, converted, true));
        }
        List<Index> unique = after.indexes().stream().filter(Index::unique).toList();
        if (!before.columns().equals(after.columns())
                || !before.constraints().containsAll(after.constraints())
                || !before.indexes().containsAll(unique)) {
            ConstraintChecks checks = new ConstraintChecks(rows);
            for (Row row : rows.all(after)) {
                writer.fit(after, row.values(), false);
                checks.verify(new Step.Change(after, null, row, true), true);
            }
        }
    }

    private static List<@Nullable Object> convert(Table before, Table after, Row row) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Column column : after.columns()) {
            int position = before.position(column.id());
            values.add(
                    position < 0
                            ? column.defaultValue()
                            : Conversions.cast(
                                    before.columns().get(position).type(),
                                    column.type(),
                                    row.values().get(position),
                                    after.database().locale().charset()));
        }
        return values;
    }

    private List<Row> empty(Table table) {
        lock(table, true);
        List<Row> all = rows.all(table);
        all.forEach(row -> transaction.perform(new Step.Change(table, row, null, true)));
        return all;
    }
}
