package oni.simulator.store;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import oni.simulator.catalog.Partition;
import oni.simulator.store.Locks.Mode;
import oni.simulator.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * Runs queries under a session's isolation level. A query meets a writer's lock if it would return a locked row, or if
 * its result depends on whether the writer commits.
 */
public final class RowReader {
    private final Session session;
    private final Server server;

    /** Why rows are read. */
    public enum Purpose {
        SELECT,
        FOR_UPDATE,
        /** To find the rows that a statement changes, which no isolation level lets it do past a lock. */
        CHANGE
    }

    /**
     * A query in H2's SQL.
     *
     * @param tables the users' tables that it reads
     * @param identified the table whose row id is the last column, if there is one
     * @param filtered whether it has a WHERE clause, so that it need not lock the whole table
     */
    public record Select(
            String sql,
            List<SqlType> types,
            Set<Partition> tables,
            @Nullable Partition identified,
            boolean filtered) {}

    public RowReader(Session session) {
        this.session = session;
        this.server = session.server();
    }

    public List<List<@Nullable Object>> read(Select select, List<@Nullable Object> arguments, Purpose purpose) {
        Supplier<List<List<@Nullable Object>>> query =
                () -> server.rows().query(select.sql(), arguments, select.types());
        Isolation isolation = purpose == Purpose.SELECT ? session.isolation() : Isolation.COMMITTED_READ;
        if (isolation == Isolation.DIRTY_READ) {
            return query.get();
        }
        Set<Transaction> writers = new LinkedHashSet<>();
        for (Partition table : select.tables()) {
            server.locks().check(hold(new Locks.WholeTable(table), Mode.READING));
            writers.addAll(server.locks().writers(table));
        }
        writers.remove(session.transactions().current());
        Runnable hideWriters = () -> writers.forEach(writer -> writer.hideChanges(select.tables()));
        List<List<@Nullable Object>> rows =
                writers.isEmpty() ? query.get() : server.rows().supposing(hideWriters, query);
        if (!writers.isEmpty() && isolation != Isolation.LAST_COMMITTED) {
            meetLocks(select, rows, query.get(), writers.iterator().next());
        }
        if (purpose == Purpose.FOR_UPDATE) {
            keepLocks(select, rows, Mode.UPDATE);
        } else if (isolation == Isolation.REPEATABLE_READ) {
            keepLocks(select, rows, Mode.SHARED);
        }
        return rows;
    }

    private void meetLocks(
            Select select,
            List<List<@Nullable Object>> committed,
            List<List<@Nullable Object>> dirty,
            Transaction writer) {
        Partition table = select.identified();
        if (table != null) {
            for (List<List<@Nullable Object>> rows : List.of(committed, dirty)) {
                rows.forEach(row -> server.locks().check(hold(new Locks.OneRow(table, Row.idOf(row)), Mode.SHARED)));
            }
        }
        if (!committed.equals(dirty)) {
            Partition any = select.tables().iterator().next();
            throw new LockConflict(writer, hold(new Locks.OneRow(any, 0), Mode.SHARED));
        }
    }

    private void keepLocks(Select select, List<List<@Nullable Object>> rows, Mode mode) {
        Transaction transaction = session.transactions().current();
        Partition table = select.identified();
        if (table != null && (select.filtered() || mode == Mode.UPDATE)) {
            transaction.lock(new Locks.WholeTable(table), Mode.READING);
            rows.forEach(row -> transaction.lock(new Locks.OneRow(table, Row.idOf(row)), mode));
        } else {
            select.tables().forEach(each -> transaction.lock(new Locks.WholeTable(each), Mode.SHARED));
        }
    }

    private Locks.Hold hold(Locks.Resource resource, Mode mode) {
        return new Locks.Hold(resource, session.transactions().current(), mode);
    }
}
