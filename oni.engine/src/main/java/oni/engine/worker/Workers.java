package oni.engine.worker;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import oni.api.engine.OniException;
import oni.engine.capture.StartPosition;
import oni.engine.capture.TableState;
import oni.engine.config.EngineConfig;
import oni.engine.config.TableName;
import oni.engine.delivery.Delivery;
import oni.engine.journal.Journal;
import oni.engine.snapshot.RowBudget;

/** All workers of a run, with their share of the tables and their sinks. */
public final class Workers {
    private final StateStore store;
    private final Surroundings surroundings;
    private final Consumer<RuntimeException> onCaptureFailure;
    private final Consumer<RuntimeException> onFailure;
    private final List<Worker> all = new CopyOnWriteArrayList<>();
    private final RowBudget budget = new RowBudget();
    private volatile Targets targets;
    private boolean delivering;
    // The first tables may bring more workers, and an order to adopt is for their sinks too.
    private boolean adopting;

    /** A table, and the worker that has it. */
    public record Holding(Worker worker, TableState table) {}

    public Workers(
            StateStore store,
            Surroundings surroundings,
            Targets targets,
            Consumer<RuntimeException> onCaptureFailure,
            Consumer<RuntimeException> onFailure) {
        this.store = store;
        this.surroundings = surroundings;
        this.targets = targets;
        this.onCaptureFailure = onCaptureFailure;
        this.onFailure = onFailure;
        int count = surroundings.config().get().threading().splitTransactions()
                ? store.journals().size()
                : 1;
        while (all.size() < count) {
            add();
        }
    }

    public List<Worker> all() {
        return all;
    }

    public List<Delivery> deliveries() {
        return all.stream().flatMap(worker -> worker.deliveries().stream()).toList();
    }

    /** Returns the sink's delivery in each worker. */
    public List<Delivery> deliveries(String sink) {
        List<Delivery> found = all.stream()
                .flatMap(worker -> worker.sinks().named(sink).stream())
                .toList();
        if (found.isEmpty()) {
            List<String> names = deliveries().stream()
                    .map(delivery -> delivery.progress().name())
                    .distinct()
                    .toList();
            throw new OniException("There is no sink named " + sink + ". Use one of: " + String.join(", ", names));
        }
        return found;
    }

    /** Returns the tables on the rosters, but for the heartbeat table. */
    public List<Holding> holdings() {
        return all.stream()
                .flatMap(worker -> worker.roster().all().stream().map(table -> new Holding(worker, table)))
                .filter(holding -> holding.table().phase() != TableState.Phase.HEARTBEAT)
                .toList();
    }

    public Optional<Holding> holding(TableName table) {
        return holdings().stream()
                .filter(holding -> holding.table().name().equals(table))
                .findFirst();
    }

    /** Finds the table on a roster that a user means. */
    public TableName resolve(String typed) {
        return TableName.resolve(
                typed,
                holdings().stream().map(holding -> holding.table().name()).toList(),
                "captured");
    }

    /** Lets each sink carry on whatever position its target holds. */
    public synchronized void adopt() {
        adopting = true;
        deliveries().forEach(delivery -> delivery.progress().adopt());
    }

    /** Starts the deliveries, and from now on any that are added. */
    public synchronized void startDelivering() {
        delivering = true;
        bind();
    }

    /** Follows a change of sink bundles, and returns once no sink of a bundle that has gone is open. */
    public void refreshTargets() {
        synchronized (this) {
            targets.refresh();
            bind();
        }
        deliveries().forEach(Delivery::awaitClosed);
    }

    public synchronized void replaceTargets(Targets next) {
        targets = next;
        next.refresh();
        // A renamed sink's new name starts no later than its old one ends, but opens only once that has closed.
        all.forEach(worker -> worker.sinks().bind(next.bindings()));
        retireUnconfigured();
        bind();
    }

    public synchronized void retireUnconfigured() {
        all.forEach(worker -> worker.sinks().retireAllBut(targets.bindings().keySet()));
    }

    /** Returns the worker of each table that has one, whether or not the table is on its roster yet. */
    Map<TableName, Worker> assigned() {
        // A table goes from the arrivals to the roster, so reading in this order misses none.
        Map<TableName, Worker> assigned = new HashMap<>();
        all.forEach(worker -> worker.capture().arrivals().forEach(table -> assigned.put(table, worker)));
        holdings().forEach(holding -> assigned.put(holding.table().name(), holding.worker()));
        return assigned;
    }

    /** Returns the table's worker, and first gives it one if need be. */
    synchronized Worker assign(TableName table) {
        Worker known = assigned().get(table);
        return known != null
                ? known
                : startCapture(List.of(table)).keySet().iterator().next();
    }

    /** Gives a worker to each of the tables that has none, starts every capture, and returns who got what. */
    synchronized Map<Worker, List<TableName>> startCapture(Collection<TableName> tables) {
        Set<TableName> known = assigned().keySet();
        List<TableName> newTables = tables.stream()
                .filter(table -> !known.contains(table))
                .sorted(Comparator.comparing(TableName::toString))
                .toList();
        EngineConfig config = surroundings.config().get();
        boolean firstStart = all.stream().allMatch(worker -> worker.journal().checkpoint() == null);
        Map<Worker, List<TableName>> shares = share(newTables, config.threading());
        adopting = false;
        if (firstStart) {
            boolean given = StartPosition.isFromCommandLine(all.get(0).journal());
            long lsn = given
                    ? StartPosition.pending(all.get(0).journal())
                    : config.source().startLsn();
            all.forEach(worker -> StartPosition.set(worker.journal(), lsn));
        }
        all.forEach(worker -> worker.capture().start(shares.getOrDefault(worker, List.of())));
        return shares;
    }

    private Map<Worker, List<TableName>> share(List<TableName> newTables, EngineConfig.Threading threading) {
        long tables = holdings().size() + (long) newTables.size();
        long wanted = Math.min(
                threading.maxWorkers(), (tables + threading.tablesPerWorker() - 1) / threading.tablesPerWorker());
        int limit = all.size() + newTables.size();
        while (threading.splitTransactions() && all.size() < Math.min(wanted, limit)) {
            add();
        }
        List<Integer> loads = new ArrayList<>(IntStream.range(0, all.size())
                .mapToObj(id -> all.get(id).roster().all().size()
                        + all.get(id).capture().arrivals().size())
                .toList());
        Map<Worker, List<TableName>> shares = new LinkedHashMap<>();
        for (TableName table : newTables) {
            int lightest = loads.indexOf(Collections.min(loads));
            loads.set(lightest, loads.get(lightest) + 1);
            shares.computeIfAbsent(all.get(lightest), worker -> new ArrayList<>())
                    .add(table);
        }
        return shares;
    }

    private void add() {
        try {
            if (store.journals().size() == all.size()) {
                // What the operator has ordered for a sink holds in every worker.
                Journal journal = store.addJournal();
                all.get(0)
                        .deliveries()
                        .forEach(delivery ->
                                delivery.progress().noteForNewJournal(adopting).forEach(journal::put));
            }
            all.add(new Worker(all.size(), store, surroundings, budget, onCaptureFailure, onFailure));
        } catch (IOException e) {
            throw StateStore.failure(e);
        }
        bind();
    }

    private void bind() {
        for (Worker worker : all) {
            worker.sinks().bind(targets.bindings());
            if (delivering) {
                worker.deliveries().forEach(Delivery::start);
            }
        }
    }
}
