package oni.sink.kafka;

import java.util.Arrays;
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

    /** Null unless a row leaves a key after that change. */
    private @Nullable Survivors survivors;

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
        watchKeysThatAreLeft(cursorAfter(transaction, index + 1));
        if (survivors != null) {
            count(survivors, cursorAfter(transaction, index), index);
        }
        return cursorAfter(transaction, index + 1);
    }

    private void watchKeysThatAreLeft(ChangeCursor change) throws SinkException {
        while (change.next()) {
            Row before = change.before();
            if (before == null) {
                continue;
            }
            Route route = routes.of(change.table());
            byte[] key = route.key(before);
            if (key != null && !Arrays.equals(key, route.key(change.after()))) {
                if (survivors == null) {
                    survivors = new Survivors();
                }
                survivors.watch(key, before);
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
