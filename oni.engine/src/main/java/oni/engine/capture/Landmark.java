package oni.engine.capture;

import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import oni.engine.journal.Journal;
import oni.engine.source.Source;
import oni.engine.transaction.Checkpoint;
import oni.engine.transaction.Checkpoint.Fingerprint;

/**
 * A place in the log that the targets depend on, although no commit that is sure to come again lies at or beyond it.
 *
 * @param time all that lies before the LSN had been written by then, in Unix seconds of the server's clock
 */
record Landmark(long lsn, long time) {
    private static final String KEY = "landmark";
    // A server reads its clock about once a second, and two servers' clocks differ a little.
    private static final long CLOCK_SLACK_SECONDS = 2;

    /** Notes a place that the log has reached, from which rows are about to count. */
    static void store(Journal journal, long lsn, Source source) throws SQLException {
        journal.put(KEY, Map.of("lsn", Long.toString(lsn), "time", Long.toString(source.now())));
    }

    /** Returns none if the last commit vouches for all that the targets have. */
    static Optional<Landmark> beyondProof(Journal journal, Checkpoint checkpoint) {
        Map<String, String> note = journal.note(KEY);
        long lsn = Long.parseLong(note.getOrDefault("lsn", "0"));
        if (lsn > checkpoint.lastCommitLsn()) {
            return Optional.of(new Landmark(lsn, Long.parseLong(note.getOrDefault("time", ""))));
        }
        return Optional.ofNullable(checkpoint.last())
                .filter(Fingerprint::mayBeAbsent)
                .map(last -> new Landmark(last.lsn(), last.time()));
    }

    /** Tells whether something before the landmark that bears this time belongs to another history. */
    boolean isContradictedBy(long writtenAt) {
        return writtenAt > time + CLOCK_SLACK_SECONDS;
    }
}
