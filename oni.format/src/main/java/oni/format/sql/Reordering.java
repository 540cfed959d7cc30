package oni.format.sql;

import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oni.api.change.Change;
import oni.api.change.ChangeCursor;
import oni.api.change.Op;
import oni.api.change.Transaction;
import oni.format.text.OutputBuffer;

/** Holds back those updates of one transaction that a target would refuse in the log's order. */
final class Reordering {
    private static final int MAX_KEYS_WATCHED = 100_000;
    private static final long MAX_BYTES = 32 << 20;

    private final SqlWriter sql;
    private final OutputBuffer out;

    /** The tables in which a row may reach a key before another row has left it. */
    private final Set<String> tangled = new HashSet<>();

    private final Map<String, KeyShifts> runs = new LinkedHashMap<>();

    /** Reads the whole transaction, which ends the use of any cursor on it. */
    Reordering(Transaction transaction, SqlWriter sql, OutputBuffer out) {
        this.sql = sql;
        this.out = out;
        Set<List<String>> reached = new HashSet<>();
        for (ChangeCursor change = transaction.changes(); change.next(); ) {
            if (sql.movesKey(change)) {
                String table = change.table().qualifiedName();
                List<Integer> key = change.table().key();
                if (reached.size() == MAX_KEYS_WATCHED
                        || reached.contains(
                                List.of(table, Move.values(Objects.requireNonNull(change.before()), key)))) {
                    tangled.add(table);
                } else {
                    reached.add(List.of(table, Move.values(Objects.requireNonNull(change.after()), key)));
                }
            }
        }
    }

    /** Takes the change, or else writes what has to come before it and returns false. */
    boolean holds(Change change, boolean replaces) throws IOException {
        String table = change.table().qualifiedName();
        KeyShifts run = runs.get(table);
        if (run == null && tangled.contains(table) && sql.movesKey(change)) {
            run = new KeyShifts(sql.statements(change).truncate(), out);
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
                statements.image(Objects.requireNonNull(change.before())),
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
}
