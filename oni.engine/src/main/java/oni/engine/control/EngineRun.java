package oni.engine.control;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import oni.api.config.ConfigException;
import oni.api.engine.Engine;
import oni.api.engine.OniException;
import oni.api.engine.StartOptions;
import oni.api.engine.Status;
import oni.api.log.Log;
import oni.engine.capture.LogLostException;
import oni.engine.command.SinkCommands;
import oni.engine.command.TableCommands;
import oni.engine.config.EngineConfig;
import oni.engine.config.TableName;
import oni.engine.io.Deadline;
import oni.engine.io.Threads;
import oni.engine.source.Backoff;
import oni.engine.source.Connector;
import oni.engine.worker.StateStore;
import oni.engine.worker.Surroundings;
import oni.engine.worker.TablePlanner;
import oni.engine.worker.Targets;
import oni.engine.worker.Worker;
import oni.engine.worker.Workers;
import org.jspecify.annotations.Nullable;

/**
 * One run of an engine, from opening its state to closing it. A supervising thread starts, tends and ends the workers.
 */
final class EngineRun {
    private static final Duration STARTING_TICK = Duration.ofMillis(5);
    // While segments go by quickly, each is deleted in time for the next to take its pages in the cache.
    private static final Duration BUSY_TICK = Duration.ofMillis(100);
    private static final Duration TICK = Duration.ofSeconds(1);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(45);

    final Workers workers;
    final TablePlanner planner;
    final TableCommands tables;
    final SinkCommands sinks;

    private final Surroundings surroundings;
    private final Log log;
    // False in a run that is opened just for one command.
    private final boolean delivering;
    private final StateStore store;
    private final Connector connector;
    private final Reports reports;
    private final Thread supervisor = Threads.create("supervisor", this::supervise);
    private final Runnable sinkBundlesChanged;
    private final CompletableFuture<Void> ready = new CompletableFuture<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

    private Set<TableName> leaving = Set.of();
    private volatile boolean planned;
    private volatile boolean stopping;
    private volatile boolean closed;

    /** Opens the state. Nothing runs yet, but sinks take orders. */
    EngineRun(Surroundings surroundings, StartOptions options, boolean delivering) {
        this.surroundings = surroundings;
        this.delivering = delivering;
        log = surroundings.log();
        EngineConfig config = surroundings.config().get();
        Targets targets = new Targets(surroundings, config.targets());
        store = StateStore.open(config, options, this::fail);
        try {
            if (delivering) {
                targets.checkComplete(store.sinkModes());
            }
            workers = new Workers(store, surroundings, targets, this::captureFailed, this::fail);
        } catch (RuntimeException e) {
            store.close();
            throw e;
        }
        connector = surroundings.newConnector();
        planner = new TablePlanner(surroundings, workers, connector);
        tables = new TableCommands(surroundings, workers, planner, connector);
        sinks = new SinkCommands(workers, log);
        reports = new Reports(surroundings, workers, planner);
        sinkBundlesChanged = workers::refreshTargets;
        if (options.adopt()) {
            workers.adopt();
        }
    }

    /** Starts capture and delivery. A delivering run must be started, since its supervisor closes it. */
    Engine.Run start() {
        supervisor.start();
        return new Engine.Run(ready.copy(), ended.copy());
    }

    /** Starts capture alone, so as to drain a table and release it. */
    void startToRelease(TableName table) {
        leaving = Set.of(table);
        workers.all().forEach(worker -> worker.capture().expectRelease(table));
        supervisor.start();
    }

    StateStore store() {
        return store;
    }

    boolean isOver() {
        return stopping || failure.get() != null;
    }

    boolean isClosed() {
        return closed;
    }

    @Nullable
    RuntimeException failure() {
        return failure.get();
    }

    Status status() {
        return reports.status();
    }

    /** Returns once the catalog has been read and capture has been started. */
    void awaitPlanned(Deadline deadline) {
        Threads.await(() -> planned || isOver(), deadline.remaining());
        RuntimeException failed = failure.get();
        if (failed != null) {
            throw failed;
        }
        if (!planned) {
            throw new OniException("The source is not connected yet. Try again when capture has started.");
        }
    }

    void stop() {
        stopping = true;
        if (!delivering && supervisor.getState() == Thread.State.NEW) {
            closed = true;
            store.close();
            return;
        }
        connector.shutDown();
        LockSupport.unpark(supervisor);
        if (!Threads.isEngineThread()) {
            // Not a join: it may be just about to start.
            Threads.await(() -> supervisor.getState() == Thread.State.TERMINATED, STOP_LIMIT);
        }
    }

    /** Ends capture. The sinks first get what is in the journal, since a new journal cannot begin over a backlog. */
    private void captureFailed(RuntimeException cause) {
        if (failure.compareAndSet(null, cause) && delivering) {
            log.critical(String.valueOf(cause.getMessage()));
        }
        LockSupport.unpark(supervisor);
    }

    private void fail(RuntimeException cause) {
        captureFailed(cause);
        stopping = true;
    }

    private void supervise() {
        ControlDirectory control = new ControlDirectory(surroundings, this);
        try {
            if (delivering) {
                workers.retireUnconfigured();
                surroundings.sinks().addListener(sinkBundlesChanged);
                workers.refreshTargets();
                control.start();
            }
            tend();
        } catch (OniException | ConfigException e) {
            captureFailed(e);
        } catch (IOException e) {
            fail(StateStore.failure(e));
        } catch (RuntimeException | Error e) {
            fail(new OniException("The engine failed with " + e + ". Start again: capture resumes where it stood.", e));
        }
        try {
            shutDown(control);
        } finally {
            closed = true;
            RuntimeException failed = failure.get();
            ready.completeExceptionally(
                    failed != null ? failed : new OniException("The engine stopped before it was ready."));
            if (failed == null) {
                ended.complete(null);
            } else {
                ended.completeExceptionally(failed);
            }
        }
    }

    private void tend() throws IOException {
        Backoff backoff = new Backoff(log);
        NewTables newTables = new NewTables(surroundings, workers, planner);
        Deadline nextAttempt = Deadline.now();
        Deadline nextTidy = Deadline.in(TICK);
        Deadline nextReport = Deadline.now();
        Deadline busyUntil = Deadline.now();
        startDelivering();
        while (!isOver()) {
            if (!planned && nextAttempt.hasPassed()) {
                try {
                    TablePlanner.Plan plan = planner.plan(surroundings.config().get(), leaving);
                    store.rememberSource(plan.server());
                    planner.start(plan);
                    planned = true;
                    startDelivering();
                } catch (SQLException e) {
                    nextAttempt = Deadline.in(stopping ? TICK : backoff.failed(e));
                }
            }
            if (!ready.isDone()
                    && workers.all().stream()
                            .allMatch(worker -> worker.capture().isReady())) {
                if (delivering) {
                    reports.ready();
                    nextTidy = Deadline.now();
                }
                ready.complete(null);
            }
            if (nextTidy.hasPassed()) {
                for (Worker worker : workers.all()) {
                    if (delivering && worker.capture().isReady()) {
                        worker.snapshots().enable();
                    }
                    if (worker.tidy()) {
                        busyUntil = Deadline.in(TICK.multipliedBy(3));
                    }
                }
                nextTidy = Deadline.in(busyUntil.hasPassed() ? TICK : BUSY_TICK);
                if (delivering && ready.isDone()) {
                    newTables.check();
                }
                if (nextReport.hasPassed()) {
                    nextReport = Deadline.in(TICK.minus(BUSY_TICK));
                    reports.tick();
                }
            }
            LockSupport.parkNanos((ready.isDone() ? nextTidy.remaining() : STARTING_TICK).toNanos());
        }
    }

    // Sinks are told the server's name, so on the very first start they wait for the first connection.
    private void startDelivering() {
        if (delivering && store.server().isPresent()) {
            workers.startDelivering();
        }
    }

    private void shutDown(ControlDirectory control) {
        Shutdown shutdown = new Shutdown(workers);
        shutdown.requestStop();
        if (failure.get() instanceof LogLostException lost && delivering) {
            LogLossAlert.run(surroundings.config().get(), lost, log);
        }
        shutdown.drainUntil(() -> stopping);
        stopping = true;
        connector.shutDown();
        shutdown.stopCapture();
        if (failure.get() == null) {
            shutdown.drain(surroundings.config().get().buffering().onShutdown());
        }
        surroundings.sinks().removeListener(sinkBundlesChanged);
        shutdown.stopSinks(worker -> delivering && failure.get() == null ? reports.incomplete(worker) : List.of());
        control.awaitStop(shutdown.giveUp());
        try {
            workers.all().forEach(Worker::saveProgress);
            workers.all().forEach(worker -> worker.capture().discardLeftOpen());
        } finally {
            store.close();
        }
        reports.mirrorCheckpoints();
    }
}
