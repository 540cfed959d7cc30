package oni.engine.capture;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import oni.api.change.Lsn;
import oni.engine.capture.TableState.Phase;
import oni.engine.journal.Journal;
import oni.engine.source.LogWindow;
import oni.engine.source.Source;
import oni.engine.transaction.Checkpoint;
import oni.engine.transaction.Header;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the rewinds that {@link Continuity} cannot see: those beyond the last commit, or of a commit that need not
 * come again. A log rewinds only while its server is down, so it looks only after a restart or a change of server.
 */
final class RewindWatch {
    private static final String SERVER_NOTE = "server";
    private static final Duration QUIET = Duration.ofMillis(500);

    private final CaptureContext context;
    private final Journal journal;
    private final Source source;
    private final Continuity continuity;
    private final long lastCommitLsn;
    private final Map<String, String> server;
    private final @Nullable Landmark suspect;
    private boolean snapshotsInDoubt;
    private boolean concluded;
    private boolean proofWanted = true;
    private boolean tablesChanged;

    RewindWatch(CaptureContext context, Source source, Checkpoint checkpoint, Continuity continuity)
            throws SQLException {
        this.context = context;
        this.source = source;
        this.continuity = continuity;
        journal = context.journal();
        lastCommitLsn = checkpoint.lastCommitLsn();
        server = Map.of(
                "name",
                source.facts().server(),
                "boot_time",
                source.bootTime().orElse(0L).toString());
        // A table that joins later gets a gap and a snapshot of its own, so without tables nothing is at stake.
        if (journal.note(SERVER_NOTE).isEmpty() || !hasTables()) {
            journal.put(SERVER_NOTE, server);
        }
        boolean restarted = !journal.note(SERVER_NOTE).equals(server);
        snapshotsInDoubt = restarted;
        suspect = restarted ? Landmark.beyondProof(journal, checkpoint).orElse(null) : null;
        concluded = !restarted;
    }

    /** Refuses logs that end before the landmark, or that have come to it a second time. */
    void checkLogs(LogWindow window) throws SQLException {
        if (suspect == null) {
            return;
        }
        if (suspect.lsn() > window.beyondHead()) {
            throw rewound("its log ends before", suspect);
        }
        if (source.fillTimeBefore(suspect.lsn())
                .filter(suspect::isContradictedBy)
                .isPresent()) {
            throw rewound("a log was filled anew before", suspect);
        }
    }

    /** Takes each commit that {@link Continuity} has let pass, before it is journalled. */
    void check(Header commit) {
        if (suspect == null) {
            return;
        }
        if (commit.commitLsn() >= suspect.lsn()) {
            conclude();
        } else if (suspect.isContradictedBy(commit.commitTime())) {
            throw rewound("a commit was written anew before", suspect);
        }
    }

    /** Is told that a table has joined or left, which the last commit does not cover. */
    void seekProof() {
        proofWanted = true;
        tablesChanged = true;
    }

    /** It ends the session if a new one could show that the last commit still comes. */
    void afterRead(Session session, boolean busy) throws SQLException {
        if ((concluded && !proofWanted) || !session.isContinuous()) {
            return;
        }
        restartSnapshots();
        boolean quiet = !busy && session.idleTime().compareTo(QUIET) > 0;
        if (suspect == null || quiet || session.reachedLsn() > suspect.lsn()) {
            conclude();
        }
        if (concluded && proofWanted) {
            proofWanted = !prove(session, quiet);
        }
    }

    /** Tries to get a last commit that vouches for everything, and returns false to be asked again. */
    private boolean prove(Session session, boolean quiet) throws SQLException {
        Checkpoint now = Objects.requireNonNull(journal.checkpoint());
        Heartbeat heartbeat = session.heartbeat();
        if (Landmark.beyondProof(journal, now).isEmpty()) {
            return true;
        }
        if (heartbeat != null) {
            heartbeat.beat();
            return true;
        }
        // What one session shows holds for the next only if both start at the same place.
        if (!now.mayLackLastCommit() || now.restart().lsn() != now.lastCommitLsn()) {
            return true;
        }
        if (tablesChanged) {
            boolean cheap =
                    quiet && session.oldestOpen() == null && !session.tables().hasJoining();
            if (cheap && hasTables()) {
                throw new EndOfSession(EndOfSession.Reason.REQUESTED);
            }
            return cheap;
        }
        if (continuity.hasSeenLastCommit() && session.startLsn() == now.lastCommitLsn()) {
            journal.advance(now.withLastCommitAbsent(false));
            journal.sync();
            return true;
        }
        return quiet;
    }

    private void restartSnapshots() {
        if (snapshotsInDoubt) {
            snapshotsInDoubt = false;
            context.snapshots().sourceRestarted();
        }
    }

    private void conclude() {
        if (concluded) {
            return;
        }
        concluded = true;
        restartSnapshots();
        if (suspect != null && !(suspect.lsn() == lastCommitLsn && continuity.hasSeenLastCommit())) {
            context.log()
                    .warn(
                            "REWIND",
                            "The source has restarted or failed over, and no commit shows that its log is"
                                    + " still the same up to " + Lsn.format(suspect.lsn())
                                    + ". If it has lost transactions, run:"
                                    + " oni_ripper snapshot. Set source.heartbeat_table to have this checked.");
        }
        journal.put(SERVER_NOTE, server);
    }

    private boolean hasTables() {
        return new Roster(journal).hasAnyIn(Phase.CAPTURED);
    }

    private static Continuity.RewoundException rewound(String finding, Landmark landmark) {
        return Continuity.rewound(finding + " " + Lsn.format(landmark.lsn()) + ", which capture had reached");
    }
}
