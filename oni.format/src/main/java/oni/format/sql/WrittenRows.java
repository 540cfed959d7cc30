package oni.format.sql;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import oni.api.change.Change;
import oni.api.change.Lsn;
import oni.api.change.Row;

/**
 * The rows that one transaction's script has put under new keys of a table, beside a snapshot or after a gap. There it
 * deletes by key before each insert, so the target would not notice two rows under one key: one would just be gone.
 */
final class WrittenRows {
    private static final int MAX_ROWS = 250_000;

    /** No digest has this value. */
    private static final UUID UNKNOWN = new UUID(0, 0);

    private final String table;
    private final long commitLsn;
    private final Map<UUID, UUID> restByKey = new HashMap<>();
    private boolean incomplete;

    WrittenRows(String table, long commitLsn) {
        this.table = table;
        this.commitLsn = commitLsn;
    }

    /** Checks a change that is written in the log's order. */
    void follow(Change change, ChangeStatements statements) {
        Row before = change.before();
        Row after = change.after();
        if (before == null && after == null) {
            restByKey.clear();
            incomplete = false;
        }
        boolean known = before != null && !restByKey.isEmpty() && leave(statements.identity(before));
        if (after != null && (known || before == null || statements.movesKey(change))) {
            arrive(statements.identity(after), false);
        }
    }

    /** Checks the old row of an update that is held back. */
    void leaveOutOfOrder(Identity row) {
        if (incomplete) {
            throw refusal();
        }
        leave(row);
    }

    /**
     * Notes a row that is written.
     *
     * @param early the row that had its key may be yet to leave, and may look just like it
     */
    void arrive(Identity row, boolean early) {
        if (restByKey.containsKey(row.key())) {
            throw refusal();
        }
        if (restByKey.size() < MAX_ROWS) {
            restByKey.put(row.key(), early ? UNKNOWN : row.rest());
        } else {
            incomplete = true;
        }
    }

    private boolean leave(Identity row) {
        UUID written = restByKey.remove(row.key());
        if (written != null && !written.equals(row.rest())) {
            throw refusal();
        }
        return written != null;
    }

    private UnfitException refusal() {
        return new UnfitException("Cannot write the transaction that commits at LSN " + Lsn.format(commitLsn)
                + " as SQL: it passes keys of " + table + " from row to row during a snapshot or after a gap, in a way"
                + " that could make the script lose a row. Skip the transaction, empty the tables that it changed in"
                + " the target, and take a snapshot of each, as with: oni_ripper snapshot " + table);
    }
}
