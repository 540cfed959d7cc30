package oni.engine.command;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import oni.api.engine.OniException;
import oni.api.engine.Status;
import oni.api.engine.Status.SinkState;
import oni.api.engine.Status.SinkStatus;
import oni.engine.delivery.Delivery;
import oni.engine.io.Deadline;
import oni.engine.io.Threads;
import oni.engine.worker.Worker;
import oni.engine.worker.Workers;

/** Waits for one sink to catch up, for as long as it gets on. */
public record SinkWait(Workers workers, String sink, Duration patience, BooleanSupplier stopped) {
    public void run() {
        List<Delivery> deliveries = workers.deliveries(sink);
        checkTakesChanges(deliveries);
        workers.all().forEach(worker -> worker.capture().catchUp(Deadline.in(patience)));
        for (Worker worker : workers.all()) {
            List<Delivery> own =
                    worker.deliveries().stream().filter(deliveries::contains).toList();
            worker.startAwaitedSnapshots();
            await(own, worker.snapshots()::isIdle, () -> snapshotRows(worker), () -> snapshotProblem(worker));
            worker.journal().sync();
            long sequence = worker.journal().durable().sequence();
            for (Delivery delivery : own) {
                LongSupplier delivered = () -> delivery.progress().delivered().sequence();
                await(own, () -> delivered.getAsLong() >= sequence, delivered, () -> describe(delivery.status(false)));
            }
        }
    }

    private void await(List<Delivery> own, BooleanSupplier done, LongSupplier progress, Supplier<String> blocker) {
        while (!done.getAsBoolean()) {
            long before = progress.getAsLong();
            boolean moved = Threads.await(
                    () -> {
                        checkTakesChanges(own);
                        return done.getAsBoolean() || progress.getAsLong() != before;
                    },
                    patience);
            if (!moved) {
                throw new OniException("Nothing has moved for " + patience.toSeconds() + " s. " + blocker.get());
            }
        }
    }

    private void checkTakesChanges(List<Delivery> deliveries) {
        if (stopped.getAsBoolean()) {
            throw new OniException("Capture has stopped. Start it again.");
        }
        for (Delivery delivery : deliveries) {
            SinkStatus status = delivery.status(false);
            Optional<String> remedy = switch (status.state()) {
                case PAUSED -> Optional.of("Resume it.");
                case HALTED, DETACHED ->
                    Optional.of("Resume it, or start it over by: oni_ripper snapshot --sink " + sink);
                default -> Optional.empty();
            };
            if (remedy.isPresent()) {
                throw new OniException("The sink " + sink + " is " + status.state() + ". " + remedy.get());
            }
        }
    }

    private static long snapshotRows(Worker worker) {
        return worker.snapshots().status().stream()
                .mapToLong(snapshot -> snapshot.rows() + 1)
                .sum();
    }

    private static String snapshotProblem(Worker worker) {
        return worker.snapshots().status().stream()
                .filter(snapshot -> !snapshot.problem().isEmpty())
                .map(SinkWait::describe)
                .findFirst()
                .orElse("A snapshot is unfinished. See status.");
    }

    private static String describe(Status.Snapshot snapshot) {
        return "The snapshot of " + snapshot.owner() + "." + snapshot.name() + " is held up: " + snapshot.problem();
    }

    private static String describe(SinkStatus status) {
        return "The sink " + status.name() + " is " + status.state() + ". "
                + (status.state() == SinkState.ONLINE ? "Allow it more time." : status.problem());
    }
}
