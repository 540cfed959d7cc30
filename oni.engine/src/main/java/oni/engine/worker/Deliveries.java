package oni.engine.worker;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import oni.engine.capture.Roster;
import oni.engine.capture.TableState.Phase;
import oni.engine.delivery.Binding;
import oni.engine.delivery.Delivery;
import oni.engine.delivery.DeliveryContext;
import oni.engine.delivery.Progress;
import oni.engine.io.Deadline;
import oni.engine.io.Threads;
import oni.engine.journal.Journal;
import oni.engine.journal.Mark;
import oni.engine.snapshot.Snapshots;

/** One worker's deliveries, as sinks come into the configuration and leave it. */
final class Deliveries {
    private static final Duration REMOVAL_LIMIT = Duration.ofSeconds(6);

    private final DeliveryContext context;
    private final Journal journal;
    // Changed, and its progress saved, only under this object's lock.
    private final Map<String, Delivery> byName = new ConcurrentSkipListMap<>();

    Deliveries(DeliveryContext context) {
        this.context = context;
        journal = context.journal();
    }

    Collection<Delivery> all() {
        return byName.values();
    }

    Optional<Delivery> named(String sink) {
        return Optional.ofNullable(byName.get(sink));
    }

    /** Makes a delivery, not yet started, for each target and for each other sink that the journal knows. */
    synchronized void bind(Map<String, Binding> targets) {
        targets.forEach((name, binding) -> byName.computeIfAbsent(
                        name, key -> new Delivery(context, progressOf(name), binding))
                .rebind(binding));
        for (String name : Progress.names(journal)) {
            byName.computeIfAbsent(name, key -> {
                Progress progress = new Progress(journal, name);
                return new Delivery(context, progress, unconfigured(progress));
            });
        }
        saveProgress();
    }

    /**
     * Forgets the sinks that are not configured, once they have all that is journalled now. One that cannot get there
     * keeps its backlog.
     */
    synchronized void retireAllBut(Collection<String> configured) {
        long end = journal.durable().sequence();
        Deadline drain = Deadline.in(REMOVAL_LIMIT);
        for (Delivery delivery : all()) {
            Progress progress = delivery.progress();
            if (configured.contains(progress.name())) {
                continue;
            }
            BooleanSupplier served = () -> progress.delivered().sequence() >= end;
            Threads.await(() -> served.getAsBoolean() || !delivery.isWorking(), drain.remaining());
            if (served.getAsBoolean()) {
                delivery.requestStop(List.of());
                delivery.interruptAt(Deadline.in(REMOVAL_LIMIT));
                delivery.awaitStop(Deadline.in(Duration.ofSeconds(1)));
                byName.remove(progress.name());
                progress.forget();
                context.log().info("SINK", progress.name() + " is removed");
            } else {
                delivery.rebind(unconfigured(progress));
            }
        }
    }

    /** Starts a snapshot of every table for each sink that waits for one, and that sink with it. */
    synchronized void startAwaitedSnapshots(Snapshots snapshots) {
        for (Delivery delivery : all()) {
            Progress progress = delivery.progress();
            if (progress.isAwaitingSnapshot()) {
                Mark start = snapshots.requestAll(progress.name());
                journal.sync();
                progress.startAtSnapshot(start);
                progress.save();
                delivery.wake();
            }
        }
    }

    synchronized void saveProgress() {
        all().forEach(delivery -> delivery.progress().save());
    }

    /** Returns the backlog of the slowest sink that is not detached. */
    long backlogBytes() {
        Mark end = journal.appended();
        long backlog = 0;
        for (Delivery delivery : all()) {
            Mark delivered = delivery.progress().delivered();
            if (delivered.sequence() < end.sequence() && !delivery.progress().isDetached()) {
                backlog = Math.max(backlog, end.offset() - delivered.offset());
            }
        }
        return backlog;
    }

    private Progress progressOf(String sink) {
        Progress progress = new Progress(journal, sink);
        boolean late = !Progress.names(journal).contains(sink)
                && !new Roster(journal).in(Phase.CAPTURED).isEmpty();
        if (late && context.config().get().snapshot().initial()) {
            progress.awaitSnapshot();
        }
        return progress;
    }

    private static Binding unconfigured(Progress progress) {
        return new Binding.Unbound(
                progress.mode(),
                "it is no longer in the config, and its backlog is kept. Put it back, or run: oni_ripper detach "
                        + progress.name());
    }
}
