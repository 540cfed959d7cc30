package oni.engine.command;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import oni.api.change.Lsn;
import oni.api.change.Table;
import oni.api.config.ConfigException;
import oni.api.engine.OniException;
import oni.api.sink.Finding;
import oni.api.sink.Finding.Level;
import oni.engine.archive.SchemaArchive;
import oni.engine.catalog.Catalog;
import oni.engine.catalog.CatalogTable;
import oni.engine.catalog.SelectedTable;
import oni.engine.catalog.Selection;
import oni.engine.config.EngineConfig;
import oni.engine.config.TableName;
import oni.engine.delivery.Binding;
import oni.engine.source.CdcApi;
import oni.engine.source.DatabaseFacts;
import oni.engine.source.Faults;
import oni.engine.source.LogWindow;
import oni.engine.source.Source;
import oni.engine.worker.Surroundings;
import oni.engine.worker.Targets;

/** Finds out whether capture could start, and changes nothing: it opens no CDC session and no journal. */
public final class Preflight {
    private final Surroundings surroundings;
    private final EngineConfig config;
    private final List<Finding> findings = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();

    private interface Check {
        void run() throws SQLException;
    }

    private Preflight(Surroundings surroundings) {
        this.surroundings = surroundings;
        config = surroundings.config().get();
    }

    public static List<Finding> run(Surroundings surroundings) {
        Preflight preflight = new Preflight(surroundings);
        preflight.check("source", preflight::source);
        preflight.check("targets", preflight::targets);
        return List.copyOf(preflight.findings);
    }

    private void source() throws SQLException {
        try (Source source = surroundings.newConnector().connect()) {
            DatabaseFacts facts = source.facts();
            add(
                    Level.OK,
                    "source",
                    "database " + facts.database() + " on " + facts.server() + ", locale " + facts.locale()
                            + ", read as " + facts.charset());
            boolean blind = facts.buffered() && config.source().heartbeatTable().isEmpty();
            add(
                    blind ? Level.WARNING : Level.OK,
                    "logging mode",
                    !facts.buffered()
                            ? "unbuffered"
                            : !blind
                                    ? "buffered, flushed by the heartbeat"
                                    : "buffered: a commit is seen only when the log buffer is flushed, so wait,"
                                            + " release and snapshots may not finish on a quiet database. Set"
                                            + " source.heartbeat_table.");
            check("rights", () -> rights(source));
            check("log headroom", () -> logs(source.logWindow()));
            check("tables", () -> tables(source));
        }
    }

    private void rights(Source source) throws SQLException {
        try (CdcApi cdc = source.openCdc()) {
            String user = cdc.user();
            add(
                    user.equals("informix") ? Level.OK : Level.WARNING,
                    "rights",
                    "user " + user + " can open syscdcv1"
                            + (user.equals("informix")
                                    ? ""
                                    : ", but IBM allows the CDC functions only to user informix"));
        }
    }

    private void logs(LogWindow window) {
        long pages = window.logs().stream().mapToLong(LogWindow.LogFile::pages).sum();
        long start = config.source().startLsn() == 0
                ? window.beforeHead()
                : config.source().startLsn();
        boolean gone = start < window.oldest();
        add(
                gone ? Level.WARNING : Level.OK,
                "log headroom",
                gone
                        ? "source.start_lsn has left the logs, which begin at " + Lsn.format(window.oldest())
                                + ". It is used only where there is no journal."
                        : String.format(
                                Locale.ROOT,
                                "%d logs of %d pages in all; %.0f%% can fill before %s is overwritten",
                                window.logs().size(),
                                pages,
                                100 * window.headroom(start),
                                Lsn.format(start)));
    }

    private void tables(Source source) throws SQLException {
        Selection selection = new Selection(config, Catalog.read(source.sql()));
        List<TableName> absent = SchemaArchive.open(
                        config.source(), (severity, tag, message) -> add(Level.WARNING, "schema archive", message))
                .map(archive -> archive.absent(selection))
                .orElse(List.of());
        check("tables", () -> selection.checkPatterns(absent));
        Set<Integer> altering = source.partitionsWithPendingAlter();
        for (CatalogTable table : selection.admitted()) {
            check("table " + table.name(), () -> table(selection.select(table), altering.contains(table.partition())));
        }
        if (!tables.isEmpty()) {
            add(
                    Level.WARNING,
                    "full row logging",
                    "Capture switches it on for the " + tables.size() + " tables above, and"
                            + " leaves it on. That blocks ALTER and DROP on them until oni_ripper release or"
                            + " teardown.");
        }
    }

    private void table(SelectedTable selected, boolean altering) {
        Table table = selected.output();
        String subject = "table " + selected.name();
        tables.add(table);
        List<String> key = table.key().stream()
                .map(index -> table.columns().get(index).name())
                .toList();
        add(
                key.isEmpty() ? Level.WARNING : Level.OK,
                subject,
                table.columns().size() + " columns, "
                        + (key.isEmpty()
                                ? "no key: a target must match its rows by all their values, which is slow"
                                : "key (" + String.join(", ", key) + ")"));
        if (!selected.skipped().isEmpty()) {
            add(Level.WARNING, subject, "unsupported columns are left out: " + String.join(", ", selected.skipped()));
        }
        selected.source().columns().stream()
                .dropWhile(column -> !Set.of("SET", "MULTISET", "LIST").contains(column.typeName()))
                .filter(column -> selected.columnNames().contains(column.name()))
                .findFirst()
                .ifPresent(column -> add(
                        Level.WARNING,
                        subject,
                        "column " + column.name() + " comes after a collection"
                                + " column, and some servers are reported not to send such columns."
                                + " Check its first changes."));
        if (altering) {
            add(
                    Level.WARNING,
                    subject,
                    "an in-place ALTER is pending, which can break capture. Finish it first, with an"
                            + " UPDATE of every row.");
        }
    }

    private void targets() {
        Targets targets = new Targets(surroundings, config.targets());
        targets.checkComplete(List.of());
        targets.bindings().forEach((name, binding) -> {
            if (binding instanceof Binding.Bound bound) {
                List<Finding> own = bound.target().check(tables);
                findings.addAll(own);
                if (own.isEmpty()) {
                    add(Level.OK, "target " + name, "the settings of mode " + bound.mode() + " are valid");
                }
            }
        });
    }

    private void check(String subject, Check check) {
        try {
            check.run();
        } catch (SQLException e) {
            add(Level.ERROR, subject, String.valueOf(Faults.failure(e).getMessage()));
        } catch (OniException | ConfigException e) {
            add(Level.ERROR, subject, String.valueOf(e.getMessage()));
        }
    }

    private void add(Level level, String subject, String message) {
        findings.add(new Finding(level, subject, message));
    }
}
