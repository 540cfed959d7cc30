package oni.api.engine;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import oni.api.config.Config;
import oni.api.sink.Finding;
import oni.api.verify.Verdict;
import oni.api.verify.VerifyListener;
import oni.api.verify.VerifyOptions;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Captures one database and delivers to its targets. Any thread may call it. A command that cannot be carried out
 * throws an {@link OniException}, and a wrong configuration a {@link oni.api.config.ConfigException}.
 */
@ProviderType
public interface Engine extends AutoCloseable {
    /** Sets the handler, which is a target named {@code callback}. Call it before the first start. */
    void onTransaction(TransactionHandler handler);

    /** Starts from the saved state. */
    default Run start() {
        return start(StartOptions.RESUME);
    }

    /** Opens the journal and returns; capture connects in the background. A stopped engine may be started again. */
    Run start(StartOptions options);

    /** Stops capture and delivery and ends all their threads, within ten seconds. It is safe to repeat. */
    void stop();

    /** Applies log settings, targets and tables. A configuration that cannot be applied changes nothing. */
    void reload(Config config);

    /** Returns the present state and totals, without asking the source. */
    Status status();

    /** Returns what stopped the engine, if something has since it last started. */
    Optional<RuntimeException> lastError();

    /** Returns once every sink holds all that the source had committed before the call, snapshots included. */
    void awaitDelivered(Duration timeout);

    /**
     * Captures a table's changes up to now, then ends its capture and full row logging so that it can be altered. This
     * outlasts a restart, and also works on a stopped engine.
     *
     * @param table {@code name} or {@code owner.name}
     */
    void release(String table, Duration timeout);

    /** Acquires a table, and mends its gap. */
    default void acquire(String table, Duration timeout) {
        acquire(table, true, timeout);
    }

    /**
     * Reads the layout of a released or new table, and captures it from now on.
     *
     * @param resync also start a snapshot of it, which mends what was written while it was released
     */
    void acquire(String table, boolean resync, Duration timeout);

    /**
     * Starts a snapshot, and returns once that is on record; {@link #status()} shows it until it is complete. A
     * snapshot of all tables to a sink that is halted or detached takes the place of that sink's backlog.
     *
     * @param table empty for all tables
     * @param sink empty for all sinks
     */
    void snapshot(Optional<String> table, Optional<String> sink);

    /** Stops delivery to a sink; its backlog waits. This outlasts a restart. */
    void pause(String sink);

    /**
     * Delivers to a paused sink again, or retries a halted one.
     *
     * @param adopt carry on even if the target holds a position that does not fit the journal
     */
    void resume(String sink, boolean adopt);

    /**
     * Saves a transaction to a file, then goes on without it.
     *
     * @param sink a halted sink, or {@code source} for a transaction that capture could not decode
     * @return the files written, one for each worker that was held up
     */
    List<Path> skip(String sink);

    /** Gives up the backlog of a sink, which stays off until it is resumed, and then starts at the newest entry. */
    void detach(String sink);

    /** Checks the source, the tables and the targets, and changes nothing. The engine need not be started. */
    List<Finding> preflight();

    /**
     * Returns the SQL that creates the captured tables in a target. The engine need not be started.
     *
     * @param sink may be empty if only one target takes SQL
     * @param finish return instead what a cutover needs: indexes, foreign keys, defaults and serial restarts
     */
    String ddl(Optional<String> sink, boolean finish);

    /**
     * Compares targets with the source, row by row, and returns the last verdict on each table of each. It blocks no
     * writer and no sink. An engine that is not started compares the targets as they stand, and cannot repair them.
     */
    List<Verdict> verify(VerifyOptions options, VerifyListener listener);

    /** Switches off full row logging where this engine switched it on, and returns those tables. Stop it first. */
    List<String> teardown();

    /** As {@link #stop()}. */
    @Override
    void close();

    /**
     * One run, from a start to the next stop.
     *
     * @param ready completes once every later commit is sure to be captured; fails if the run ends before that
     * @param ended completes when the run has stopped, or fails with the error that stopped it
     */
    record Run(CompletableFuture<Void> ready, CompletableFuture<Void> ended) {}
}
