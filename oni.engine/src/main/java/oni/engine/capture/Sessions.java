package oni.engine.capture;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import oni.api.config.ConfigException;
import oni.api.engine.OniException;
import oni.api.engine.Status.CaptureState;
import oni.engine.assembler.OpenTransaction;
import oni.engine.io.Deadline;
import oni.engine.io.Threads;
import oni.engine.source.Backoff;
import oni.engine.source.CdcApi;
import oni.engine.source.CdcException;
import oni.engine.source.Connector;
import oni.engine.source.Faults;
import oni.engine.source.Source;
import oni.engine.stream.DamagedStreamException;
import oni.engine.transaction.Checkpoint;
import org.jspecify.annotations.Nullable;

/** Runs one session after another on the capture thread, and decides after each whether another can help. */
final class Sessions {
    private static final int MAX_FAULTS_IN_ONE_PLACE = 5;
    private static final Duration HEALTHY_AFTER = Duration.ofSeconds(30);

    /** Tells when a session that began after the ticket was drawn has started, or failed to. */
    interface Ticket {
        boolean isServed();
    }

    private final Capture capture;
    private final CaptureContext context;
    private final Connector connector;
    private final Backoff backoff;
    private final AtomicLong attempts = new AtomicLong();
    private volatile long settledAttempt;

    private @Nullable Session session;
    private boolean fromLastBegin;
    private boolean shunOldRows;
    private boolean lost;
    private long faultLsn;
    private int faults;
    private int serversBehind;

    Sessions(Capture capture, Connector connector) {
        this.capture = capture;
        this.connector = connector;
        context = capture.context();
        backoff = new Backoff(context.log());
    }

    Ticket ticket() {
        long before = attempts.get();
        return () -> settledAttempt > before;
    }

    void runUntilStopped() {
        while (!capture.isStopping()) {
            try {
                runOneAndRecover();
            } catch (Continuity.RewoundException rewound) {
                // In a server group, this may only be a secondary that lags.
                if (++serversBehind >= connector.serverCount()) {
                    throw rewound;
                }
                fromLastBegin = false;
                connector.tryAnotherServer();
            }
        }
    }

    private void runOneAndRecover() {
        discard();
        Deadline healthy = Deadline.in(HEALTHY_AFTER);
        try {
            runOne();
        } catch (SQLException e) {
            recover(e, healthy.hasPassed());
        } catch (EndOfSession end) {
            switch (end.reason()) {
                case SOURCE_FAILED ->
                    recover((SQLException) Objects.requireNonNull(end.getCause()), healthy.hasPassed());
                case COMMIT_NOT_MET -> lookFurtherBack();
                case REQUESTED -> {}
            }
        }
    }

    List<OpenTransaction> leftOpen() {
        return session == null ? List.of() : session.openTransactions();
    }

    void discard() {
        if (session != null) {
            session.discard();
            session = null;
        }
    }

    /** Makes whatever ended capture fit to show. */
    static RuntimeException explain(Throwable failure) {
        if (failure instanceof DamagedStreamException) {
            return new OniException(
                    failure.getMessage() + " Start again to read from the checkpoint. If it comes back,"
                            + " save the stream with -X --raw-dump FILE and look in the server's message log.",
                    failure);
        }
        if (failure instanceof OniException || failure instanceof ConfigException) {
            return (RuntimeException) failure;
        }
        String remedy = failure instanceof OutOfMemoryError
                ? "Raise -Xmx in JAVA_OPTS."
                : "That is a fault in Oni Ripper. Start again: capture resumes where it stood.";
        StackTraceElement[] stack = failure.getStackTrace();
        return new OniException(
                "Capture failed with " + failure + (stack.length > 0 ? " at " + stack[0] : "") + ". " + remedy,
                failure);
    }

    private void runOne() throws SQLException {
        long attempt = attempts.incrementAndGet();
        capture.sessionBegins();
        Source source = null;
        CdcApi cdc = null;
        boolean answering = true;
        try {
            source = connector.connect();
            cdc = source.openCdc();
            Session started = new Session(capture, source, cdc, fromLastBegin, shunOldRows);
            session = started;
            settledAttempt = attempt;
            if (lost) {
                context.log().info("SOURCE", "Connected again; resuming from the checkpoint");
                lost = false;
            }
            new SessionLoop(capture, started).run();
        } catch (SQLException | EndOfSession e) {
            answering = e instanceof CdcException || (e instanceof EndOfSession && e.getCause() == null);
            throw e;
        } finally {
            settledAttempt = attempt;
            if (session != null && session.isContinuous()) {
                fromLastBegin = false;
                serversBehind = 0;
            }
            disconnect(source, cdc, answering);
        }
    }

    private static void disconnect(@Nullable Source source, @Nullable CdcApi cdc, boolean answering) {
        boolean politely = answering;
        if (cdc != null) {
            try {
                if (politely) {
                    cdc.closeSession();
                    cdc.close();
                }
            } catch (SQLException e) {
                politely = false;
            }
            cdc.abort();
        }
        if (source != null) {
            if (politely) {
                source.close();
            }
            source.sql().abort();
        }
    }

    private void recover(SQLException fault, boolean wasHealthy) {
        boolean hadStream = session != null && session.isContinuous();
        discard();
        if (capture.isStopping()) {
            return;
        }
        Checkpoint checkpoint = context.journal().checkpoint();
        long lsn = checkpoint == null ? 0 : checkpoint.lastCommitLsn();
        if (wasHealthy || lsn != faultLsn) {
            faultLsn = lsn;
            faults = 0;
            backoff.succeeded();
        }
        if (fault instanceof CdcException cdcFault) {
            if (cdcFault.isLogLost() && checkpoint != null) {
                throw fromLastBegin
                        ? notMet(checkpoint)
                        : new LogLostException(
                                context.workerId(), checkpoint.restart().lsn());
            }
            if (cdcFault.mayBeOldLayout() && checkpoint != null && avoidOldRows(checkpoint)) {
                return;
            }
        }
        // A server that is away or busy is waited for without end. One that answers with the same refusal is not.
        boolean refusal = fault instanceof CdcException || (hadStream && !Faults.isOutage(fault));
        if (refusal && ++faults >= MAX_FAULTS_IN_ONE_PLACE) {
            throw Faults.persistent(fault);
        }
        capture.report(CaptureState.CONNECTING, Faults.describe(fault));
        if (hadStream) {
            capture.totals().sourceLost();
        } else {
            connector.tryAnotherServer();
        }
        Duration pause = backoff.failed(fault);
        lost = true;
        Threads.await(capture::wantsNewSession, pause);
    }

    /**
     * A table's first position is good only to a page, which may hold rows from before an ALTER. Has each table that
     * joined after the restart position join again, with a gap, and returns whether that changes anything.
     */
    private boolean avoidOldRows(Checkpoint checkpoint) {
        Roster roster = new Roster(context.journal());
        List<TableState> recent = roster.in(TableState.Phase.CAPTURED).stream()
                .filter(table -> table.floorLsn() > checkpoint.restart().lsn())
                .toList();
        for (TableState table : recent) {
            roster.prepareToLoseTable();
            context.snapshots().left(table.name(), false);
            context.snapshots().orderResync(table.name(), true);
            roster.put(table.in(TableState.Phase.JOINING));
        }
        boolean helps = !recent.isEmpty() || (!shunOldRows && roster.hasAnyIn(TableState.Phase.JOINING));
        shunOldRows = true;
        return helps;
    }

    /** A server may resume after the given position, or leave out a commit whose rows it did not send. */
    private void lookFurtherBack() {
        discard();
        Checkpoint checkpoint = Objects.requireNonNull(context.journal().checkpoint());
        if (fromLastBegin || checkpoint.resumeAt(true).equals(checkpoint.resumeAt(false))) {
            throw notMet(checkpoint);
        }
        fromLastBegin = true;
    }

    private static OniException notMet(Checkpoint checkpoint) {
        return Continuity.rewound(checkpoint.lastCommitLsn(), "its log does not show");
    }
}
