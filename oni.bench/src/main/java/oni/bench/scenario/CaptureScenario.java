package oni.bench.scenario;

import oni.bench.harness.Report;
import oni.bench.harness.Scenario;
import oni.bench.harness.Setup;
import oni.bench.harness.Side;
import oni.simulator.option.GeneratedLog;

/** Driver, journal and JSON lines, all durable, against IBM's client merely decoding. */
public final class CaptureScenario implements Scenario {
    private static final long CHANGES = 4_000_000;

    @Override
    public void run(Setup setup, Report report) throws Exception {
        for (int rows : new int[] {1, 100}) {
            GeneratedLog log = GeneratedLog.of(setup.scaled(CHANGES)).withRowsPerTransaction(rows);
            compare(setup, report, rows + "-row transactions", log);
        }
    }

    static void compare(Setup setup, Report report, String title, GeneratedLog log) throws Exception {
        report.compare(
                setup,
                title,
                new Side("Oni Ripper, to jsonl", trial -> Sides.daemonToFiles(trial, log, "jsonl")),
                Sides.ibmDecoder(log));
    }
}
