package oni.simulator.log;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A ring of log files in memory. An LSN is {@code file's unique id << 32 | page << 12 | offset}. Pages have 2 KiB, so
 * the difference of two LSNs is not a byte count.
 */
public final class LogicalLog {
    public static final int PAGE_BYTES = 2048;

    private static final int PAGE_SHIFT = 12;
    private static final int PAGE_HEADER_BYTES = 0x18;
    private static final int PAGE_ROOM = PAGE_BYTES - PAGE_HEADER_BYTES;
    private static final int ENTRY_HEADER_BYTES = 40;
    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int FIRST_FILE = 5;
    private static final int FIRST_PAGE = 3;

    private final int fileCount;
    private final int filePages;
    // A generated span is filed under its last LSN, so that a search from inside it finds it.
    private final NavigableMap<Long, LogEntry> entries = new TreeMap<>();
    private final NavigableMap<Integer, Integer> pagesOfFullFiles = new TreeMap<>();
    private final NavigableMap<Integer, Long> fillTimes = new TreeMap<>();
    private final long createdAt = Instant.now().getEpochSecond();
    private int oldestFile;
    private long next = lsn(FIRST_FILE, FIRST_PAGE) + PAGE_HEADER_BYTES;
    private long flushed = next;
    private int bufferedBytes;

    /** A row of {@code syslogs}. A file that was never used has the unique id 0. */
    public record LogFile(int number, int uniqueId, int pages, int usedPages, boolean current) {}

    public LogicalLog(int fileCount, int fileBytes) {
        this.fileCount = fileCount;
        this.filePages = fileBytes / PAGE_BYTES;
        this.oldestFile = Math.max(1, FIRST_FILE - fileCount + 1);
    }

    /** A position above every entry so far and below every later one. */
    public long end() {
        return next - 1;
    }

    /** The start of the page after the one being written. */
    public long nextPage() {
        return lsn(file(next), page(next) + 1);
    }

    public long oldest() {
        return lsn(oldestFile, 0);
    }

    /** Adds an entry to the log buffer and returns its LSN. */
    public long append(LogEntry entry, int payloadBytes) {
        long at = next;
        entries.put(at, entry);
        int bytes = ENTRY_HEADER_BYTES + (payloadBytes + 3) / 4 * 4;
        int filled = (int) (at & ((1 << PAGE_SHIFT) - 1)) - PAGE_HEADER_BYTES + bytes;
        int page = page(at) + filled / PAGE_ROOM;
        if (page >= filePages) {
            startNextFile(filePages);
        } else {
            next = lsn(file(at), page) + PAGE_HEADER_BYTES + filled % PAGE_ROOM;
        }
        bufferedBytes += bytes;
        if (bufferedBytes >= BUFFER_BYTES) {
            flush();
        }
        return at;
    }

    /** Adds a generated span, which has files of its own however long it is. */
    public void append(GeneratedSpan span) {
        entries.put(span.lastLsn(), span);
        while (file(next) < file(span.lastLsn())) {
            startNextFile(page(-1));
        }
        startNextFile(page(span.lastLsn()) + 1);
    }

    /** Makes everything written so far visible to readers. */
    public void flush() {
        flushed = next;
        bufferedBytes = 0;
    }

    /** Leaves the rest of the current file unused, and returns the LSN that the next entry will have. */
    public long switchFile() {
        startNextFile(page(next) + 1);
        return next;
    }

    /** Moves on until every file has been reused. */
    public void wrap() {
        for (int i = 0; i < fileCount; i++) {
            switchFile();
        }
    }

    /** The first flushed entry at or after a position. */
    public Map.@Nullable Entry<Long, LogEntry> read(long from) {
        Map.Entry<Long, LogEntry> found = entries.ceilingEntry(from);
        return found != null && found.getKey() < flushed ? found : null;
    }

    /** The position before which everything has been flushed. */
    public long flushed() {
        return flushed;
    }

    /** Removes the entries after a position, so that their LSNs are used again, and returns them, newest first. */
    public List<LogEntry> cutAfter(long position) {
        NavigableMap<Long, LogEntry> tail = entries.tailMap(position, false);
        List<LogEntry> removed = new ArrayList<>(tail.descendingMap().values());
        if (!tail.isEmpty()) {
            next = tail.firstEntry().getValue() instanceof GeneratedSpan span ? span.firstLsn() : tail.firstKey();
            tail.clear();
        }
        flush();
        return removed;
    }

    public List<LogFile> files(boolean countCurrentPage) {
        List<LogFile> files = new ArrayList<>();
        int current = file(next);
        for (int number = 1; number <= fileCount; number++) {
            int id = current - Math.floorMod(current - number, fileCount);
            if (id < oldestFile) {
                files.add(new LogFile(number, 0, filePages, 0, false));
            } else {
                int used = id == current
                        ? page(next) + (countCurrentPage ? 1 : 0)
                        : pagesOfFullFiles.getOrDefault(id, filePages);
                files.add(new LogFile(number, id, Math.max(filePages, used), used, id == current));
            }
        }
        return files;
    }

    /** The Unix time at which a file was filled, or 0 if it has not been. */
    public long fillTime(LogFile file) {
        return file.current() || file.uniqueId() == 0 ? 0 : fillTimes.getOrDefault(file.uniqueId(), createdAt);
    }

    private void startNextFile(int usedPages) {
        fillTimes.put(file(next), Instant.now().getEpochSecond());
        pagesOfFullFiles.put(file(next), usedPages);
        next = lsn(file(next) + 1, 0) + PAGE_HEADER_BYTES;
        oldestFile = Math.max(oldestFile, file(next) - fileCount + 1);
        entries.headMap(oldest()).clear();
        pagesOfFullFiles.headMap(oldestFile).clear();
        fillTimes.headMap(oldestFile).clear();
        flush();
    }

    private static long lsn(int file, int page) {
        return (long) file << Integer.SIZE | (long) page << PAGE_SHIFT;
    }

    private static int file(long lsn) {
        return (int) (lsn >>> Integer.SIZE);
    }

    private static int page(long lsn) {
        return (int) lsn >>> PAGE_SHIFT;
    }
}
