package oni.engine.capture;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import oni.api.change.Lsn;
import oni.api.log.Severity;
import oni.engine.assembler.Assembler;
import oni.engine.assembler.Intake;
import oni.engine.assembler.OpenTransaction;
import oni.engine.capture.TableState.Phase;
import oni.engine.config.TableName;
import oni.engine.io.Deadline;
import oni.engine.journal.Journal;
import oni.engine.source.CdcApi;
import oni.engine.source.CdcException;
import oni.engine.source.LogWindow;
import oni.engine.source.ReadAhead;
import oni.engine.source.Source;
import oni.engine.stream.CdcRecord;
import oni.engine.stream.Framer;
import oni.engine.stream.RecordType;
import oni.engine.stream.TableSchema;
import oni.engine.transaction.Begin;
import oni.engine.transaction.Checkpoint;
import oni.engine.transaction.Header;
import org.jspecify.annotations.Nullable;

/** One CDC session, from the checkpoint until a stop or a fault. It lives on the capture thread. */
final class Session implements Assembler.Listener {
    private final CaptureContext context;
    private final Journal journal;
    private final Source source;
    private final CdcApi cdc;
    private final ReadAhead reads;
    private final SessionTables tables;
    private final Totals totals;
    private final Commits commits;
    private final StreamTrace trace;
    private final Framer framer = new Framer();

    private final boolean active;
    private final long startLsn;
    private final Continuity continuity;
    private final RewindWatch rewinds;
    private final Assembler assembler;

    private boolean hasRead;
    private long timeoutLsn;
    private long busyAtNanos = System.nanoTime();
    private @Nullable Deadline lastIdleRead;

    /**
     * Starts the session.
     *
     * @param fromLastBegin start where the last commit's transaction began, to be sure of meeting that commit
     * @param shunOldRows keep new tables out of the session until it has caught up, even at a first start
     */
    Session(Capture capture, Source source, CdcApi cdc, boolean fromLastBegin, boolean shunOldRows)
            throws SQLException {
        this.source = source;
        this.cdc = cdc;
        reads = new ReadAhead(cdc);
        context = capture.context();
        journal = context.journal();
        totals = capture.totals();
        trace = new StreamTrace(context);
        tables = new SessionTables(context, source, cdc);
        commits = new Commits(capture, source, tables.reselects());
        Set<TableName> arrivals = Set.copyOf(capture.arrivals());
        tables.reconcile(arrivals, capture.leaving());
        capture.arrivals().removeAll(arrivals);

        boolean cold = !new Roster(journal).hasAnyIn(Phase.CAPTURED);
        active = !cold || tables.hasJoining();
        LogWindow window = source.logWindow();
        totals.setWindow(window);
        long givenLsn = StartPosition.pending(journal);
        Checkpoint checkpoint = cold
                ? Checkpoint.at(givenLsn != 0 ? givenLsn : window.beforeHead())
                : Objects.requireNonNull(journal.checkpoint(), "a position is stored before any table joins");
        Begin start = checkpoint.resumeAt(fromLastBegin);
        startLsn = start.lsn();
        continuity = new Continuity(checkpoint, checkpoint.resumeAt(true).lsn() < startLsn);
        Continuity.checkExtent(context.workerId(), checkpoint, window);
        if (cold) {
            Landmark.store(journal, startLsn, source);
        }
        rewinds = new RewindWatch(context, source, checkpoint, continuity);
        rewinds.checkLogs(window);
        assembler = new Assembler(context.spill(), start, this);
        new Roster(journal).in(Phase.CAPTURED).forEach(table -> assembler.noteFloor(table.floorLsn()));
        if (cold) {
            journal.advance(checkpoint);
            journal.sync();
        }
        if (active) {
            activate(cold && !shunOldRows, givenLsn != 0);
        }
    }

    private void activate(boolean preview, boolean given) throws SQLException {
        cdc.openSession(context.config().get().threading().recordsPerRead());
        tables.start(Phase.CAPTURED);
        tables.start(Phase.HEARTBEAT);
        if (given) {
            tables.join(tables.joining(), 0);
            StartPosition.clear(journal);
        } else if (preview) {
            // Their rows are ignored until the stream has caught up, but they show exactly where "now" is.
            tables.start(Phase.JOINING);
        }
        cdc.activate(startLsn);
        if (context.config().get().logging().trace()) {
            context.log().log(
                    Severity.TRACE,
                    "SESSION",
                    "worker " + context.workerId() + " reads " + source.facts().server() + " from "
                            + Lsn.format(startLsn));
        }
    }

    /** Reads once, and returns whether anything came. */
    boolean read() throws SQLException {
        ReadAhead.Read read = reads.next();
        Deadline began = read.began();
        int count = read.count();
        boolean traced = trace.read(read.bytes(), count);
        framer.feed(read.bytes(), count);
        boolean busy = false;
        try {
            for (CdcRecord record = framer.next(); record != null; record = framer.next()) {
                if (traced) {
                    trace.record(record);
                }
                if (record.type() == RecordType.TIMEOUT) {
                    // If its number moves, the server is passing over other tables' records.
                    busy |= record.lsn() > timeoutLsn && record.lsn() > assembler.highestLsn();
                    timeoutLsn = record.lsn();
                } else {
                    busy = true;
                    assembler.accept(record);
                }
            }
        } finally {
            commits.endOfRead();
        }
        hasRead = true;
        boolean unfinished = count > 0 && framer.isInsideRecord();
        if (busy) {
            busyAtNanos = began.nanoTime();
        } else if (!unfinished) {
            lastIdleRead = began;
            continuity.checkIdle(idleTime(), reachedLsn());
        }
        rewinds.afterRead(this, busy);
        long behind = busy && commits.lastTime() > 0 ? System.currentTimeMillis() / 1000 - commits.lastTime() : 0;
        totals.publish(count, assembler, Duration.ofSeconds(Math.max(0, behind)));
        return busy || unfinished;
    }

    @Override
    public Intake describe(TableSchema schema, CdcRecord record) {
        return tables.describe(schema, record, commits.lastTime());
    }

    @Override
    public void commit(Header header, OpenTransaction transaction, @Nullable Begin oldestOpen) {
        try {
            boolean isNew = continuity.isNew(header);
            rewinds.check(header);
            if (isNew) {
                commits.accept(header, transaction, oldestOpen);
            }
        } catch (SQLException e) {
            throw new EndOfSession(e);
        }
    }

    @Override
    public void error(CdcRecord record) {
        throw new EndOfSession(new CdcException("reading the stream", record.errorCode()));
    }

    /** Lets the rows of these tables count from that LSN. */
    void join(List<TableName> names, long floorLsn) throws SQLException {
        Landmark.store(journal, floorLsn, source);
        tables.join(names, floorLsn);
        assembler.noteFloor(floorLsn);
        rewinds.seekProof();
    }

    void release(TableName name) throws SQLException {
        tables.release(name);
        rewinds.seekProof();
    }

    /** Moves the restart position past transactions that have rolled back since the last commit, and returns it. */
    long settleRestartLsn() {
        Checkpoint now = Objects.requireNonNull(journal.checkpoint());
        Checkpoint settled = assembler.highestLsn() >= now.lastCommitLsn() ? now.givenOpen(oldestOpen()) : now;
        if (!settled.equals(now)) {
            journal.advance(settled);
        }
        return settled.restart().lsn();
    }

    /** Returns the transactions that are open, unless they may only be a replay of committed ones. */
    List<OpenTransaction> openTransactions() {
        Checkpoint now = Objects.requireNonNull(journal.checkpoint());
        return assembler.highestLsn() >= now.lastCommitLsn() ? List.copyOf(assembler.openTransactions()) : List.of();
    }

    CaptureContext context() {
        return context;
    }

    Source source() {
        return source;
    }

    SessionTables tables() {
        return tables;
    }

    @Nullable
    Heartbeat heartbeat() {
        return active ? tables.heartbeat() : null;
    }

    /** Returns false if there is no table to capture, so that there is no stream. */
    boolean isActive() {
        return active;
    }

    /** Tells whether the stream is known to go on from where the journal ends. */
    boolean isContinuous() {
        return !active || (hasRead && continuity.isMet());
    }

    long startLsn() {
        return startLsn;
    }

    long lastCommitTime() {
        return commits.lastTime();
    }

    /** Returns the highest position that the stream is known to have got to. */
    long reachedLsn() {
        return Math.max(startLsn, assembler.highestLsn());
    }

    @Nullable
    Begin oldestOpen() {
        return assembler.oldestOpen();
    }

    /** Tells whether a read that began at or after that moment found nothing. */
    boolean wasIdleSince(Deadline moment) {
        return lastIdleRead != null && lastIdleRead.nanoTime() - moment.nanoTime() >= 0;
    }

    Duration idleTime() {
        return Duration.ofNanos(System.nanoTime() - busyAtNanos);
    }

    /** Drops the open transactions. */
    void discard() {
        reads.close();
        trace.close();
        assembler.close();
    }
}
