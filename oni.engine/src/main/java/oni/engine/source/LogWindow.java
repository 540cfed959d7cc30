package oni.engine.source;

import java.sql.SQLException;
import java.util.List;

/** The server's logical logs at one moment. An LSN is a log's unique id, then a page, then 12 bits of offset. */
public record LogWindow(List<LogFile> logs, LogFile current) {
    private static final int PAGE_SHIFT = 12;

    /** One log. Its id is 0 if it was never used. */
    public record LogFile(long uniqueId, long pages, long usedPages, boolean isCurrent) {}

    static LogWindow read(Sql sql) throws SQLException {
        List<LogFile> logs = sql.query(
                "SELECT uniqid, size, used, is_current FROM sysmaster:syslogs",
                row -> new LogFile(row.getLong(1), row.getLong(2), row.getLong(3), row.getInt(4) == 1));
        return new LogWindow(
                logs,
                logs.stream()
                        .filter(LogFile::isCurrent)
                        .findFirst()
                        .orElseThrow(() -> new SQLException("the server has no current logical log")));
    }

    /** Returns about where the next record will go. */
    public long head() {
        return pageLsn(current.usedPages());
    }

    /** Returns a page boundary at or before every later record, whether or not "used" counts the page in progress. */
    public long beforeHead() {
        return pageLsn(Math.max(0, current.usedPages() - 1));
    }

    /** Returns an LSN above every record so far. */
    public long beyondHead() {
        return pageLsn(current.usedPages() + 1);
    }

    /** Returns the start of the oldest log. */
    public long oldest() {
        return logs.stream()
                        .mapToLong(LogFile::uniqueId)
                        .filter(id -> id > 0)
                        .min()
                        .orElse(0)
                << Integer.SIZE;
    }

    /** Returns the share of all log space that the server can fill before it overwrites the log of that LSN. */
    public double headroom(long lsn) {
        if (lsn < oldest()) {
            return 0;
        }
        long older = logs.stream()
                .filter(log -> log.uniqueId() < lsn >>> Integer.SIZE && !log.isCurrent())
                .mapToLong(LogFile::pages)
                .sum();
        long total = logs.stream().mapToLong(LogFile::pages).sum();
        return (double) (older + Math.max(0, current.pages() - current.usedPages())) / Math.max(1, total);
    }

    /** Returns the count of pages between two LSNs, or the largest long if they are in different logs. */
    public static long pagesBetween(long from, long to) {
        return from >>> Integer.SIZE == to >>> Integer.SIZE ? (to - from) >> PAGE_SHIFT : Long.MAX_VALUE;
    }

    public static long startOfPage(long lsn) {
        return lsn >>> PAGE_SHIFT << PAGE_SHIFT;
    }

    private long pageLsn(long page) {
        return (current.uniqueId() << Integer.SIZE) + (page << PAGE_SHIFT);
    }
}
