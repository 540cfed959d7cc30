package oni.format.sql;

import java.util.List;
import oni.api.change.Row;

/**
 * An UPDATE in pieces, so that it can be written later, or in two halves.
 *
 * @param comments the lines that name its changes
 * @param from the WHERE clause that finds the row before
 * @param to the one that finds it afterwards
 * @param image the new row's values, but for large objects
 * @param update the statement without its WHERE clause, or empty if it assigns nothing
 * @param insert what puts the row back, if it had to be deleted
 * @param lobUpdate a whole statement that sets only the large objects under the new key, or empty
 */
record Move(String comments, String from, String to, String image, String update, String insert, String lobUpdate) {
    private static final int OVERHEAD_BYTES = 500;

    /** Returns a text that is the same for two rows only if these columns are. */
    static String values(Row row, List<Integer> columns) {
        StringBuilder text = new StringBuilder();
        for (int column : columns) {
            String value = row.isNull(column) ? null : row.getString(column);
            text.append(value == null ? "-" : value.length() + ":" + value);
        }
        return text.toString();
    }

    /** Returns the one update that has the effect of an earlier one of the same row, and then of this. */
    Move after(Move earlier) {
        return new Move(earlier.comments + comments, earlier.from, to, image, update, insert, lobUpdate);
    }

    /** Returns roughly what it takes on the heap while it waits. */
    long bytes() {
        return OVERHEAD_BYTES
                + (long) comments.length()
                + from.length()
                + to.length()
                + image.length()
                + update.length()
                + insert.length()
                + lobUpdate.length();
    }
}
