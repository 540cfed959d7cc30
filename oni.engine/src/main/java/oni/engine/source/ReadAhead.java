package oni.engine.source;

import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import oni.engine.io.Deadline;
import oni.engine.io.Threads;
import org.jspecify.annotations.Nullable;

/** Reads a session's stream. While reads are large, the server works on the next as the caller works on the last. */
public final class ReadAhead implements AutoCloseable {
    private static final int READ_BYTES = 1 << 20;
    private static final int LARGE_BYTES = 128 << 10;

    /**
     * What the server had, which may end inside a record.
     *
     * @param bytes valid until the next read
     * @param began when the server was asked, which may be before the call
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Read(byte[] bytes, int count, Deadline began) {}

    private final CdcApi cdc;
    private final ExecutorService reader = Executors.newSingleThreadExecutor(task -> Threads.create("read", task));
    private byte[] spare = new byte[0];
    private byte[] buffer = new byte[READ_BYTES];
    private @Nullable CompletableFuture<Read> ahead;

    public ReadAhead(CdcApi cdc) {
        this.cdc = cdc;
    }

    /** Ends within the connection's time limit. */
    public Read next() throws SQLException {
        Read read = ahead == null ? readInto(buffer) : take(ahead);
        ahead = null;
        if (read.count() >= LARGE_BYTES) {
            byte[] free = spare.length == 0 ? new byte[READ_BYTES] : spare;
            spare = buffer;
            buffer = free;
            ahead = CompletableFuture.supplyAsync(
                    () -> {
                        try {
                            return readInto(free);
                        } catch (SQLException e) {
                            throw new CompletionException(e);
                        }
                    },
                    reader);
        }
        return read;
    }

    @Override
    public void close() {
        reader.shutdown();
    }

    private Read readInto(byte[] target) throws SQLException {
        Deadline began = Deadline.now();
        return new Read(target, cdc.read(target), began);
    }

    private static Read take(CompletableFuture<Read> read) throws SQLException {
        try {
            return read.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof SQLException fault) {
                throw fault;
            }
            throw e.getCause() instanceof RuntimeException fault ? fault : e;
        }
    }
}
