package oni.api.sink;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import oni.api.change.JournalEntry;
import oni.api.change.Transaction;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * An open connection to a target. One thread calls it: {@link #held()} once, then any number of writes and flushes,
 * then {@link #close()}.
 *
 * <p>After any failure the engine closes the sink, opens another and resumes after what that one holds, so a sink never
 * retries or rolls back by itself. An unchecked exception counts as a permanent fault. The engine interrupts the thread
 * if it must stop while a call hangs.
 */
@ConsumerType
public interface Sink extends AutoCloseable {
    /** Reports what the target holds. For exactly-once delivery, store the position atomically with the data. */
    default Held held() throws SinkException {
        return new Held.Untracked();
    }

    /** Takes the next entry. It may be of any size, so stream its changes and keep none of its views. */
    void write(JournalEntry entry) throws SinkException;

    /**
     * Makes durable the entries written since the last flush; there is at least one. The engine flushes when it has
     * nothing more to write, and after a few megabytes or its {@link #backlogFlushInterval()}.
     *
     * <p>The stage may complete later, on any thread, or fail with a {@link SinkException}. Meanwhile the engine goes
     * on writing, but it calls this method again only after the stage has completed.
     */
    CompletionStage<?> flush() throws SinkException;

    /**
     * Returns how often to flush while a backlog is written, in place of every few megabytes. It suits a sink whose
     * flush is slow, and whose memory does not grow until then.
     */
    default Optional<Duration> backlogFlushInterval() {
        return Optional.empty();
    }

    /**
     * Takes a transaction that was still open when capture stopped, for information only: it may yet roll back, and if
     * it commits it is delivered whole after the restart.
     */
    default void writeIncomplete(Transaction transaction) throws SinkException {}

    /** Frees everything, and drops what was written but not flushed. No flush may take effect after this returns. */
    @Override
    void close();
}
