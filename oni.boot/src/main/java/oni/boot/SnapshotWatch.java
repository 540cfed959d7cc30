package oni.boot;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import oni.link.CommandFailure;
import oni.link.ProgressLine;
import oni.link.Reply;
import oni.link.Request;

/** Waits for the daemon's snapshots, with a progress bar on a terminal. Only a standstill ends the wait early. */
final class SnapshotWatch {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration STANDSTILL = Duration.ofMinutes(10);

    private SnapshotWatch() {}

    static int follow(AdminClient daemon) {
        ProgressLine bar = new ProgressLine(System.out);
        String shown = "";
        long movedAt = System.nanoTime();
        while (true) {
            Reply progress = daemon.ask(new Request.SnapshotProgress(), STANDSTILL);
            if (!progress.out().equals(shown)) {
                shown = progress.out();
                movedAt = System.nanoTime();
                if (Console.isTerminal()) {
                    bar.draw(shown);
                }
            }
            if (progress.exitCode() != 0) {
                return Console.show(progress);
            }
            if (shown.isEmpty()) {
                return Console.done("Every row is in the journal. The wait command returns once the sinks have them.");
            }
            if (System.nanoTime() - movedAt > STANDSTILL.toNanos()) {
                bar.erase();
                throw CommandFailure.runTime("The snapshot has stood still for " + STANDSTILL.toMinutes()
                        + " minutes, and the daemon keeps trying. See the status command. " + shown);
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
    }
}
