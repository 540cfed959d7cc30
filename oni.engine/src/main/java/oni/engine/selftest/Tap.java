package oni.engine.selftest;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import oni.api.change.Bytes;
import oni.engine.catalog.CatalogTable;
import oni.engine.io.Deadline;
import oni.engine.source.CdcApi;
import oni.engine.source.CdcException;
import oni.engine.stream.CdcRecord;
import oni.engine.stream.Framer;
import oni.engine.stream.RecordType;
import oni.engine.stream.TableSchema;

/** A bare CDC session, which shows the records as the server sends them. */
final class Tap implements AutoCloseable {
    static final int READ_BYTES = 64 << 10;

    private static final int RECORDS_PER_READ = 1000;
    private static final Duration PAUSE = Duration.ofMillis(10);
    private static final Duration QUIET = Duration.ofMillis(250);
    private static final Duration LONGEST = Duration.ofSeconds(5);

    /** A copy of a record. A TABSCHEMA has no LSN, and neither it nor a TIMEOUT has a transaction. */
    record Seen(RecordType type, long lsn, int txid, Bytes raw) {}

    final CdcApi cdc;
    final List<TableSchema> schemas = new ArrayList<>();
    private final Framer framer = new Framer();
    private final byte[] buffer = new byte[READ_BYTES];
    private int tables;
    private int firstReadBytes;

    Tap(Scratchpad pad) throws SQLException {
        this(pad, Duration.ZERO);
    }

    Tap(Scratchpad pad, Duration readTimeout) throws SQLException {
        cdc = pad.source().openCdc();
        try {
            cdc.openSession(RECORDS_PER_READ, (int) readTimeout.toSeconds());
        } catch (SQLException e) {
            cdc.abort();
            throw e;
        }
    }

    void capture(CatalogTable table) throws SQLException {
        cdc.setFullRowLogging(table.name(), true);
        start(table);
    }

    /** Starts capture, and leaves the table's logging as it is. */
    void start(CatalogTable table) throws SQLException {
        cdc.startCapture(table.name(), List.of("id", "v"), ++tables);
    }

    /** Returns the size of the first read that brought anything. */
    int firstReadBytes() {
        return firstReadBytes;
    }

    static Optional<Seen> last(List<Seen> seen, RecordType type) {
        return seen.stream().filter(record -> record.type() == type).reduce((earlier, later) -> later);
    }

    static Seen require(List<Seen> seen, RecordType type) throws SQLException {
        return last(seen, type).orElseThrow(() -> new SQLException("no " + type + " was sent"));
    }

    /** Reads until the server has been quiet for a moment or, on a busy one, for a few seconds. */
    List<Seen> drain() throws SQLException {
        List<Seen> seen = new ArrayList<>();
        Deadline longest = Deadline.in(LONGEST);
        Deadline quiet = Deadline.in(QUIET);
        for (boolean last = false; !last; ) {
            last = quiet.hasPassed();
            int count = cdc.read(buffer);
            firstReadBytes = firstReadBytes == 0 ? count : firstReadBytes;
            framer.feed(buffer, count);
            boolean busy = false;
            for (CdcRecord record = framer.next(); record != null; record = framer.next()) {
                busy |= record.type() != RecordType.TIMEOUT;
                seen.add(copy(record));
            }
            busy |= count > 0 && framer.isInsideRecord();
            if (busy) {
                quiet = Deadline.in(QUIET);
            } else {
                LockSupport.parkNanos(PAUSE.toNanos());
            }
            last = (last && !busy) || longest.hasPassed();
        }
        return seen;
    }

    @Override
    public void close() throws SQLException {
        try (CdcApi connection = cdc) {
            connection.closeSession();
        }
    }

    private Seen copy(CdcRecord record) throws CdcException {
        Bytes raw = new Bytes(0);
        record.copyRaw(raw);
        return switch (record.type()) {
            case ERROR -> throw new CdcException("reading the stream", record.errorCode());
            case TABSCHEMA -> {
                schemas.add(TableSchema.read(record));
                yield new Seen(record.type(), 0, 0, raw);
            }
            case TIMEOUT -> new Seen(record.type(), record.lsn(), 0, raw);
            default -> new Seen(record.type(), record.lsn(), record.txid(), raw);
        };
    }
}
