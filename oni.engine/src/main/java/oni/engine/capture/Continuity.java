package oni.engine.capture;

import java.time.Duration;
import oni.api.change.Lsn;
import oni.api.engine.OniException;
import oni.engine.source.LogWindow;
import oni.engine.transaction.Checkpoint;
import oni.engine.transaction.Checkpoint.Fingerprint;
import oni.engine.transaction.Header;
import org.jspecify.annotations.Nullable;

/**
 * Makes sure that a new session goes on with the same history: nothing counts until the last commit has been met again.
 * Commits up to that one are already in the journal.
 */
final class Continuity {
    private static final Duration PATIENCE_AT_THE_COMMIT = Duration.ofMillis(500);
    private static final Duration PATIENCE_NEAR = Duration.ofSeconds(5);
    private static final Duration PATIENCE_FAR = Duration.ofMinutes(10);
    private static final int NEAR_PAGES = 1024;

    private final @Nullable Fingerprint expected;
    private final boolean hasSecondChance;
    private boolean met;
    private boolean seen;

    /** Takes whether a session from further back would be tried, should this one not show the commit. */
    Continuity(Checkpoint checkpoint, boolean hasSecondChance) {
        this.hasSecondChance = hasSecondChance;
        expected = checkpoint.last();
        met = expected == null || expected.mayBeAbsent();
    }

    /** Refuses a log that does not reach from the start position to the last commit. */
    static void checkExtent(int workerId, Checkpoint checkpoint, LogWindow window) {
        long startLsn = checkpoint.restart().lsn();
        if (checkpoint.lastCommitLsn() >= window.beyondHead()) {
            throw rewound(checkpoint.lastCommitLsn(), "its log ends before");
        }
        if (startLsn >= window.beyondHead()) {
            throw new OniException("The start position " + Lsn.format(startLsn)
                    + " lies beyond the end of the log, near " + Lsn.format(window.head())
                    + ". Correct -l or source.start_lsn, or start with -R to go on from now.");
        }
        if (startLsn < window.oldest()) {
            throw new LogLostException(workerId, startLsn);
        }
    }

    /** The server's history is not the journal's. */
    static final class RewoundException extends OniException {
        private static final long serialVersionUID = 1;

        RewoundException(String message) {
            super(message);
        }
    }

    static RewoundException rewound(long commitLsn, String finding) {
        return rewound(finding + " the last captured commit, at " + Lsn.format(commitLsn));
    }

    static RewoundException rewound(String finding) {
        return new RewoundException("The source has been rewound, as by a failover or a restore, or is another server: "
                + finding + ". The targets may hold changes that it has lost. Connect to the right server, or start"
                + " with -R and reload the targets.");
    }

    /** Tells whether the last commit has really come again, rather than being excused. */
    boolean hasSeenLastCommit() {
        return seen;
    }

    boolean isMet() {
        return met;
    }

    /** Tells whether a commit comes after those in the journal. */
    boolean isNew(Header commit) {
        if (expected == null) {
            return true;
        }
        if (commit.commitLsn() > expected.lsn()) {
            if (!met) {
                throw new EndOfSession(EndOfSession.Reason.COMMIT_NOT_MET);
            }
            return true;
        }
        if (commit.commitLsn() == expected.lsn()) {
            if (commit.begin().txid() != expected.txid() || commit.commitTime() != expected.time()) {
                met = false;
                throw rewound(expected.lsn(), "it has another transaction in place of");
            }
            met = true;
            seen = true;
        }
        return false;
    }

    /**
     * Gives up on a commit that is overdue. A quiet stream may only be passing other tables' records, if it has far to
     * go.
     */
    void checkIdle(Duration idle, long reachedLsn) {
        if (!met && expected != null) {
            Duration patience = LogWindow.pagesBetween(reachedLsn, expected.lsn()) > NEAR_PAGES
                    ? PATIENCE_FAR
                    : hasSecondChance ? PATIENCE_AT_THE_COMMIT : PATIENCE_NEAR;
            if (idle.compareTo(patience) > 0) {
                throw new EndOfSession(EndOfSession.Reason.COMMIT_NOT_MET);
            }
        }
    }
}
