package oni.engine.delivery;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import oni.api.change.Position;
import oni.api.sink.Sink;
import oni.api.sink.SinkException;
import oni.engine.journal.Cursor;
import oni.engine.journal.Mark;
import oni.engine.journal.StoredEntry;
import org.jspecify.annotations.Nullable;

/** Feeds one open sink. While one batch is being flushed, the next is written. */
final class Pump {
    private static final long BATCH_BYTES = 8 << 20;
    private static final Duration BATCH_TIME = Duration.ofMillis(250);
    private static final long SMALL_ENTRY_BYTES = 4096;
    private static final long IDLE_NANOS = Duration.ofSeconds(1).toNanos();

    /** Told of each step forwards. */
    interface Observer {
        /** Takes the stamp of the oldest entry that is written but not acknowledged, or 0. */
        void moved(long oldestStamp, boolean acknowledged);
    }

    private record Flush(
            CompletableFuture<?> result,
            Mark through,
            @Nullable Position last) {}

    private final Sink sink;
    private final Cursor cursor;
    private final Progress progress;
    private final Suspects suspects;
    private final Observer observer;

    private final long mostBytes;
    private final long mostNanos;
    private @Nullable Flush flush;
    private @Nullable Position lastInBatch;
    private long sequence;
    private long offset;
    private long batchEntries;
    private long batchOffset;
    private long batchNanos;
    private long batchStamp;

    Pump(Sink sink, Cursor cursor, Progress progress, Suspects suspects, Observer observer) {
        this.sink = sink;
        this.cursor = cursor;
        this.progress = progress;
        this.suspects = suspects;
        this.observer = observer;
        Optional<Duration> interval = sink.backlogFlushInterval();
        mostBytes = interval.isPresent() ? Long.MAX_VALUE : BATCH_BYTES;
        mostNanos = interval.orElse(BATCH_TIME).toNanos();
        sequence = progress.delivered().sequence();
        offset = progress.delivered().offset();
    }

    /** Returns the sequence number of the last entry that the sink was given, in whole or in part. */
    long lastSequence() {
        return sequence;
    }

    /** Delivers while the condition holds, and then flushes what it has written. */
    void run(BooleanSupplier wanted) throws SinkException, IOException {
        while (wanted.getAsBoolean()) {
            if (flush != null && flush.result().isDone()) {
                awaitFlush();
            }
            StoredEntry entry = cursor.next();
            if (entry != null) {
                long start = offset;
                write(entry);
                if (isBatchFull(offset - start)) {
                    startFlush();
                }
            } else if (batchEntries > 0 && flush == null) {
                startFlush();
            } else {
                LockSupport.parkNanos(IDLE_NANOS);
            }
        }
        if (batchEntries > 0) {
            startFlush();
        }
        awaitFlush();
    }

    private void write(StoredEntry entry) throws SinkException, IOException {
        if (batchEntries++ == 0) {
            batchOffset = offset;
            batchNanos = System.nanoTime();
            batchStamp = entry.stampMicros();
            if (flush == null) {
                observer.moved(batchStamp, false);
            }
        }
        sequence = entry.position().sequence();
        if (entry.isFor(progress.name())) {
            sink.write(entry);
            lastInBatch = entry.position();
        }
        offset = cursor.finishEntry();
        if (sink instanceof CallbackSink) {
            progress.acknowledge(new Mark(sequence, offset), lastInBatch);
        }
    }

    private boolean isBatchFull(long lastEntryBytes) {
        boolean worthAskingTheClock = batchEntries % 16 == 1 || lastEntryBytes > SMALL_ENTRY_BYTES;
        return offset - batchOffset >= mostBytes
                || batchEntries >= suspects.batchLimit(sequence)
                || (worthAskingTheClock && System.nanoTime() - batchNanos >= mostNanos);
    }

    private void startFlush() throws SinkException {
        awaitFlush();
        CompletableFuture<Boolean> result = new CompletableFuture<>();
        if (lastInBatch == null) {
            result.complete(true);
        } else {
            Thread pump = Thread.currentThread();
            sink.flush().whenComplete((ignored, failure) -> {
                if (failure == null) {
                    result.complete(true);
                } else {
                    result.completeExceptionally(failure);
                }
                LockSupport.unpark(pump);
            });
        }
        flush = new Flush(result, new Mark(sequence, offset), lastInBatch);
        lastInBatch = null;
        batchEntries = 0;
        // A fault must point at one batch while we are looking for the entry to blame.
        if (suspects.covers(sequence)) {
            awaitFlush();
        }
    }

    private void awaitFlush() throws SinkException {
        Flush pending = flush;
        if (pending == null) {
            return;
        }
        while (!pending.result().isDone()) {
            if (Thread.currentThread().isInterrupted()) {
                throw SinkException.passing("a flush did not finish in time", null);
            }
            LockSupport.parkNanos(IDLE_NANOS);
        }
        try {
            pending.result().join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof SinkException fault) {
                throw fault;
            }
            throw SinkException.permanent("The sink failed with " + e.getCause(), e.getCause());
        }
        flush = null;
        progress.acknowledge(pending.through(), pending.last());
        observer.moved(batchEntries > 0 ? batchStamp : 0, true);
    }
}
