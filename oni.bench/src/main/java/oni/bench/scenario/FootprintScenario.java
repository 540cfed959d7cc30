package oni.bench.scenario;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import oni.bench.harness.Child;
import oni.bench.harness.Daemon;
import oni.bench.harness.JsonOutput;
import oni.bench.harness.Report;
import oni.bench.harness.Sample;
import oni.bench.harness.Scenario;
import oni.bench.harness.Setup;
import oni.bench.harness.SteadyLoad;
import oni.bench.harness.Trial;
import oni.bench.peer.DebeziumFirstEvent;
import oni.simulator.option.GeneratedLog;

/** What the daemon costs its host: memory at full speed, the time to its first event, and CPU when idle. */
public final class FootprintScenario implements Scenario {
    private static final long CHANGES = 4_000_000;
    private static final long SETTLE_MILLIS = 5_000;
    private static final long IDLE_MILLIS = 20_000;
    private static final long TRICKLE_MILLIS = 10;
    private static final double MAX_MEGABYTES = 160;
    private static final double MAX_IDLE_PERCENT = 1;

    private record Cost(double megabytes, double idlePercent) {}

    private record FirstEvent(String product, Duration afterLaunch) {
        double seconds() {
            return afterLaunch.toMillis() / 1e3;
        }
    }

    @Override
    public void run(Setup setup, Report report) throws Exception {
        List<Cost> costs = new ArrayList<>();
        List<FirstEvent> ours = new ArrayList<>();
        List<FirstEvent> theirs = new ArrayList<>();
        for (int round = 0; round < setup.rounds(); round++) {
            costs.add(cost(setup));
            try (Trial trial = new Trial(setup)) {
                ours.add(underTrickle(trial, () -> firstOfOurs(trial)));
            }
            try (Trial trial = new Trial(setup)) {
                theirs.add(underTrickle(trial, () -> firstOfDebezium(trial)));
            }
        }
        double megabytes =
                figure(report, "peak_mb", "Resident at full speed, MB", Report.median(costs, Cost::megabytes));
        double idle = figure(
                report, "idle_cpu_percent", "CPU when idle, % of a core", Report.median(costs, Cost::idlePercent));
        double first = firstEvent(report, "first_event_s", ours);
        double peer = firstEvent(report, "debezium_first_event_s", theirs);
        report.met(megabytes <= MAX_MEGABYTES && idle < MAX_IDLE_PERCENT && first <= peer);
    }

    private static Cost cost(Setup setup) throws Exception {
        try (Trial trial = new Trial(setup)) {
            GeneratedLog log = GeneratedLog.of(setup.scaled(CHANGES));
            Daemon daemon = trial.daemon(log, Sides.fileTarget("jsonl"));
            daemon.awaitDelivered(trial.append(log));
            daemon.awaitDelivered(trial.append(log.withRowsPerTransaction(1)));
            Thread.sleep(setup.scaled(SETTLE_MILLIS));
            Sample idle = daemon.process().measure(0, () -> Thread.sleep(setup.scaled(IDLE_MILLIS)));
            Sides.stopAndCheckFiles(trial, daemon);
            return new Cost(
                    idle.peakMegabytes(),
                    100.0 * idle.cpu().toNanos() / idle.elapsed().toNanos());
        }
    }

    private static FirstEvent firstOfOurs(Trial trial) throws Exception {
        Daemon daemon = trial.daemon(SteadyLoad.TABLES, Sides.fileTarget("jsonl"));
        Path output = trial.dir().resolve(Sides.OUTPUT);
        while (!Files.isDirectory(output) || JsonOutput.files(output).isEmpty()) {
            daemon.process().requireAlive();
            Thread.sleep(1);
        }
        return new FirstEvent("Oni Ripper", daemon.process().age());
    }

    private static FirstEvent firstOfDebezium(Trial trial) throws Exception {
        List<String> options = new ArrayList<>(Trial.ROOMY_JVM);
        options.add("-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");
        Child peer =
                trial.debezium(options, DebeziumFirstEvent.class, trial.source().port());
        return new FirstEvent("Debezium " + peer.answer(), peer.age());
    }

    /** Both start from "now" with no state, so a change must be there for them whenever that is. */
    private static FirstEvent underTrickle(Trial trial, Callable<FirstEvent> start) throws Exception {
        SteadyLoad load = new SteadyLoad(trial.source());
        load.run(1);
        ExecutorService writer = Executors.newSingleThreadExecutor();
        try {
            var writes = writer.submit(() -> {
                while (!writer.isShutdown()) {
                    load.run(1);
                    Thread.sleep(TRICKLE_MILLIS);
                }
                return true;
            });
            FirstEvent first = start.call();
            writer.shutdown();
            writes.get(1, TimeUnit.MINUTES);
            return first;
        } finally {
            writer.shutdown();
        }
    }

    private static double firstEvent(Report report, String name, List<FirstEvent> rounds) {
        String label = "Launch to first event, " + rounds.get(0).product() + ", s";
        return figure(report, name, label, Report.median(rounds, FirstEvent::seconds));
    }

    private static double figure(Report report, String name, String label, double value) {
        report.line("%-52s %8.2f", label, value);
        report.figure(name, value);
        return value;
    }
}
