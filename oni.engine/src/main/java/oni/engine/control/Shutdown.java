package oni.engine.control;

import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import oni.api.change.Transaction;
import oni.engine.config.EngineConfig;
import oni.engine.delivery.Delivery;
import oni.engine.io.Deadline;
import oni.engine.io.Threads;
import oni.engine.worker.Worker;
import oni.engine.worker.Workers;

/** The steps by which a run's workers stop. The time limits count from {@link #stopCapture()}. */
final class Shutdown {
    private static final Duration BRIEF_DRAIN = Duration.ofSeconds(1);
    private static final Duration LONG_DRAIN = Duration.ofSeconds(4);
    private static final Duration SINK_STALL = Duration.ofSeconds(30);
    private static final Duration INTERRUPT_AFTER = Duration.ofMillis(7500);
    private static final Duration GIVE_UP_AFTER = Duration.ofMillis(8500);

    private final Workers workers;
    private Deadline interrupt = Deadline.now();
    private Deadline giveUp = Deadline.now();

    Shutdown(Workers workers) {
        this.workers = workers;
    }

    void requestStop() {
        workers.all().forEach(worker -> worker.capture().requestStop());
        workers.all().forEach(worker -> worker.snapshots().stop());
    }

    /** Delivers what is in the journal, for as long as the sinks get on and nobody is waiting for the stop. */
    void drainUntil(BooleanSupplier hurried) {
        workers.all().forEach(worker -> worker.journal().flush());
        for (long before = -1; !hurried.getAsBoolean() && before != deliveredTotal(); ) {
            before = deliveredTotal();
            if (Threads.await(() -> hurried.getAsBoolean() || isDrained(), SINK_STALL)) {
                return;
            }
        }
    }

    void stopCapture() {
        interrupt = Deadline.in(INTERRUPT_AFTER);
        giveUp = Deadline.in(GIVE_UP_AFTER);
        workers.all().forEach(worker -> worker.capture().awaitStop());
        workers.all().forEach(worker -> worker.journal().flush());
    }

    void drain(EngineConfig.OnShutdown order) {
        Threads.await(this::isDrained, order == EngineConfig.OnShutdown.DRAIN ? LONG_DRAIN : BRIEF_DRAIN);
    }

    /** Takes the open transactions that each worker's sinks are to note as they close. */
    void stopSinks(Function<Worker, List<Transaction>> leftOpen) {
        for (Worker worker : workers.all()) {
            List<Transaction> incomplete = leftOpen.apply(worker);
            worker.deliveries().forEach(delivery -> delivery.requestStop(incomplete));
        }
        workers.deliveries().forEach(delivery -> delivery.interruptAt(interrupt));
        workers.deliveries().forEach(delivery -> delivery.awaitStop(giveUp));
    }

    /** Returns when any thread that has not ended is to be left behind. */
    Deadline giveUp() {
        return giveUp;
    }

    private long deliveredTotal() {
        return workers.deliveries().stream()
                .mapToLong(delivery -> delivery.progress().delivered().sequence())
                .sum();
    }

    private boolean isDrained() {
        return workers.all().stream()
                        .allMatch(worker -> worker.journal().durable().sequence()
                                == worker.journal().appended().sequence())
                && workers.deliveries().stream().noneMatch(Delivery::isWorking);
    }
}
