package oni.engine.control;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import oni.api.config.ConfigException;
import oni.api.engine.OniException;
import oni.engine.io.Deadline;
import oni.engine.io.StateFiles;
import oni.engine.io.Threads;
import oni.engine.worker.Surroundings;

/**
 * Carries out the files release_TABLE and acquire_TABLE of the control directory, oldest first. A file is deleted when
 * done; if that failed, FILE.failed holds the reason.
 */
final class ControlDirectory {
    private static final Duration POLL = Duration.ofMillis(250);
    private static final Duration COMMAND_LIMIT = Duration.ofSeconds(60);
    private static final String RELEASE = "release_";
    private static final String ACQUIRE = "acquire_";
    private static final String FAILED = ".failed";

    private final Surroundings surroundings;
    private final EngineRun run;
    private final Thread thread = Threads.create("control", this::poll);

    ControlDirectory(Surroundings surroundings, EngineRun run) {
        this.surroundings = surroundings;
        this.run = run;
    }

    void start() throws IOException {
        Optional<Path> directory = surroundings.config().get().controlDir();
        if (directory.isPresent()) {
            StateFiles.createDirectory(directory.get());
            thread.start();
        }
    }

    void awaitStop(Deadline deadline) {
        LockSupport.unpark(thread);
        Threads.join(thread, deadline.remaining());
    }

    private void poll() {
        Path directory = surroundings.config().get().controlDir().orElseThrow();
        while (!run.isOver()) {
            Duration pause = POLL;
            try {
                for (Path request : requests(directory)) {
                    carryOut(request);
                }
            } catch (IOException e) {
                surroundings.log().warn("CONTROL", "control_dir cannot be used: " + StateFiles.describe(e));
                pause = COMMAND_LIMIT;
            }
            LockSupport.parkNanos(pause.toNanos());
        }
    }

    private static List<Path> requests(Path directory) throws IOException {
        return StateFiles.list(directory).stream()
                .filter(file -> {
                    String name = file.getFileName().toString();
                    return (name.startsWith(RELEASE) || name.startsWith(ACQUIRE)) && !name.endsWith(FAILED);
                })
                .sorted(Comparator.comparingLong((Path file) -> file.toFile().lastModified())
                        .thenComparing(Comparator.<Path>reverseOrder()))
                .toList();
    }

    private void carryOut(Path request) throws IOException {
        String name = request.getFileName().toString();
        String table = name.substring(name.indexOf('_') + 1);
        Path failed = request.resolveSibling(name + FAILED);
        Deadline deadline = Deadline.in(COMMAND_LIMIT);
        try {
            run.awaitPlanned(deadline);
            if (name.startsWith(RELEASE)) {
                run.tables.release(table, deadline);
            } else {
                run.tables.acquire(table, true, deadline);
            }
            Files.deleteIfExists(failed);
        } catch (OniException | ConfigException e) {
            if (run.isOver()) {
                return;
            }
            surroundings.log().warn("CONTROL", name + ": " + e.getMessage());
            StateFiles.replace(failed, out -> out.write((e.getMessage() + "\n").getBytes(StandardCharsets.UTF_8)));
        }
        Files.deleteIfExists(request);
    }
}
