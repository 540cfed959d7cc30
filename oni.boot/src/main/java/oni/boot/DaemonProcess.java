package oni.boot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import oni.link.CommandFailure;
import oni.link.PidFile;

/** The process of a daemon, known by the pid file that it holds. */
record DaemonProcess(ProcessHandle process, Path pidFile) {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(11);

    static Optional<DaemonProcess> holding(Path pidFile) {
        return PidFile.holder(pidFile).map(process -> new DaemonProcess(process, pidFile));
    }

    long pid() {
        return process.pid();
    }

    /** Sends SIGTERM and, if that is not enough, SIGKILL. Returns what to tell the operator. */
    String stop() {
        requireOwner();
        if (!process.destroy()) {
            throw CommandFailure.runTime("Cannot signal pid " + pid() + ". Run this as the user who runs the daemon.");
        }
        if (Poll.until(this::hasEnded, STOP_LIMIT)) {
            return "Oni Ripper has stopped.";
        }
        process.destroyForcibly();
        if (!Poll.until(this::hasEnded, STOP_LIMIT)) {
            throw CommandFailure.runTime("Pid " + pid() + " outlasts SIGKILL. Check the disk of its state_dir.");
        }
        return "Oni Ripper did not stop in time, and was killed. The next start resumes from the journal.";
    }

    /** Anyone can put a file in /tmp, so its word counts only for a process of the same user. */
    private void requireOwner() {
        try {
            String owner = Files.getOwner(pidFile).getName();
            if (!process.info().user().orElse(owner).equals(owner)) {
                throw CommandFailure.runTime(
                        pidFile + " belongs to another user than pid " + pid() + ". Name the daemon with -c.");
            }
        } catch (IOException e) {
            throw CommandFailure.cannot("read " + pidFile, e, "Try again.");
        }
    }

    /** A process that has ended but that nobody has reaped counts as alive, and has no command. */
    private boolean hasEnded() {
        return !process.isAlive() || process.info().command().isEmpty();
    }
}
