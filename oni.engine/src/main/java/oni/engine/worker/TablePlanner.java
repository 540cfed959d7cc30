package oni.engine.worker;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oni.api.change.Table;
import oni.engine.archive.SchemaArchive;
import oni.engine.capture.TableState.Phase;
import oni.engine.catalog.Catalog;
import oni.engine.catalog.CatalogTable;
import oni.engine.catalog.SelectedTable;
import oni.engine.catalog.Selection;
import oni.engine.config.EngineConfig;
import oni.engine.config.TableName;
import oni.engine.io.Deadline;
import oni.engine.source.Connector;
import oni.engine.source.Source;

/** Decides which tables are captured: at the start, at a reload, and as tables are added. */
public final class TablePlanner {
    private static final Duration RELOAD_LIMIT = Duration.ofSeconds(30);

    /**
     * What a configuration selects from the catalog.
     *
     * @param tables without the released ones, which may be in the middle of a change
     */
    public record Plan(String server, Map<TableName, SelectedTable> tables) {}

    private final Surroundings surroundings;
    private final Workers workers;
    private final Connector connector;
    private volatile Map<TableName, Table> described = Map.of();

    public TablePlanner(Surroundings surroundings, Workers workers, Connector connector) {
        this.surroundings = surroundings;
        this.workers = workers;
        this.connector = connector;
    }

    /** Returns the columns and key of each table, once the catalog has been read. */
    public Map<TableName, Table> described() {
        return described;
    }

    /** Checks a configuration against the catalog, and changes nothing. */
    public Plan plan(EngineConfig config, Set<TableName> leaving) throws SQLException {
        try (Source source = connector.connect()) {
            Selection selection = new Selection(config, Catalog.read(source.sql()));
            Set<TableName> released = new HashSet<>(leaving);
            workers.holdings().stream()
                    .filter(holding -> holding.table().phase() == Phase.RELEASED)
                    .forEach(holding -> released.add(holding.table().name()));
            SchemaArchive.open(config.source(), surroundings.log())
                    .ifPresent(archive -> released.addAll(archive.absent(selection)));
            selection.checkPatterns(released);
            Map<TableName, SelectedTable> tables = new HashMap<>();
            for (CatalogTable table : selection.admitted()) {
                if (!released.contains(table.name())) {
                    tables.put(table.name(), selection.select(table));
                }
            }
            return new Plan(source.facts().server(), tables);
        }
    }

    /** Starts capture by the plan, and returns who got which of the new tables. */
    public synchronized Map<Worker, List<TableName>> start(Plan plan) {
        return start(plan, plan.tables().values());
    }

    /** As {@link #start(Plan)}, but the tables that have a worker are not archived and reported again. */
    public synchronized Map<Worker, List<TableName>> startNew(Plan plan) {
        Set<TableName> known = workers.assigned().keySet();
        return start(
                plan,
                plan.tables().values().stream()
                        .filter(table -> !known.contains(table.name()))
                        .toList());
    }

    private Map<Worker, List<TableName>> start(Plan plan, Collection<SelectedTable> toReport) {
        Map<TableName, Table> now = new HashMap<>();
        plan.tables().forEach((name, table) -> now.put(name, table.output()));
        described = Map.copyOf(now);
        archive(toReport);
        for (SelectedTable table : toReport) {
            if (!table.skipped().isEmpty()) {
                surroundings
                        .log()
                        .warn(
                                "TABLE",
                                table.name() + " is captured without " + String.join(", ", table.skipped())
                                        + ", which the CDC API cannot carry");
            }
        }
        return workers.startCapture(plan.tables().keySet());
    }

    /** Applies the plan of a configuration that has just come into force. */
    public void change(Plan plan, boolean sourceSettingsChanged) {
        Deadline deadline = Deadline.in(RELOAD_LIMIT);
        Selection rules = new Selection(surroundings.config().get(), List.of());
        for (Worker worker : workers.all()) {
            boolean differs = worker.roster().all().stream().anyMatch(table -> {
                SelectedTable next = plan.tables().get(table.name());
                return next != null
                        ? !next.output().equals(described.get(table.name()))
                        : table.phase() != Phase.HEARTBEAT && !rules.admits(table.name());
            });
            if (differs || sourceSettingsChanged) {
                worker.capture().renewSession(deadline);
            }
        }
        start(plan).forEach((worker, tables) -> worker.capture().awaitCaptured(tables, deadline));
    }

    /** Has a released or new table captured, and returns its worker. */
    public synchronized Worker add(SelectedTable table, boolean resync) {
        archive(List.of(table));
        Worker worker = workers.assign(table.name());
        Map<TableName, Table> now = new HashMap<>(described);
        now.put(table.name(), table.output());
        described = Map.copyOf(now);
        worker.snapshots().orderResync(table.name(), resync);
        worker.capture().start(List.of(table.name()));
        return worker;
    }

    /** Returns the tables that the patterns admit and no worker has. */
    public List<TableName> uncaptured() throws SQLException {
        try (Source source = connector.connect()) {
            Set<TableName> known = workers.assigned().keySet();
            return new Selection(surroundings.config().get(), Catalog.read(source.sql()))
                    .admitted().stream()
                            .map(CatalogTable::name)
                            .filter(name -> !known.contains(name))
                            .toList();
        }
    }

    public boolean isKeyless(TableName name) {
        Table table = described.get(name);
        return table != null && table.key().isEmpty();
    }

    private void archive(Collection<SelectedTable> tables) {
        SchemaArchive.open(surroundings.config().get().source(), surroundings.log())
                .ifPresent(archive -> tables.forEach(table -> archive.compare(table.source(), Instant.now())));
    }
}
