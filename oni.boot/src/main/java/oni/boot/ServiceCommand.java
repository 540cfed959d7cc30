package oni.boot;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import oni.link.CommandFailure;
import oni.link.ConfigFile;
import oni.link.PidFile;
import oni.link.Reply;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

/** What {@code oni_ripper.sh} runs. */
@Command(
        hidden = true,
        customSynopsis = "oni_ripper.sh start|status|stop|restart [-c FILE] [daemon flags]",
        description = "Starts or stops a daemon in the background. Without -c, status and stop mean the daemon in"
                + " $TMPDIR/oni_ripper.pid. The exit code of status is 3 if it is not running.")
final class ServiceCommand extends Help implements Callable<Integer> {
    private static final int NOT_RUNNING = 3;

    @Parameters(index = "0", paramLabel = "VERB", description = "start, status, stop or restart.")
    Verb verb = Verb.STATUS;

    @Mixin
    DaemonAddress address = new DaemonAddress();

    @Unmatched
    List<String> daemonFlags = new ArrayList<>();

    @Override
    public Integer call() {
        boolean starts = verb == Verb.START || verb == Verb.RESTART;
        if (starts && address.config == null) {
            throw CommandFailure.usage("Name the configuration to start with: -c FILE.");
        }
        if (!starts && !daemonFlags.isEmpty()) {
            throw CommandFailure.usage("Only start and restart take daemon flags. Leave out " + daemonFlags.get(0));
        }
        boolean named = address.config != null || address.stateDir != null;
        Path pidFile = named ? address.state().lockFile() : PidFile.wellKnown();
        Optional<DaemonProcess> daemon = DaemonProcess.holding(pidFile);
        return switch (verb) {
            case STATUS ->
                daemon.map(ServiceCommand::running)
                        .orElseGet(() -> Console.show(new Reply(NOT_RUNNING, notRunning(pidFile), "")));
            case START -> daemon.map(ServiceCommand::running).orElseGet(this::start);
            case STOP -> Console.done(daemon.map(DaemonProcess::stop).orElseGet(() -> notRunning(pidFile)));
            case RESTART -> {
                requireValidConfig();
                daemon.ifPresent(process -> Console.done(process.stop()));
                yield start();
            }
        };
    }

    /** A typo must not cost the daemon that is running. */
    private void requireValidConfig() {
        ConfigFile file = new ConfigFile(Objects.requireNonNull(address.config));
        Osgi.once(file, launcher -> {
            launcher.validate(file);
            return file;
        });
    }

    private int start() {
        List<String> arguments = new ArrayList<>(List.of("-c", String.valueOf(address.config)));
        arguments.addAll(daemonFlags);
        return Background.start(arguments);
    }

    private static int running(DaemonProcess daemon) {
        return Console.done("Oni Ripper is running (pid " + daemon.pid() + ").");
    }

    private static String notRunning(Path pidFile) {
        return "Oni Ripper is not running: no process holds " + pidFile + ".";
    }

    enum Verb {
        START,
        STATUS,
        STOP,
        RESTART
    }
}
