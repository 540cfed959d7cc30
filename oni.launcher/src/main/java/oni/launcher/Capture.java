package oni.launcher;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import oni.api.config.Config;
import oni.api.engine.Engine;
import oni.api.engine.StartOptions;
import oni.engine.daemon.DaemonEngine;
import oni.link.CommandFailure;
import oni.link.ConfigFile;

/** A daemon's engine across its starts, stops and reloads, which happen one at a time. */
final class Capture implements AutoCloseable {
    private final Services services;
    private final ConfigFile file;
    private final Config first;
    private final boolean detached;
    private final DaemonLog log;
    private final DaemonEngine engine;
    private final CompletableFuture<Void> ready = new CompletableFuture<>();
    private final CompletableFuture<Integer> failure = new CompletableFuture<>();
    private volatile boolean running;
    private volatile boolean closed;

    Capture(Services services, ConfigFile file, Config config, boolean detached, DaemonLog log) {
        this.services = services;
        this.file = file;
        this.first = config;
        this.detached = detached;
        this.log = log;
        this.engine = services.ripper().newEngine(config, log);
    }

    DaemonEngine engine() {
        return engine;
    }

    boolean isRunning() {
        return running;
    }

    CompletableFuture<Void> ready() {
        return ready;
    }

    CompletableFuture<Integer> failure() {
        return failure;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callbacks only complete other futures.
    synchronized Engine.Run start(StartOptions options) {
        if (closed) {
            throw CommandFailure.runTime("The daemon is shutting down. Start it again once it has gone.");
        }
        if (running) {
            throw CommandFailure.runTime("Capture is already running. Use stop first to restart it.");
        }
        Engine.Run run = engine.start(options);
        running = true;
        run.ready().thenRun(() -> ready.complete(null));
        run.ended().whenComplete((done, error) -> {
            if (error != null) {
                failure.complete(Failures.of(error).exitCode());
            }
        });
        return run;
    }

    synchronized void stop() {
        engine.stop();
        running = false;
    }

    /** Also opens the log file anew, as tools that rotate it expect of SIGHUP. */
    synchronized void reload() {
        Optional<LogFile> logFile = Optional.empty();
        try {
            Config next = services.load(file);
            DaemonSettings.requireSameProcess(first, next);
            logFile = DaemonSettings.of(next, detached).logFile().map(LogFile::open);
            engine.reload(next);
            log.redirect(logFile);
        } catch (RuntimeException e) {
            logFile.ifPresent(LogFile::close);
            log.warn(
                    "RELOAD",
                    "refused, so the old configuration stays in force: "
                            + Failures.of(e).getMessage());
            throw e;
        }
    }

    /** Does not queue behind a reload, since the process has only ten seconds to stop. */
    @Override
    public void close() {
        closed = true;
        running = false;
        engine.close();
    }
}
