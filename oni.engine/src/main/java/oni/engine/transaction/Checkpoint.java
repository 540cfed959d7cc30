package oni.engine.transaction;

import org.jspecify.annotations.Nullable;

/**
 * Where capture resumes.
 *
 * @param restart the start of the oldest open transaction, else a place at the last commit. A BEGIN is kept whole,
 *     since a server may resume after the given position rather than at it.
 * @param last the highest commit that was processed, or null before the first
 */
public record Checkpoint(Begin restart, @Nullable Fingerprint last) {
    /**
     * A commit that must be met again on every connect: after a failover or restore, LSNs are used again.
     *
     * @param beginLsn where its transaction starts
     * @param mayBeAbsent a table has left the session since, so the server might no longer send this commit
     */
    public record Fingerprint(long lsn, int txid, long time, long beginLsn, boolean mayBeAbsent) {}

    public static Checkpoint at(long lsn) {
        return new Checkpoint(Begin.unseen(lsn, 0), null);
    }

    /** Returns the checkpoint just after a commit, given the oldest transaction that is still open. */
    public static Checkpoint after(Header committed, @Nullable Begin oldestOpen) {
        Begin begin = committed.begin();
        return new Checkpoint(
                oldestOpen == null ? Begin.unseen(committed.commitLsn(), 0) : oldestOpen,
                new Fingerprint(committed.commitLsn(), begin.txid(), committed.commitTime(), begin.lsn(), false));
    }

    public long lastCommitLsn() {
        return last == null ? 0 : last.lsn();
    }

    /** Returns where a session starts: at the restart position, or else early enough to send the last commit whole. */
    public Begin resumeAt(boolean fromLastBegin) {
        if (last != null && fromLastBegin && last.beginLsn() < restart.lsn()) {
            return Begin.unseen(last.beginLsn(), 0);
        }
        // With its table gone, a transaction's end might never come, so it must not count as open.
        return mayLackLastCommit() ? Begin.unseen(restart.lsn(), 0) : restart;
    }

    /** Returns the checkpoint once only that transaction and later ones are open. It never passes the last commit. */
    public Checkpoint givenOpen(@Nullable Begin oldestOpen) {
        if (last == null) {
            return this;
        }
        Begin next = oldestOpen != null && oldestOpen.lsn() <= last.lsn() ? oldestOpen : Begin.unseen(last.lsn(), 0);
        return next.lsn() > restart.lsn() ? new Checkpoint(next, last) : this;
    }

    /** Tells whether the server might no longer send the last commit. */
    public boolean mayLackLastCommit() {
        return last != null && last.mayBeAbsent();
    }

    public Checkpoint withLastCommitAbsent(boolean mayBeAbsent) {
        return last == null
                ? this
                : new Checkpoint(
                        restart, new Fingerprint(last.lsn(), last.txid(), last.time(), last.beginLsn(), mayBeAbsent));
    }
}
