package oni.bench.scenario;

import java.util.List;
import oni.bench.harness.Child;
import oni.bench.harness.Daemon;
import oni.bench.harness.Report;
import oni.bench.harness.Sample;
import oni.bench.harness.Scenario;
import oni.bench.harness.Setup;
import oni.bench.harness.Side;
import oni.bench.harness.Trial;
import oni.bench.peer.DiskWriter;
import oni.bench.peer.RawReader;
import oni.link.AdminCommand;
import oni.simulator.option.GeneratedLog;

/** Capture into the journal while the sink is paused, against the slower of raw reads and the disk. */
public final class JournalScenario implements Scenario {
    private static final long CHANGES = 6_000_000;

    /** What our last run wrote for each change, which the disk's run then writes too. */
    private double bytesPerChange;

    @Override
    public void run(Setup setup, Report report) throws Exception {
        for (int rows : new int[] {1, 100}) {
            GeneratedLog log = GeneratedLog.of(setup.scaled(CHANGES)).withRowsPerTransaction(rows);
            report.compare(
                    setup,
                    rows + "-row transactions",
                    new Side("Oni Ripper, to the journal", trial -> journal(trial, log)),
                    new Side("The driver's raw reads", trial -> Sides.reader(trial, log, RawReader.class)),
                    new Side("The disk, as many bytes and one sync", trial -> disk(trial, log)));
        }
    }

    private Sample journal(Trial trial, GeneratedLog log) throws Exception {
        Daemon daemon = trial.daemon(log, Sides.fileTarget("jsonl"));
        daemon.command(AdminCommand.PAUSE, Sides.SINK);
        Sample sample = trial.stream(log, daemon.process(), logged -> daemon.awaitBacklog(logged.transactions()));
        bytesPerChange = daemon.status().at("/sinks/0/backlog_bytes").asDouble()
                / trial.logged().changes();
        daemon.command(AdminCommand.RESUME, Sides.SINK);
        daemon.awaitDelivered(trial.logged());
        Sides.stopAndCheckFiles(trial, daemon);
        return sample;
    }

    private Sample disk(Trial trial, GeneratedLog log) throws Exception {
        long bytes = Math.round(bytesPerChange * log.changes());
        Child writer = trial.java(List.of(), DiskWriter.class);
        writer.answer();
        writer.ask(bytes / 2);
        return writer.measure(log.changes(), () -> {
            if (Long.parseLong(writer.ask(bytes)) != bytes / 2 + bytes) {
                throw new IllegalStateException("The disk's file has the wrong size");
            }
        });
    }
}
