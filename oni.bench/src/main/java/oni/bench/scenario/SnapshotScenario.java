package oni.bench.scenario;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import oni.bench.harness.Child;
import oni.bench.harness.Daemon;
import oni.bench.harness.Report;
import oni.bench.harness.Sample;
import oni.bench.harness.Scenario;
import oni.bench.harness.Setup;
import oni.bench.harness.Side;
import oni.bench.harness.Trial;
import oni.bench.peer.TableCopier;
import oni.bench.peer.TableReader;
import oni.link.AdminCommand;
import oni.simulator.Simulator;
import oni.simulator.option.GeneratedLog;
import oni.test.database.Database;
import oni.test.database.PostgresServer;

/**
 * A snapshot of one table into an empty PostgreSQL table, against the slower of a bare read and a bare COPY. Each side
 * first does it all once, untimed.
 */
public final class SnapshotScenario implements Scenario {
    private static final long ROWS = 1_000_000;
    private static final GeneratedLog TABLES = GeneratedLog.of(1);
    private static final String TABLE = TABLES.tableNames().get(0);

    @Override
    public void run(Setup setup, Report report) throws Exception {
        int rows = Math.toIntExact(setup.scaled(ROWS));
        try (PostgresServer server = new PostgresServer(Map.of("fsync", "on"))) {
            Database target = server.newDatabase();
            report.compare(
                    setup,
                    "Snapshot of " + rows + " rows",
                    // It goes first, and so creates the table that the COPY fills too.
                    new Side("Oni Ripper, to PostgreSQL", trial -> snapshot(trial, rows, target)),
                    new Side("A bare JDBC read of the source", trial -> read(trial, rows)),
                    new Side("A bare COPY into the target", trial -> copy(trial, rows, target)));
        }
    }

    private static Sample snapshot(Trial trial, int rows, Database target) throws Exception {
        target.execute("DROP SCHEMA public CASCADE", "CREATE SCHEMA public");
        trial.source().fillTables(TABLES, rows);
        Daemon daemon = trial.daemon(TABLES, "target: " + target.yaml(Map.of()));
        return load(daemon.process(), rows, target, () -> {
            daemon.command(AdminCommand.SNAPSHOT, TABLE);
            daemon.command(AdminCommand.WAIT, "");
        });
    }

    static Sample read(Trial trial, int rows) throws Exception {
        trial.source().fillTables(TABLES, rows);
        Child reader = trial.java(Trial.ROOMY_JVM, TableReader.class, trial.url(Simulator.DATABASE), TABLE);
        reader.answer();
        reader.ask(0);
        return reader.measure(rows, () -> check(rows, reader.ask(0)));
    }

    private static Sample copy(Trial trial, int rows, Database target) throws Exception {
        target.execute("TRUNCATE " + TABLE);
        trial.source().fillTables(TABLES, rows);
        Child copier = trial.java(List.of(), TableCopier.class, trial.url(Simulator.DATABASE), target.url(), TABLE);
        copier.answer();
        return load(copier, rows, target, () -> copier.ask(0));
    }

    private static Sample load(Child process, int rows, Database target, Child.Work load) throws Exception {
        load.run();
        target.execute("TRUNCATE " + TABLE, "CHECKPOINT");
        Sample sample = process.measure(rows, load);
        check(rows, idSum(target));
        return sample;
    }

    private static String idSum(Database target) throws SQLException {
        return target.rows("SELECT SUM(id) FROM " + TABLE).get(0);
    }

    private static void check(long rows, String idSum) {
        if (!idSum.equals(Long.toString(rows * (rows + 1) / 2))) {
            throw new IllegalStateException("The ids of " + rows + " rows add up to " + idSum);
        }
    }
}
