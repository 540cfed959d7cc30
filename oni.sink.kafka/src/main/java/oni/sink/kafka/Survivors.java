package oni.sink.kafka;

import oni.api.change.Row;
import oni.api.sink.SinkException;

/**
 * Works out which row holds each watched key at the end of a transaction.
 *
 * <p>Informix checks keys at the end of a statement, or under deferred constraints at the commit, so a key can hold
 * several rows for a while: {@code SET k = k + 1} is logged as 1 to 2, then 2 to 3. Only values tell those rows apart,
 * so this counts the arrivals and departures of each value at each key. An update is a departure and an arrival.
 */
final class Survivors {
    /** The key ends as it began, whether a row held it or none did: all that arrived has left, and nothing else. */
    static final long UNCHANGED = -1;

    /** The last change to the key is right as it stands. */
    static final long LAST_CHANGE = Long.MAX_VALUE;

    private static final long WATCHED = 1;
    private static final long FIRST_ROW_LEFT = 2;
    private static final long FLAGS = WATCHED | FIRST_ROW_LEFT;

    private final RowHashes hashes = new RowHashes();

    /** By key: the flags, plus the sum of the hashes of the rows that have arrived and not left. */
    private final LongTable keys = new LongTable();

    /** By key and row: how many such rows have arrived and not left. */
    private final LongTable counts = new LongTable();

    /** By key and row: one more than the index of the change with which such a row last arrived. */
    private final LongTable arrivals = new LongTable();

    /** Other keys are ignored. Name them all before the first arrival or departure. */
    void watch(byte[] key, Row row) throws SinkException {
        keys.put(hashes.ofKey(key, row.table()), WATCHED);
    }

    void arrive(byte[] key, Row row, long index) throws SinkException {
        long keyHash = hashes.ofKey(key, row.table());
        long state = keys.get(keyHash);
        if (state != 0) {
            long rowHash = hashes.ofRow(row) & ~FLAGS;
            long pair = pair(keyHash, rowHash);
            keys.put(keyHash, state + rowHash);
            counts.put(pair, counts.get(pair) + 1);
            arrivals.put(pair, index + 1);
        }
    }

    void leave(byte[] key, Row row) throws SinkException {
        long keyHash = hashes.ofKey(key, row.table());
        long state = keys.get(keyHash);
        if (state != 0) {
            long rowHash = hashes.ofRow(row) & ~FLAGS;
            long pair = pair(keyHash, rowHash);
            long count = counts.get(pair);
            if (count > 0) {
                counts.put(pair, count - 1);
            }
            keys.put(keyHash, count > 0 ? state - rowHash : state | FIRST_ROW_LEFT);
        }
    }

    /** Returns the index of the change that gave the key its final row, {@link #UNCHANGED} or {@link #LAST_CHANGE}. */
    long decidingChange(byte[] key, Row row) {
        long keyHash = hashes.ofKey(key, row.table());
        long state = keys.get(keyHash);
        if (state == WATCHED) {
            return UNCHANGED;
        }
        long arrival = arrivals.get(pair(keyHash, state & ~FLAGS));
        return arrival == 0 ? LAST_CHANGE : arrival - 1;
    }

    private static long pair(long keyHash, long rowHash) {
        return (keyHash ^ rowHash) | 1;
    }
}
