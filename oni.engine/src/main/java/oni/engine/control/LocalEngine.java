package oni.engine.control;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import oni.api.config.Config;
import oni.api.engine.OniException;
import oni.api.engine.StartOptions;
import oni.api.engine.Status;
import oni.api.engine.TransactionHandler;
import oni.api.log.Log;
import oni.api.log.Severity;
import oni.api.sink.Finding;
import oni.api.verify.Verdict;
import oni.api.verify.VerifyListener;
import oni.api.verify.VerifyOptions;
import oni.engine.command.DdlCommand;
import oni.engine.command.DeliveryWait;
import oni.engine.command.Preflight;
import oni.engine.command.SinkWait;
import oni.engine.command.SnapshotCommand;
import oni.engine.command.Teardown;
import oni.engine.command.VerifyCommand;
import oni.engine.config.EngineConfig;
import oni.engine.daemon.DaemonEngine;
import oni.engine.daemon.Replication;
import oni.engine.delivery.SinkRegistry;
import oni.engine.io.Deadline;
import oni.engine.worker.Surroundings;
import oni.engine.worker.Targets;
import org.jspecify.annotations.Nullable;

/** An engine across its runs. A command goes to the current run, or else to one that is opened just for it. */
public final class LocalEngine implements DaemonEngine {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);

    private final Map<String, String> environment;
    private final Log log;

    // Held to start, to reload, and for a command on a stopped engine. A stop never waits for it.
    private final Object lifecycle = new Object();

    private volatile EngineConfig config;
    private volatile Surroundings surroundings;
    private volatile @Nullable EngineRun run;

    public LocalEngine(Config config, Map<String, String> environment, SinkRegistry sinks, Log log) {
        this.environment = environment;
        this.config = EngineConfig.of(config, environment);
        this.log = (severity, tag, message) -> {
            if (severity != Severity.TRACE || this.config.logging().isDebugging()) {
                log.log(severity, tag, message);
            }
        };
        surroundings = new Surroundings(() -> this.config, sinks, Optional.empty(), this.log);
        validTargets(this.config);
    }

    @Override
    public void onTransaction(TransactionHandler handler) {
        synchronized (lifecycle) {
            if (isOpen()) {
                throw new OniException("The engine is running. Set the transaction handler before the start.");
            }
            surroundings = new Surroundings(surroundings.config(), surroundings.sinks(), Optional.of(handler), log);
        }
    }

    @Override
    public Run start(StartOptions options) {
        synchronized (lifecycle) {
            if (isOpen()) {
                throw new OniException("The engine is already running.");
            }
            EngineRun started = new EngineRun(surroundings, options, true);
            // Before it starts, so that a stop from its first callback finds it.
            run = started;
            return started.start();
        }
    }

    @Override
    public void stop() {
        EngineRun current = run;
        if (current != null) {
            current.stop();
        }
    }

    @Override
    public void reload(Config changed) {
        synchronized (lifecycle) {
            EngineConfig next = EngineConfig.of(changed, environment);
            Targets targets = validTargets(next);
            EngineRun current = run;
            if (current == null || current.isClosed()) {
                config = next;
                return;
            }
            Runnable changes = new Reload(current, config, next).prepare(targets);
            config = next;
            changes.run();
            log.info("RELOAD", "The configuration is reloaded");
        }
    }

    @Override
    public Status status() {
        EngineRun current = run;
        return current == null
                ? new Status(Duration.ZERO, 0, List.of(), List.of(), List.of(), List.of())
                : current.status();
    }

    @Override
    public Optional<RuntimeException> lastError() {
        return Optional.ofNullable(run).map(EngineRun::failure);
    }

    @Override
    public void awaitDelivered(Duration timeout) {
        Deadline deadline = Deadline.in(timeout);
        EngineRun current = running(deadline);
        new DeliveryWait(current.workers, deadline, current::isClosed).run();
    }

    @Override
    public void release(String table, Duration timeout) {
        Deadline deadline = Deadline.in(timeout);
        order(current -> {
            if (current != run) {
                current.startToRelease(current.workers.resolve(table));
            }
            current.awaitPlanned(deadline);
            current.tables.release(table, deadline);
        });
    }

    @Override
    public void acquire(String table, boolean resync, Duration timeout) {
        Deadline deadline = Deadline.in(timeout);
        running(deadline).tables.acquire(table, resync, deadline);
    }

    @Override
    public void snapshot(Optional<String> table, Optional<String> sink) {
        Deadline deadline = Deadline.in(CONNECT_LIMIT);
        EngineRun current = running(deadline);
        current.workers.all().forEach(worker -> worker.capture().awaitCaptured(List.of(), deadline));
        new SnapshotCommand(surroundings, current.workers, current.planner).run(table, sink);
    }

    @Override
    public void pause(String sink) {
        order(current -> current.sinks.pause(sink));
    }

    @Override
    public void resume(String sink, boolean adopt) {
        order(current -> current.sinks.resume(sink, adopt));
    }

    @Override
    public List<Path> skip(String sink) {
        return ask(current -> current.sinks.skip(sink));
    }

    @Override
    public void detach(String sink) {
        order(current -> current.sinks.detach(sink));
    }

    @Override
    public List<Finding> preflight() {
        return Preflight.run(surroundings);
    }

    @Override
    public String ddl(Optional<String> sink, boolean finish) {
        return DdlCommand.run(surroundings, sink, finish);
    }

    @Override
    public void catchUp(String sink, Duration patience) {
        EngineRun current = running(Deadline.in(patience));
        new SinkWait(current.workers, sink, patience, current::isClosed).run();
    }

    @Override
    public List<Verdict> verify(VerifyOptions options, VerifyListener listener) {
        return verify(this, options, listener);
    }

    @Override
    public List<Verdict> verify(Replication delivering, VerifyOptions options, VerifyListener listener) {
        return VerifyCommand.run(surroundings, delivering, options, listener);
    }

    @Override
    public List<String> teardown() {
        return ask(current -> {
            if (current == run) {
                throw new OniException("Capture is running. Stop it before the teardown.");
            }
            return Teardown.run(surroundings.newConnector(), current.workers);
        });
    }

    @Override
    public void close() {
        stop();
    }

    private Targets validTargets(EngineConfig candidate) {
        return new Targets(surroundings, candidate.targets());
    }

    private boolean isOpen() {
        EngineRun current = run;
        return current != null && !current.isClosed();
    }

    private EngineRun running(Deadline deadline) {
        EngineRun current = run;
        if (current == null || current.isClosed()) {
            throw new OniException("Capture is not running. Start it first.");
        }
        current.awaitPlanned(deadline);
        return current;
    }

    private void order(Consumer<EngineRun> command) {
        ask(current -> {
            command.accept(current);
            return true;
        });
    }

    private <T> T ask(Function<EngineRun, T> command) {
        synchronized (lifecycle) {
            if (!isOpen()) {
                EngineRun brief = new EngineRun(surroundings, StartOptions.RESUME, false);
                try {
                    return command.apply(brief);
                } finally {
                    brief.stop();
                }
            }
        }
        return command.apply(Objects.requireNonNull(run));
    }
}
