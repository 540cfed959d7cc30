package oni.simulator.option;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A stretch of log that is computed as it is read. Of every ten changes six are inserts, three are updates and one is
 * a delete, and each update or delete names a row as it then stands.
 *
 * @param changes row changes in all; an update counts once
 * @param tables how many tables take turns, ten changes at a time
 * @param rowsPerTransaction changes in each transaction but perhaps the last
 * @param rows the columns of each table
 */
public record GeneratedLog(long changes, int tables, long rowsPerTransaction, RowShape rows) {
    public GeneratedLog {
        if (changes < 1 || changes > Integer.MAX_VALUE || tables < 1 || rowsPerTransaction < 1) {
            throw new IllegalArgumentException(
                    "A generated log needs 1 to 2^31-1 changes, a table, and a row in each transaction");
        }
    }

    /** So many changes to one table, in transactions of 100. */
    public static GeneratedLog of(long changes) {
        return new GeneratedLog(changes, 1, 100, RowShape.ORDER);
    }

    public GeneratedLog withTables(int count) {
        return new GeneratedLog(changes, count, rowsPerTransaction, rows);
    }

    public GeneratedLog withRowsPerTransaction(long count) {
        return new GeneratedLog(changes, tables, count, rows);
    }

    public GeneratedLog withRows(RowShape shape) {
        return new GeneratedLog(changes, tables, rowsPerTransaction, shape);
    }

    /** {@code bench1}, {@code bench2} and so on. */
    public List<String> tableNames() {
        return IntStream.rangeClosed(1, tables).mapToObj(n -> "bench" + n).toList();
    }

    public long transactions() {
        return (changes - 1) / rowsPerTransaction + 1;
    }
}
