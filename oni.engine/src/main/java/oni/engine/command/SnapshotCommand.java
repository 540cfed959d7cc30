package oni.engine.command;

import java.util.List;
import java.util.Optional;
import oni.api.engine.OniException;
import oni.api.engine.Status.SinkState;
import oni.engine.capture.TableState;
import oni.engine.config.TableName;
import oni.engine.delivery.Delivery;
import oni.engine.worker.Surroundings;
import oni.engine.worker.TablePlanner;
import oni.engine.worker.Worker;
import oni.engine.worker.Workers;

/** Starts a snapshot of one table or all, for one sink or all. */
public record SnapshotCommand(Surroundings surroundings, Workers workers, TablePlanner tables) {
    public void run(Optional<String> typedTable, Optional<String> sink) {
        List<Delivery> deliveries = sink.map(workers::deliveries).orElse(workers.deliveries());
        Optional<TableName> only = typedTable.map(workers::resolve);
        List<Workers.Holding> holdings = workers.holdings().stream()
                .filter(holding -> only.isPresent()
                        ? holding.table().name().equals(only.get())
                        : holding.table().phase() == TableState.Phase.CAPTURED)
                .toList();
        for (Workers.Holding holding : holdings) {
            TableName name = holding.table().name();
            if (tables.isKeyless(name)
                    && !surroundings.config().get().snapshot().lockKeylessTables()) {
                throw new OniException(
                        name + " has no key, so reading it needs a share lock, which holds up its writers."
                                + " To allow that, set snapshot.lock_keyless_tables: true and reload.");
            }
        }
        // A sink that cannot get through its backlog would never reach the snapshot, so it starts there instead.
        List<Delivery> stuck = deliveries.stream()
                .filter(delivery -> only.isEmpty() && sink.isPresent())
                .filter(delivery -> List.of(SinkState.HALTED, SinkState.DETACHED)
                        .contains(delivery.status(false).state()))
                .toList();
        for (Delivery delivery : stuck) {
            surroundings
                    .log()
                    .warn(
                            "SNAPSHOT",
                            delivery.progress().name() + " starts over from a snapshot, in place of its backlog of "
                                    + delivery.progress().backlogEntries() + " transactions");
            delivery.progress().awaitSnapshot();
            delivery.resume(true);
        }
        for (Worker worker : workers.all()) {
            if (worker.deliveries().stream().noneMatch(stuck::contains)) {
                holdings.stream()
                        .filter(holding -> holding.worker() == worker)
                        .forEach(holding ->
                                worker.snapshots().request(holding.table().name(), sink.orElse("")));
            }
            worker.startAwaitedSnapshots();
            worker.journal().sync();
        }
    }
}
