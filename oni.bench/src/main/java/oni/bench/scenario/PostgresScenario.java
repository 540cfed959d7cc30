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
import oni.test.database.PostgresServer;

/**
 * Sink against sink, into the same durable PostgreSQL. Ours reads a backlog from its journal, and Debezium's is handed
 * records from memory. Each first applies a log of the same length, untimed, and both must leave the same rows.
 */
public final class PostgresScenario implements Scenario {
    private static final long CHANGES = 600_000;
    private static final int TABLES = 4;
    private static final String SINK = "postgres";
    private static final List<String> PEER_JVM = List.of("-XX:+UseParallelGC", "-Xms3g", "-Xmx3g");
    private static final Map<String, String> SERVER =
            Map.of("fsync", "on", "shared_buffers", "512MB", "max_wal_size", "8GB", "autovacuum", "off");

    private List<String> firstDigest = List.of();

    @Override
    public void run(Setup setup, Report report) throws Exception {
        try (PostgresServer server = new PostgresServer(SERVER)) {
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
        daemon.command(AdminCommand.PAUSE, SINK);
        Tally logged = trial.append(log);
        daemon.awaitBacklog(log.transactions());
        target.execute("CHECKPOINT");
        Sample sample = daemon.process().measure(log.changes(), () -> {
            daemon.command(AdminCommand.RESUME, SINK);
            daemon.awaitDelivered(logged);
        });
        check(target, log);
        return sample;
    }

    private Sample peer(Trial trial, GeneratedLog log, Database target) throws Exception {
        Child peer = trial.debezium(PEER_JVM, DebeziumJdbc.class, target.url(), log.tables());
        peer.answer();
        peer.ask(-log.changes());
        peer.ask(0);
        peer.ask(-log.changes());
        target.execute("CHECKPOINT");
        Sample sample = peer.measure(log.changes(), () -> peer.ask(0));
        check(target, log);
        return sample;
    }

    private static Database target(PostgresServer server, GeneratedLog log) throws SQLException {
        Database target = server.newDatabase();
        String columns = log.rows()
                .declaration()
                .replace("DATETIME YEAR TO FRACTION", "TIMESTAMP")
                .replace(" CHAR", " VARCHAR");
        for (String table : log.tableNames()) {
            target.execute("CREATE TABLE " + table + " (" + columns + ")");
        }
        return target;
    }

    private void check(Database target, GeneratedLog log) throws SQLException {
        List<String> digest = new ArrayList<>();
        for (String table : log.tableNames()) {
            digest.addAll(target.rows("SELECT count(*), sum(hashtext(t::text)) FROM " + table + " t"));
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
