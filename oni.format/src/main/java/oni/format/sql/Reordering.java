package oni.format.sql;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import oni.api.change.Change;
import oni.api.change.ChangeCursor;
import oni.api.change.Op;
import oni.api.change.Transaction;
import oni.format.text.OutputBuffer;
import org.jspecify.annotations.Nullable;

/** Holds back those updates of one transaction that a target would refuse in the log's order. */
final class Reordering {
    private static final int MAX_KEYS_WATCHED = 100_000;
    private static final long MAX_BYTES = 32 << 20;

    private final SqlWriter sql;
    private final OutputBuffer out;

    /** For each table in which a key moves. */
    private final Map<String, Tangle> tangles = new HashMap<>();

    private final Map<String, KeyShifts> runs = new LinkedHashMap<>();

    /** Reads the whole transaction, which ends the use of any cursor on it. */
    Reordering(Transaction transaction, SqlWriter sql, OutputBuffer out) {
        this.sql = sql;
        this.out = out;
        int watched = 0;
        for (ChangeCursor change = transaction.changes(); change.next(); ) {
            String table = change.table().qualifiedName();
            Tangle tangle =
                    sql.movesKey(change) ? tangles.computeIfAbsent(table, name -> new Tangle()) : tangles.get(table);
            if (tangle != null && !tangle.isCertain()) {
                watched -= tangle.rowsWatched();
                follow(change, tangle);
                if (watched + tangle.rowsWatched() > MAX_KEYS_WATCHED) {
                    tangle.assumeCertain();
                }
                watched += tangle.rowsWatched();
            }
        }
        tangles.values().forEach(Tangle::endRun);
    }

    /**
     * Takes the change, or else writes what has to come before it and returns false.
     *
     * @param written those of its table, if the script replaces that table's rows
     */
    boolean holds(Change change, @Nullable WrittenRows written) throws IOException {
        boolean replaces = written != null;
        String table = change.table().qualifiedName();
        KeyShifts run = runs.get(table);
        Tangle tangle = tangles.get(table);
        if (run == null && tangle != null && tangle.needsReordering(replaces) && sql.movesKey(change)) {
            run = new KeyShifts(sql.statements(change).truncate(), out, written);
            runs.put(table, run);
        }
        if (run == null) {
            return false;
        }
        if (change.op() != Op.UPDATE) {
            runs.remove(table);
            run.writeAll();
            return false;
        }
        ChangeStatements statements = sql.statements(change);
        run.add(
                statements.identity(Objects.requireNonNull(change.before())),
                sql.move(change, replaces),
                replaces && statements.isWhole(Objects.requireNonNull(change.after())));
        if (runs.values().stream().mapToLong(KeyShifts::bytes).sum() > MAX_BYTES) {
            for (KeyShifts each : runs.values()) {
                each.writeOlderHalf();
            }
        }
        return true;
    }

    void finish() throws IOException {
        for (KeyShifts run : runs.values()) {
            run.writeAll();
        }
    }

    private void follow(Change change, Tangle tangle) {
        if (change.op() == Op.UPDATE) {
            ChangeStatements statements = sql.statements(change);
            tangle.update(
                    statements.identity(Objects.requireNonNull(change.before())),
                    statements.identity(Objects.requireNonNull(change.after())));
        } else {
            tangle.endRun();
        }
    }
}
