package oni.engine.worker;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import oni.api.engine.Status;
import oni.api.engine.Status.CaptureState;
import oni.api.log.Log;
import oni.api.sink.SinkContext;
import oni.engine.assembler.SpillArea;
import oni.engine.capture.Capture;
import oni.engine.capture.CaptureContext;
import oni.engine.capture.Roster;
import oni.engine.capture.Totals;
import oni.engine.config.EngineConfig;
import oni.engine.delivery.Delivery;
import oni.engine.delivery.DeliveryContext;
import oni.engine.io.Deadline;
import oni.engine.journal.Journal;
import oni.engine.snapshot.RowBudget;
import oni.engine.snapshot.SnapshotContext;
import oni.engine.snapshot.Snapshots;
import oni.engine.source.LogWindow;
import oni.engine.transaction.Checkpoint;

/** One whole pipeline: a capture, its journal, and a delivery for each sink. */
public final class Worker {
    private static final long DISK_RESERVE_BYTES = 16 << 20;
    private static final Duration REMINDER = Duration.ofMinutes(1);
    private static final String LOCKSTEP = "waiting for the sinks, since memory_max_bytes is 0";
    private static final String FULL = "The journal is full, so capture is paused while the source's logs fill. Nothing"
            + " is dropped. Bring the slowest sink back, detach it, or raise buffering.disk_max_bytes and reload.";
    private static final String DISK_FULL = "The journal's disk is full, so capture is paused while the source's logs"
            + " fill. Nothing is dropped. Free space on it, or bring the slowest sink back.";

    private final int id;
    private final Journal journal;
    private final Roster roster;
    private final Capture capture;
    private final Snapshots snapshots;
    private final Surroundings surroundings;
    private final Log log;
    private final Deliveries deliveries;
    private volatile boolean diskFull;
    private Deadline nextReminder = Deadline.now();

    Worker(
            int id,
            StateStore store,
            Surroundings surroundings,
            RowBudget budget,
            Consumer<RuntimeException> onCaptureFailure,
            Consumer<RuntimeException> onFailure)
            throws IOException {
        this.id = id;
        this.surroundings = surroundings;
        log = surroundings.log();
        journal = store.journals().get(id);
        roster = new Roster(journal);
        SpillArea spill = store.spillArea(id);
        snapshots = new Snapshots(new SnapshotContext(
                id,
                journal,
                spill,
                log,
                surroundings.config(),
                surroundings.newConnector(),
                budget,
                this::backlogBytes,
                this::catchUp));
        capture = new Capture(
                new CaptureContext(id, journal, spill, log, surroundings.config(), this::holdBack, snapshots),
                surroundings.newConnector(),
                onCaptureFailure);
        deliveries = new Deliveries(new DeliveryContext(
                id,
                journal,
                capture.users(),
                log,
                surroundings.config(),
                () -> new SinkContext(
                        store.server().orElseThrow(),
                        config().source().database(),
                        id,
                        log,
                        config().logging().sql()),
                this::sinkMoved,
                onFailure));
    }

    public int id() {
        return id;
    }

    public Journal journal() {
        return journal;
    }

    public Roster roster() {
        return roster;
    }

    public Capture capture() {
        return capture;
    }

    public Snapshots snapshots() {
        return snapshots;
    }

    public Collection<Delivery> deliveries() {
        return deliveries.all();
    }

    /** Starts the snapshots that sinks wait for, once capture is ready. */
    public void startAwaitedSnapshots() {
        if (capture.isReady()) {
            deliveries.startAwaitedSnapshots(snapshots);
        }
    }

    public void saveProgress() {
        deliveries.saveProgress();
    }

    Deliveries sinks() {
        return deliveries;
    }

    /**
     * Stores the sinks' progress and the checkpoint, deletes what every sink has passed, and tells if there was any.
     */
    public boolean tidy() throws IOException {
        long oldest = journal.oldestSequence();
        long passed = journal.durable().sequence();
        for (Delivery delivery : deliveries()) {
            passed = Math.min(passed, delivery.progress().delivered().sequence());
        }
        startAwaitedSnapshots();
        saveProgress();
        // The notes must not point into a deleted segment after a crash.
        journal.sync();
        EngineConfig.Buffering buffering = config().buffering();
        journal.deleteThrough(passed, diskFull ? Duration.ZERO : buffering.retain(), buffering.maxBytes());
        diskFull = journal.freeDiskBytes() < DISK_RESERVE_BYTES;
        if (isFull() && nextReminder.hasPassed()) {
            log.critical(capture.problem());
            nextReminder = Deadline.in(REMINDER);
        }
        return journal.oldestSequence() > oldest;
    }

    public boolean isFull() {
        return capture.state() == CaptureState.SUSPENDED && !capture.problem().equals(LOCKSTEP);
    }

    public Status.Worker status() {
        Totals.View totals = capture.totals().view();
        Checkpoint checkpoint = journal.durableCheckpoint();
        LogWindow window = capture.totals().window();
        Instant oldestBegin = totals.oldestBegin();
        long openSeconds = oldestBegin == null
                ? 0
                : Duration.between(oldestBegin, Instant.now()).toSeconds();
        return new Status.Worker(
                id,
                capture.state(),
                capture.problem(),
                totals.transactions(),
                totals.changes(),
                totals.discards(),
                totals.bytes(),
                capture.totals().reconnects(),
                checkpoint == null ? 0 : checkpoint.lastCommitLsn(),
                checkpoint == null ? 0 : checkpoint.restart().lsn(),
                totals.lag(),
                totals.openTransactions(),
                Duration.ofSeconds(Math.max(0, openSeconds)),
                window == null || checkpoint == null
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(window.headroom(checkpoint.restart().lsn())),
                journal.sizeOnDisk(),
                config().buffering().maxBytes());
    }

    private String holdBack() {
        if (diskFull) {
            return DISK_FULL;
        }
        long backlog = deliveries.backlogBytes();
        EngineConfig.Buffering buffering = config().buffering();
        return backlog >= buffering.maxBytes() ? FULL : backlog > 0 && buffering.lockstep() ? LOCKSTEP : "";
    }

    private long backlogBytes() {
        return deliveries.backlogBytes();
    }

    private void catchUp(Deadline deadline) {
        capture.catchUp(deadline);
    }

    private void sinkMoved() {
        if (capture.state() == CaptureState.SUSPENDED) {
            capture.wake();
        }
    }

    private EngineConfig config() {
        return surroundings.config().get();
    }
}
