package oni.engine.daemon;

import java.time.Duration;
import java.util.Optional;

/** What a comparison needs of the engine that delivers. Each method fails with an {@code OniException}. */
public interface Replication {
    /**
     * Returns once one sink holds all that the source had committed before the call, snapshots included. It fails at
     * once if the sink is paused, halted or detached.
     *
     * @param patience how long to wait while nothing moves
     */
    void catchUp(String sink, Duration patience);

    /**
     * Starts a snapshot, and returns once that is on record.
     *
     * @param table empty for all tables
     * @param sink empty for all sinks
     */
    void snapshot(Optional<String> table, Optional<String> sink);
}
