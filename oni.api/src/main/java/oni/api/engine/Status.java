package oni.api.engine;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import oni.api.change.Op;

/**
 * A view of an engine at one moment. Totals count from its last start.
 *
 * @param uptime since the last start
 * @param sourceLsn the head of the source's log when it was last asked, to a page; 0 if not known
 * @param workers none before the first start
 * @param sinks one for each target of each worker
 * @param tables those that are captured or released
 * @param snapshots those that are unfinished
 */
public record Status(
        Duration uptime,
        long sourceLsn,
        List<Worker> workers,
        List<SinkStatus> sinks,
        List<TableStatus> tables,
        List<Snapshot> snapshots) {

    /** Tells whether every worker has its source, and no sink is halted. */
    public boolean isReady() {
        return !workers.isEmpty()
                && workers.stream().allMatch(worker -> worker.state().hasSource())
                && sinks.stream().noneMatch(sink -> sink.state() == SinkState.HALTED);
    }

    /** What a worker is doing. */
    public enum CaptureState {
        /** Connecting, or waiting to connect again. */
        CONNECTING,
        /** Reading the source's log. */
        CAPTURING,
        /** The journal is full, so capture waits for the sinks. */
        SUSPENDED,
        /** At a transaction that cannot be decoded, until it is skipped. */
        HALTED,
        /** The run has ended. */
        STOPPED;

        /** Tells whether the source is connected and its stream is sound. */
        public boolean hasSource() {
            return this == CAPTURING || this == SUSPENDED;
        }
    }

    /** What a sink is doing. */
    public enum SinkState {
        /** Delivering with {@code memory_max_bytes: 0}, so that capture waits for it. */
        OFF,
        /** Delivering. */
        ONLINE,
        /** The target or its bundle is away; the backlog grows. */
        BUFFERING,
        /** The target is back and the backlog is being delivered. */
        DRAINING,
        /** As BUFFERING, and the journal is full. */
        SUSPENDED,
        /** Paused by an operator; the backlog waits. */
        PAUSED,
        /** It needs an operator. */
        HALTED,
        /** Its backlog was given up, and it gets nothing until it is resumed. */
        DETACHED
    }

    /**
     * One capture session and its journal.
     *
     * @param id from 0
     * @param state what it is doing
     * @param problem why it is not capturing, or an empty string
     * @param transactions source transactions journalled
     * @param changes row changes journalled, by operation
     * @param discards rollbacks to a savepoint
     * @param bytes read from the source
     * @param reconnects times that the source was lost
     * @param lastCommitLsn the LSN of the newest commit captured, or 0
     * @param restartLsn where in the source's log a restart would begin to read
     * @param lag from the newest commit's time to its capture; zero when idle and caught up
     * @param openTransactions how many have begun and not ended
     * @param oldestOpen the age of the oldest open transaction, or zero
     * @param logHeadroom the share, 0 to 1, of the log that the server can write before it overwrites the restart point
     * @param journalBytes the size of its journal
     * @param journalMaxBytes the size at which capture waits for the sinks
     */
    public record Worker(
            int id,
            CaptureState state,
            String problem,
            long transactions,
            Map<Op, Long> changes,
            long discards,
            long bytes,
            long reconnects,
            long lastCommitLsn,
            long restartLsn,
            Duration lag,
            int openTransactions,
            Duration oldestOpen,
            OptionalDouble logHeadroom,
            long journalBytes,
            long journalMaxBytes) {}

    /**
     * One sink of one worker.
     *
     * @param name the target's name
     * @param mode the target's mode
     * @param workerId the worker, from 0
     * @param state what it is doing
     * @param problem why it is not delivering, or an empty string
     * @param delivered the sequence number of the last entry that it acknowledged
     * @param backlogEntries the entries that it has not acknowledged
     * @param backlogBytes their size in the journal
     * @param lag the age of the oldest entry that it has not acknowledged, or zero
     */
    public record SinkStatus(
            String name,
            String mode,
            int workerId,
            SinkState state,
            String problem,
            long delivered,
            long backlogEntries,
            long backlogBytes,
            Duration lag) {}

    /**
     * The unfinished snapshot of one table.
     *
     * @param owner the table's owner
     * @param name the table's name
     * @param workerId the worker, from 0
     * @param rows how many have been read
     * @param total about how many rows the table has, or -1 until its turn comes
     * @param problem what holds it up, or an empty string
     */
    public record Snapshot(String owner, String name, int workerId, long rows, long total, String problem) {}

    /**
     * One table.
     *
     * @param owner its owner in the source
     * @param name its name in the source
     * @param workerId the worker, from 0
     * @param released whether its capture is off until it is acquired
     * @param columns how many are captured
     * @param key the names of its key columns, if it has a key
     */
    public record TableStatus(
            String owner, String name, int workerId, boolean released, int columns, List<String> key) {}
}
