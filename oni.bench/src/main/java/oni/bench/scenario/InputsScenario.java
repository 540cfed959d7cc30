package oni.bench.scenario;

import oni.bench.harness.Report;
import oni.bench.harness.Scenario;
import oni.bench.harness.Setup;
import oni.simulator.option.GeneratedLog;
import oni.simulator.option.RowShape;

/** As {@link CaptureScenario}, on streams of other shapes. */
public final class InputsScenario implements Scenario {
    @Override
    public void run(Setup setup, Report report) throws Exception {
        CaptureScenario.compare(
                setup, report, "200 columns", log(setup, 200_000).withRows(RowShape.WIDE));
        CaptureScenario.compare(
                setup, report, "30 KB strings", log(setup, 30_000).withRows(RowShape.LONG_TEXT));
        CaptureScenario.compare(
                setup, report, "Non-ASCII text", log(setup, 2_000_000).withRows(RowShape.NON_ASCII));
        CaptureScenario.compare(
                setup,
                report,
                "Decimals, floats and dates",
                log(setup, 1_000_000).withRows(RowShape.NUMBERS));
        CaptureScenario.compare(
                setup, report, "1,000 tables", log(setup, 3_000_000).withTables(1000));
        CaptureScenario.compare(
                setup, report, "One transaction", log(setup, 3_000_000).withRowsPerTransaction(Integer.MAX_VALUE));
        CaptureScenario.compare(setup, report, "20,000 changes in all", log(setup, 20_000));
    }

    private static GeneratedLog log(Setup setup, long changes) {
        return GeneratedLog.of(setup.scaled(changes));
    }
}
