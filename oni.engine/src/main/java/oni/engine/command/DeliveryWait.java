package oni.engine.command;

import java.util.List;
import java.util.function.BooleanSupplier;
import oni.api.engine.OniException;
import oni.api.engine.Status;
import oni.api.engine.Status.SinkState;
import oni.api.engine.Status.SinkStatus;
import oni.engine.delivery.Delivery;
import oni.engine.io.Deadline;
import oni.engine.io.Threads;
import oni.engine.worker.Worker;
import oni.engine.worker.Workers;

/** Waits until a deadline for every sink to hold all that the source has committed. */
public record DeliveryWait(Workers workers, Deadline deadline, BooleanSupplier stopped) {
    public void run() {
        workers.all().forEach(worker -> worker.capture().catchUp(deadline));
        for (Worker worker : workers.all()) {
            awaitSnapshots(worker);
            long sequence = worker.journal().durable().sequence();
            for (Delivery delivery : worker.deliveries()) {
                BooleanSupplier holdsAll = () -> delivery.progress().delivered().sequence() >= sequence;
                Threads.await(() -> holdsAll.getAsBoolean() || stopped.getAsBoolean(), deadline.remaining());
                if (!holdsAll.getAsBoolean()) {
                    SinkStatus sink = delivery.status(worker.isFull());
                    throw new OniException(
                            "The wait " + (stopped.getAsBoolean() ? "ended with the engine" : "timed out")
                                    + ": the sink " + sink.name() + " is " + sink.state() + ", with "
                                    + (sequence - sink.delivered()) + " transactions to go. "
                                    + (sink.state() == SinkState.PAUSED ? "Resume it." : sink.problem()));
                }
            }
        }
    }

    private void awaitSnapshots(Worker worker) {
        worker.startAwaitedSnapshots();
        Threads.await(() -> worker.snapshots().isIdle() || stopped.getAsBoolean(), deadline.remaining());
        List<Status.Snapshot> unfinished = worker.snapshots().status();
        if (!unfinished.isEmpty()) {
            Status.Snapshot snapshot = unfinished.get(0);
            throw new OniException("The wait timed out: the snapshot of " + snapshot.owner() + "." + snapshot.name()
                    + " has read " + snapshot.rows() + " rows"
                    + (snapshot.problem().isEmpty() ? " so far." : ", and is held up: " + snapshot.problem()));
        }
        worker.journal().sync();
    }
}
