package oni.format.sql;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Follows the rows of one table through a transaction, to tell whether one reaches a key before another has left it.
 *
 * <p>The log cannot tell a row that moves twice from two rows, equal but for their keys, that move once each. Folding
 * the two moves suits both, but would spoil a swap that goes through a spare value.
 */
final class Tangle {
    private record Arrival(UUID origin, UUID rest) {}

    /** By key, the rows that have moved in the present run of updates. */
    private Map<UUID, Arrival> arrivals = new HashMap<>();

    private boolean certain;
    private boolean movesTwice;
    private boolean maySwap;

    /** Tells whether the updates have to be reordered. Rows that are replaced lose nothing by it. */
    boolean needsReordering(boolean replaces) {
        return certain || (movesTwice && (replaces || !maySwap));
    }

    boolean isCertain() {
        return certain;
    }

    int rowsWatched() {
        return arrivals.size();
    }

    void update(Identity before, Identity after) {
        boolean moves = !before.key().equals(after.key());
        Arrival earlier = arrivals.remove(before.key());
        maySwap |= !before.rest().equals(after.rest());
        movesTwice |= moves && earlier != null;
        if (earlier != null && !earlier.rest.equals(before.rest())) {
            assumeCertain();
        } else if (moves || earlier != null) {
            Arrival next = new Arrival(earlier == null ? before.key() : earlier.origin, after.rest());
            if (arrivals.put(after.key(), next) != null) {
                assumeCertain();
            }
        }
    }

    void assumeCertain() {
        certain = true;
        arrivals = new HashMap<>();
    }

    /** Ends a run of updates, and notes whether folding them would send keys round in a circle. */
    void endRun() {
        for (UUID start : List.copyOf(arrivals.keySet())) {
            Arrival row = arrivals.remove(start);
            while (row != null) {
                row = arrivals.remove(row.origin);
                maySwap |= row != null && row.origin.equals(start);
            }
        }
        arrivals = new HashMap<>();
    }
}
