package oni.launcher;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import oni.api.engine.Engine;
import oni.api.engine.StartOptions;
import oni.link.AdminCommand.Flag;
import oni.link.CommandFailure;
import oni.link.Invocation;
import oni.link.Printable;
import oni.link.Reply;
import oni.link.Request;

/** Carries out admin commands, whether they come from Gogo, a subcommand or a signal. */
final class Commands {
    private final Capture capture;
    private final String version;

    Commands(Capture capture, String version) {
        this.capture = capture;
        this.version = version;
    }

    Reply reply(Invocation call) {
        return attempt(() -> run(call));
    }

    Reply catchUp(Request.CatchUp wait) {
        return attempt(() -> done(() -> capture.engine().catchUp(wait.sink(), wait.patience()), ""));
    }

    Reply snapshotProgress() {
        if (!capture.isRunning()) {
            return Reply.of(CommandFailure.runTime("Capture has stopped. The snapshot goes on at the next start."));
        }
        return Reply.done(StatusText.progress(capture.engine().status().snapshots()));
    }

    private String run(Invocation call) {
        Engine engine = capture.engine();
        String name = call.operand();
        return switch (call.command()) {
            case START -> start(call);
            case STOP ->
                done(
                        capture::stop,
                        "Capture has stopped. The process stays up: start resumes capture, and oni_ripper.sh"
                                + " stop ends it.");
            case RELOAD -> done(capture::reload, "Reloaded the configuration.");
            case STATUS ->
                call.has(Flag.JSON)
                        ? StatusJson.of(engine.status(), capture.isRunning(), version)
                        : StatusText.summary(engine.status(), capture.isRunning(), version);
            case TABLES -> StatusText.tables(engine.status());
            case SINKS -> StatusText.sinks(engine.status());
            case RELEASE ->
                done(
                        () -> engine.release(name, call.timeout()),
                        "Released " + name + ". Its changes are not captured until you acquire it.");
            case ACQUIRE ->
                done(() -> engine.acquire(name, !call.has(Flag.NO_RESYNC), call.timeout()), "Acquired " + name + ".");
            case SNAPSHOT ->
                done(
                        () -> engine.snapshot(
                                Optional.of(name).filter(table -> !table.isEmpty()), call.value(Flag.SINK)),
                        "The snapshot has started.");
            case PAUSE -> done(() -> engine.pause(name), "Paused " + name + ".");
            case RESUME -> done(() -> engine.resume(name, call.has(Flag.ADOPT)), "Resumed " + name + ".");
            case SKIP ->
                engine.skip(name).stream()
                        .map(file -> Printable.of("Skipped a transaction, and saved it as " + file))
                        .collect(Collectors.joining("\n"));
            case DETACH -> done(() -> engine.detach(name), "Detached " + name + " and gave up its backlog.");
            case WAIT -> done(() -> engine.awaitDelivered(call.timeout()), "Every sink has caught up.");
        };
    }

    private String start(Invocation call) {
        try {
            capture.start(new StartOptions(false, OptionalLong.empty(), call.has(Flag.ADOPT)))
                    .ready()
                    .copy()
                    .orTimeout(call.timeout().toSeconds(), TimeUnit.SECONDS)
                    .join();
            return "Capture is running.";
        } catch (CompletionException e) {
            if (e.getCause() instanceof TimeoutException) {
                throw CommandFailure.runTime("Capture is not ready after "
                        + call.timeout().toSeconds() + " s, and keeps trying. The status command shows why.");
            }
            throw e;
        }
    }

    private static Reply attempt(Supplier<String> command) {
        try {
            return Reply.done(command.get());
        } catch (RuntimeException e) {
            return Reply.of(Failures.of(e));
        }
    }

    private static String done(Runnable action, String confirmation) {
        action.run();
        return Printable.of(confirmation);
    }
}
