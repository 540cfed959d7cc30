package oni.engine.capture;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import oni.api.change.Lsn;
import oni.api.config.ConfigException;
import oni.api.engine.OniException;
import oni.api.engine.Status.CaptureState;
import oni.api.log.Log;
import oni.engine.config.TableName;
import oni.engine.io.Deadline;
import oni.engine.source.LogWindow;
import org.jspecify.annotations.Nullable;

/** Drives a session: reads, and between reads lets tables join, does chores and watches the log. */
final class SessionLoop {
    // The pause after an empty read grows with the time since the last record, which keeps both latency and CPU low.
    private static final long SHORTEST_PAUSE_NANOS = Duration.ofMillis(1).toNanos();
    private static final long LONGEST_PAUSE_NANOS = Duration.ofMillis(50).toNanos();
    private static final int PAUSE_DIVISOR = 8;

    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(5);
    private static final Duration WARNING_INTERVAL = Duration.ofMinutes(5);
    private static final double LOW_HEADROOM = 0.25;

    private record Join(List<TableName> tables, Barrier barrier) {}

    private final Capture capture;
    private final Session session;
    private final Log log;
    private @Nullable Join join;
    private Deadline nextWatch = Deadline.in(WATCH_INTERVAL);
    private Deadline nextHeadroomWarning = Deadline.now();

    SessionLoop(Capture capture, Session session) {
        this.capture = capture;
        this.session = session;
        log = capture.context().log();
    }

    /** Returns when a stop or a new session is wanted. */
    void run() throws SQLException {
        while (!capture.wantsNewSession()
                && (session.isActive() || capture.arrivals().isEmpty())) {
            String holdBack =
                    session.isContinuous() ? capture.context().holdBack().get() : "";
            boolean busy = session.isActive() && holdBack.isEmpty() && session.read();
            if (session.isContinuous()) {
                capture.report(holdBack.isEmpty() ? CaptureState.CAPTURING : CaptureState.SUSPENDED, holdBack);
                capture.context().snapshots().readFrom(session.source().endpoint());
                letTablesJoin();
                doChores();
            }
            watch();
            if (!busy) {
                long pause = session.idleTime().toNanos() / PAUSE_DIVISOR;
                LockSupport.parkNanos(Math.max(SHORTEST_PAUSE_NANOS, Math.min(LONGEST_PAUSE_NANOS, pause)));
            }
        }
    }

    private void letTablesJoin() throws SQLException {
        SessionTables tables = session.tables();
        if (session.isActive() && !capture.arrivals().isEmpty()) {
            Set<TableName> arrivals = Set.copyOf(capture.arrivals());
            tables.enlist(arrivals);
            capture.arrivals().removeAll(arrivals);
        }
        if (join == null && tables.hasJoining()) {
            join = new Join(tables.joining(), Barrier.rough(session));
        }
        // A table enters the session only once the stream is past its ALTER. Servers may differ on where it then
        // starts, so its rows count only from a second barrier.
        if (join != null && join.barrier().isPassed(session) && tables.startAll(join.tables())) {
            join = new Join(join.tables(), Barrier.rough(session));
        }
        if (join != null && join.barrier().isPassed(session)) {
            long floor =
                    Math.max(session.reachedLsn() + 1, join.barrier().window().beforeHead());
            session.join(join.tables(), floor);
            int open = session.openTransactions().size();
            if (open > 0) {
                log.warn(
                        "TX-NO-BEGIN",
                        open + " transactions were open as capture of "
                                + join.tables().size()
                                + " tables began. What they had written to those tables is not captured.");
            }
            join = null;
        }
        if (!tables.hasJoining()) {
            capture.reportReady();
        }
    }

    private void doChores() throws SQLException {
        for (Chore chore : capture.chores()) {
            try {
                if (!chore.done.isDone() && chore.step(session)) {
                    chore.done.complete(true);
                }
            } catch (OniException | ConfigException refused) {
                chore.done.completeExceptionally(refused);
            }
        }
    }

    private void watch() throws SQLException {
        Heartbeat heartbeat = session.heartbeat();
        if (heartbeat != null) {
            heartbeat.beatIfDue();
        }
        if (nextWatch.hasPassed()) {
            nextWatch = Deadline.in(WATCH_INTERVAL);
            LogWindow window = session.source().logWindow();
            capture.totals().setWindow(window);
            capture.totals().setNewestTableId(session.source().newestTableId());
            long restartLsn = session.settleRestartLsn();
            double headroom = window.headroom(restartLsn);
            if (session.isActive() && headroom < LOW_HEADROOM && nextHeadroomWarning.hasPassed()) {
                nextHeadroomWarning = Deadline.in(WARNING_INTERVAL);
                log.warn(
                        "LSN",
                        String.format(
                                Locale.ROOT,
                                "Only %.0f%% of the log space is left before the server overwrites the restart"
                                        + " position %s. End long transactions, add logs, or on a quiet database set"
                                        + " source.heartbeat_table.",
                                100 * headroom,
                                Lsn.format(restartLsn)));
            }
        }
    }
}
