package oni.sink.kafka;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import oni.api.change.ChangeCursor;
import oni.api.change.Op;
import oni.api.change.Row;
import oni.api.change.Transaction;
import oni.api.sink.SinkException;
import org.jspecify.annotations.Nullable;

/**
 * Says which messages to leave out so that the last one of each key is right, where rows pass each other at a key. To
 * know that, it reads ahead in a transaction from the first change that may bring a row to a key that is taken.
 */
final class MovedRows {
    private final Routes routes;
    private boolean hasReadAhead;

    /** Null unless a row leaves a key from that change on. */
    private @Nullable Survivors survivors;

    private enum Move {
        LEAVES,
        ARRIVES
    }

    private interface Mover {
        void accept(Move move, byte[] key, Row row) throws SinkException;
    }

    MovedRows(Routes routes) {
        this.routes = routes;
    }

    void beginTransaction() {
        hasReadAhead = false;
        survivors = null;
    }

    /** Only a compacted topic, which keeps nothing but the last message, pays for the doubt about a plain insert. */
    boolean mustReadAhead(Route route, byte @Nullable [] oldKey, byte @Nullable [] newKey) {
        return !hasReadAhead && newKey != null && (oldKey == null ? route.compacted() : !Arrays.equals(oldKey, newKey));
    }

    /** Ends the use of the transaction's cursor, and returns a new one that is at the same change. */
    ChangeCursor readAhead(Transaction transaction, long index) throws SinkException {
        hasReadAhead = true;
        Map<Move, Long> moves = new EnumMap<>(Move.class);
        forEachMove(cursorAfter(transaction, index), (move, key, row) -> moves.merge(move, 1L, Long::sum));
        if (moves.containsKey(Move.LEAVES)) {
            // Only a key that is both left and arrived at is in doubt, so the shorter list names them all.
            Move fewer = moves.getOrDefault(Move.LEAVES, 0L) < moves.getOrDefault(Move.ARRIVES, 0L)
                    ? Move.LEAVES
                    : Move.ARRIVES;
            Survivors watched = new Survivors();
            forEachMove(cursorAfter(transaction, index), (move, key, row) -> {
                if (move == fewer) {
                    watched.watch(key, row);
                }
            });
            count(watched, cursorAfter(transaction, index), index);
            survivors = watched;
        }
        return cursorAfter(transaction, index + 1);
    }

    private void forEachMove(ChangeCursor change, Mover mover) throws SinkException {
        while (change.next()) {
            Route route = routes.of(change.table());
            Row before = change.before();
            Row after = change.after();
            byte[] oldKey = route.key(before);
            byte[] newKey = route.key(after);
            if (!Arrays.equals(oldKey, newKey)) {
                if (before != null && oldKey != null) {
                    mover.accept(Move.LEAVES, oldKey, before);
                }
                if (after != null && newKey != null) {
                    mover.accept(Move.ARRIVES, newKey, after);
                }
            }
        }
    }

    private void count(Survivors counted, ChangeCursor change, long first) throws SinkException {
        for (long index = first; change.next(); index++) {
            Route route = routes.of(change.table());
            Row before = change.before();
            Row after = change.after();
            byte[] oldKey = route.key(before);
            byte[] newKey = route.key(after);
            if (before != null && oldKey != null) {
                counted.leave(oldKey, before);
            }
            if (after != null && newKey != null) {
                counted.arrive(newKey, after, index);
            }
        }
    }

    /** A topic that is not compacted keeps the history, but for a delete that would erase the key's final row. */
    boolean publishes(Route route, Op op, byte[] key, Row row, long index) {
        if (survivors == null) {
            return true;
        }
        long deciding = survivors.decidingChange(key, row);
        return index <= deciding || (!route.compacted() && (op != Op.DELETE || deciding == Survivors.UNCHANGED));
    }

    private static ChangeCursor cursorAfter(Transaction transaction, long changes) {
        ChangeCursor change = transaction.changes();
        for (long passed = 0; passed < changes; passed++) {
            change.next();
        }
        return change;
    }
}
