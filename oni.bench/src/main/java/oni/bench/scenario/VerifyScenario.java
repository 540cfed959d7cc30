package oni.bench.scenario;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import oni.bench.harness.Daemon;
import oni.bench.harness.Report;
import oni.bench.harness.Sample;
import oni.bench.harness.Scenario;
import oni.bench.harness.Setup;
import oni.bench.harness.Side;
import oni.bench.harness.Trial;
import oni.link.AdminCommand;
import oni.simulator.option.GeneratedLog;
import oni.test.database.Database;
import oni.test.database.PostgresServer;

/** The command {@code verify} on an equal copy in PostgreSQL, with its launch, against a bare read of the source. */
public final class VerifyScenario implements Scenario {
    private static final long ROWS = 1_000_000;
    private static final GeneratedLog TABLES = GeneratedLog.of(1);

    @Override
    public void run(Setup setup, Report report) throws Exception {
        int rows = Math.toIntExact(setup.scaled(ROWS));
        try (PostgresServer server = new PostgresServer(Map.of())) {
            report.compare(
                    setup,
                    "A table of " + rows + " rows",
                    new Side("Oni Ripper, verify", trial -> verify(trial, rows, server.newDatabase())),
                    new Side("A bare JDBC read of the source", trial -> SnapshotScenario.read(trial, rows)));
        }
    }

    private static Sample verify(Trial trial, int rows, Database target) throws Exception {
        trial.source().fillTables(TABLES, rows);
        Daemon daemon = trial.daemon(TABLES, "snapshot: initial\ntarget: " + target.yaml(Map.of()));
        daemon.command(AdminCommand.WAIT, "");
        Path output = trial.dir().resolve("findings");
        Sample sample = trial.command(rows, output, "verify", "-c", Trial.CONFIG);
        if (!Files.readString(output).contains("rows=" + rows)) {
            throw new IllegalStateException("Not all rows were verified: " + Files.readString(output));
        }
        return sample;
    }
}
