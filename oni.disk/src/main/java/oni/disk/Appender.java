package oni.disk;

import static oni.disk.AppendedFile.BLOCK_BYTES;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Appends to one file after another, for one thread at a time. A small piece is written at once. Large ones go past the
 * page cache, on a thread of their own: filling the cache costs more than making the bytes did, and crowds out the rest
 * of the host. Writes reach the file in order, and none follows one that failed.
 */
public final class Appender implements Closeable {
    /** The size from which a piece counts as large. */
    public static final int BULK_BYTES = 128 << 10;

    private static final int BUFFER_BYTES = 1 << 20;
    private static final int BUFFERS = 3;

    private record Busy(ByteBuffer buffer, CompletableFuture<Void> written) {}

    /** Writes that are under way. Any thread may wait for them. */
    @FunctionalInterface
    public interface Pending {
        /** Returns once the system has them, so that a sync of the file covers them. */
        void await() throws IOException;
    }

    private final ExecutorService writer;
    private final BooleanSupplier readSoon;
    private final Queue<Busy> busy = new ArrayDeque<>();
    private CompletableFuture<Void> written = CompletableFuture.completedFuture(null);
    private @Nullable AppendedFile file;
    private long length;
    // The end of the file, from `fillingFrom` to its position, that has yet to be handed over.
    private @Nullable ByteBuffer filling;
    private int fillingFrom;

    /** Takes whether what is written now is about to be read, and so belongs in the cache whatever its size. */
    public Appender(ThreadFactory threads, BooleanSupplier readSoon) {
        writer = Executors.newSingleThreadExecutor(threads);
        this.readSoon = readSoon;
    }

    /** Goes on with a file of that length, and will close its channel. Any earlier file has been finished. */
    public void begin(Path path, FileChannel channel, long fileLength) {
        file = new AppendedFile(path, channel);
        length = fileLength;
    }

    /** Returns the length of the latest file, with what is still on its way there. */
    public long length() {
        return length;
    }

    /** Appends a piece. */
    public void write(byte[] bytes, int offset, int count) throws IOException {
        int end = offset + count;
        if (filling == null && written.isDone() && (count < BULK_BYTES || readSoon.getAsBoolean())) {
            await(written);
            // The JDK copies each piece through native memory of the same size, and keeps that for the thread.
            for (int at = offset; at < end; at += BUFFER_BYTES) {
                file().write(ByteBuffer.wrap(bytes, at, Math.min(BUFFER_BYTES, end - at)), length + at - offset);
            }
            length += count;
            return;
        }
        for (int at = offset; at < end; ) {
            ByteBuffer buffer = filling == null ? startFilling() : filling;
            int part = Math.min(end - at, buffer.remaining());
            buffer.put(bytes, at, part);
            at += part;
            length += part;
            if (!buffer.hasRemaining()) {
                handOver();
            }
        }
    }

    /** Starts writing all that was appended. */
    public Pending flush() {
        handOver();
        CompletableFuture<Void> soFar = written;
        return () -> await(soFar);
    }

    /** Goes back to an earlier length. The caller has waited for a flush, and cut the file. */
    public void rewindTo(long fileLength) {
        length = fileLength;
    }

    /** Writes all that was appended, and closes the file. */
    public void finish() throws IOException {
        try (AppendedFile finished = file()) {
            flush().await();
        }
    }

    /** Closes the file, and drops what has not been written. Nothing reaches the file afterwards. */
    @Override
    public void close() throws IOException {
        writer.shutdown();
        if (file != null) {
            file.close();
        }
    }

    private ByteBuffer startFilling() throws IOException {
        Busy oldest = busy.peek();
        ByteBuffer buffer;
        if (oldest != null && (oldest.written().isDone() || busy.size() == BUFFERS)) {
            await(oldest.written());
            buffer = busy.remove().buffer();
        } else {
            buffer = ByteBuffer.allocateDirect(BUFFER_BYTES + BLOCK_BYTES).alignedSlice(BLOCK_BYTES);
        }
        fillingFrom = (int) (length % BLOCK_BYTES);
        filling = buffer.limit(BUFFER_BYTES).position(fillingFrom);
        return buffer;
    }

    private void handOver() {
        if (filling == null) {
            return;
        }
        ByteBuffer run = filling.flip().position(fillingFrom);
        filling = null;
        AppendedFile target = file();
        long position = length - run.remaining();
        boolean cache = readSoon.getAsBoolean();
        written = written.thenRunAsync(
                () -> {
                    try {
                        if (cache) {
                            target.write(run, position);
                        } else {
                            target.writePastCache(run, position);
                        }
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                writer);
        busy.add(new Busy(run, written));
    }

    private AppendedFile file() {
        return Objects.requireNonNull(file, "no file has begun");
    }

    // As unbounded as a write to the file itself would be.
    private static void await(CompletableFuture<Void> write) throws IOException {
        try {
            write.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("a write was interrupted");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof UncheckedIOException fault ? fault.getCause() : new IOException(e.getCause());
        }
    }
}
