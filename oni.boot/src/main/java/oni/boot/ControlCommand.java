package oni.boot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import oni.link.CommandFailure;
import oni.link.Printable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code oni_logripper_control} runs. The engine removes a request when done, or renames it with the reason. */
@Command(
        hidden = true,
        customSynopsis = "oni_logripper_control -d DIR [--timeout SECONDS] release|acquire TABLE",
        description = "Asks a daemon, through a file in its control_dir, to release or acquire a table.")
final class ControlCommand extends Help implements Callable<Integer> {
    @Option(names = "-d", required = true, paramLabel = "DIR", description = "The daemon's source.control_dir.")
    @SuppressWarnings("NullAway.Init")
    Path directory;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long to wait (default: 90); 0 does not.")
    int seconds = 90;

    @Parameters(index = "0", paramLabel = "VERB", description = "release or acquire.")
    Verb verb = Verb.RELEASE;

    @Parameters(index = "1", paramLabel = "TABLE", description = "NAME or OWNER.NAME.")
    String table = "";

    @Override
    public Integer call() {
        if (table.isEmpty() || table.contains("/")) {
            throw CommandFailure.usage("\"" + table + "\" cannot be part of a file name. Use oni_ripper release or"
                    + " oni_ripper acquire for that table.");
        }
        Path request = directory.resolve(verb.name().toLowerCase(Locale.ROOT) + "_" + table);
        Path refusal = Path.of(request + ".failed");
        try {
            Files.deleteIfExists(refusal);
            Files.write(request, new byte[0]);
            if (seconds <= 0) {
                return Console.done("Left the request in " + request + ".");
            }
            awaitRemoval(request);
            if (Files.exists(refusal)) {
                throw CommandFailure.runTime(Files.readString(refusal).strip());
            }
        } catch (IOException e) {
            throw CommandFailure.cannot("use " + request, e, "Give -d the daemon's source.control_dir.");
        }
        return Console.done(Printable.of((verb == Verb.RELEASE ? "Released " : "Acquired ") + table + "."));
    }

    private void awaitRemoval(Path request) {
        if (!Poll.until(() -> Files.notExists(request), Duration.ofSeconds(seconds))) {
            throw CommandFailure.runTime("No daemon has finished the request in " + seconds + " s. Check that one"
                    + " runs with this control_dir. The request stands until you remove " + request + ".");
        }
    }

    enum Verb {
        RELEASE,
        ACQUIRE
    }
}
