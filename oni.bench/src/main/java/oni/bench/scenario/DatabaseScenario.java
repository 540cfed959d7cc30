package oni.bench.scenario;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import oni.bench.harness.Child;
import oni.bench.harness.Daemon;
import oni.bench.harness.Report;
import oni.bench.harness.Sample;
import oni.bench.harness.Scenario;
import oni.bench.harness.Setup;
import oni.bench.harness.Side;
import oni.bench.harness.Tally;
import oni.bench.harness.Trial;
import oni.bench.peer.DebeziumJdbc;
import oni.link.AdminCommand;
import oni.simulator.option.GeneratedLog;
import oni.test.database.Database;

/**
 * Sink against sink, into the same durable database. Ours reads a backlog from its journal, and Debezium's is handed
 * records from memory. Each first applies a log of the same length, untimed, and both must leave the same rows.
 */
public final class DatabaseScenario implements Scenario {
    private static final long CHANGES = 600_000;
    private static final int TABLES = 4;
    private static final List<String> PEER_JVM = List.of("-XX:+UseParallelGC", "-Xms3g", "-Xmx3g");

    private final Brand brand;
    private List<String> firstDigest = List.of();

    public DatabaseScenario(Brand brand) {
        this.brand = brand;
    }

    @Override
    public void run(Setup setup, Report report) throws Exception {
        Brand.Server server = brand.start();
        try (AutoCloseable process = server.process()) {
            for (int rows : new int[] {1, 100}) {
                GeneratedLog log = GeneratedLog.of(setup.scaled(CHANGES))
                        .withTables(TABLES)
                        .withRowsPerTransaction(rows);
                report.compare(
                        setup,
                        rows + "-row transactions",
                        new Side("Oni Ripper, from its journal", trial -> ours(trial, log, target(server, log))),
                        new Side("Debezium's JDBC sink, from memory", trial -> peer(trial, log, target(server, log))));
            }
        }
    }

    private Sample ours(Trial trial, GeneratedLog log, Database target) throws Exception {
        Daemon daemon = trial.daemon(log, "target: " + target.yaml(Map.of()));
        daemon.awaitDelivered(trial.append(log));
        daemon.command(AdminCommand.PAUSE, target.mode());
        Tally logged = trial.append(log);
        daemon.awaitBacklog(log.transactions());
        brand.settle(target);
        Sample sample = daemon.process().measure(log.changes(), () -> {
            daemon.command(AdminCommand.RESUME, target.mode());
            daemon.awaitDelivered(logged);
        });
        check(target, log);
        return sample;
    }

    private Sample peer(Trial trial, GeneratedLog log, Database target) throws Exception {
        Child peer = trial.debezium(PEER_JVM, DebeziumJdbc.class, brand.batchingUrl(target), log.tables());
        peer.answer();
        peer.ask(-log.changes());
        peer.ask(0);
        peer.ask(-log.changes());
        brand.settle(target);
        Sample sample = peer.measure(log.changes(), () -> peer.ask(0));
        check(target, log);
        return sample;
    }

    private Database target(Brand.Server server, GeneratedLog log) throws Exception {
        Database target = server.databases().call();
        for (String table : log.tableNames()) {
            target.execute(brand.createTable(table));
        }
        return target;
    }

    private void check(Database target, GeneratedLog log) throws SQLException {
        List<String> digest = new ArrayList<>();
        for (String table : log.tableNames()) {
            digest.addAll(target.rows(brand.digestQuery(table)));
            target.execute("DROP TABLE " + table);
        }
        if (firstDigest.isEmpty()) {
            firstDigest = digest;
        }
        if (!digest.equals(firstDigest) || digest.get(0).startsWith("0|")) {
            throw new IllegalStateException("One side left " + firstDigest + ", and another " + digest);
        }
    }
}
