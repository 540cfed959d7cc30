package oni.format.sql;

import oni.api.change.Lsn;

/**
 * An UPDATE in pieces, so that it can be written later, or in two halves.
 *
 * @param firstLsn that of the first change folded into it
 * @param from the WHERE clause that finds the row before
 * @param to the one that finds it afterwards
 * @param image the new row
 * @param update the statement without its WHERE clause, or empty if it assigns nothing
 * @param insert what puts the row back, if it had to be deleted
 * @param lobUpdate a whole statement that sets only the large objects under the new key, or empty
 */
record Move(
        long firstLsn,
        long lastLsn,
        String from,
        String to,
        Identity image,
        String update,
        String insert,
        String lobUpdate) {
    private static final int OVERHEAD_BYTES = 600;

    String comment() {
        return "-- LSN " + Lsn.format(firstLsn) + (firstLsn == lastLsn ? "" : " to " + Lsn.format(lastLsn)) + "\n";
    }

    /** Returns the one update that has the effect of an earlier one of the same row, and then of this. */
    Move after(Move earlier) {
        return new Move(earlier.firstLsn, lastLsn, earlier.from, to, image, update, insert, lobUpdate);
    }

    /** Returns roughly what it takes on the heap while it waits. */
    long bytes() {
        return OVERHEAD_BYTES
                + (long) from.length()
                + to.length()
                + update.length()
                + insert.length()
                + lobUpdate.length();
    }
}
