package oni.bench.scenario;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import oni.bench.harness.Child;
import oni.bench.harness.Delays;
import oni.bench.harness.Report;
import oni.bench.harness.Scenario;
import oni.bench.harness.Setup;
import oni.bench.harness.SteadyLoad;
import oni.bench.harness.Trial;
import oni.bench.peer.Callback;
import oni.simulator.Simulator;

/** The time from a commit to its delivery at 10,000 changes a second, beside the disk's own sync. */
public final class LatencyScenario implements Scenario {
    private static final long TRANSACTIONS = 15L * SteadyLoad.TRANSACTIONS_PER_SECOND;
    private static final long SYNCS = 3000;
    private static final int SYNC_BYTES = 4096;
    private static final double ALLOWANCE_MILLIS = 5;
    private static final double LIMIT_MILLIS = 50;
    private static final double LEAST_RATE = 0.98 * SteadyLoad.ROWS * SteadyLoad.TRANSACTIONS_PER_SECOND;

    /** Starts a receiver, warms it up with so many transactions of the load, and times as many again. */
    private interface Route {
        Outcome time(Trial trial, SteadyLoad load, long transactions) throws Exception;
    }

    record Outcome(Delays delays, double changesPerSecond) {}

    @Override
    public void run(Setup setup, Report report) throws Exception {
        report.line("%-28s %10s %10s %10s %12s", "milliseconds", "median", "p99", "max", "changes/s");
        for (Map.Entry<String, Route> route : List.of(
                Map.<String, Route>entry("callback", LatencyScenario::callback),
                Map.<String, Route>entry("kafka", KafkaLatency::time))) {
            measure(setup, report, route.getKey(), route.getValue());
        }
    }

    private static void measure(Setup setup, Report report, String name, Route route) throws Exception {
        List<Delays> syncs = new ArrayList<>();
        List<Outcome> outcomes = new ArrayList<>();
        for (int round = 0; round < setup.rounds(); round++) {
            try (Trial trial = new Trial(setup)) {
                syncs.add(diskSync(trial, setup.scaled(SYNCS)));
                outcomes.add(route.time(trial, new SteadyLoad(trial.source()), setup.scaled(TRANSACTIONS)));
            }
        }
        Delays sync = medians(syncs);
        Delays ours = medians(outcomes.stream().map(Outcome::delays).toList());
        double rate = Report.median(outcomes, Outcome::changesPerSecond);
        report.line(
                "  %-26s %10.2f %10.2f %10.2f %,12.0f",
                "Commit to " + name, ours.median(), ours.p99(), ours.max(), rate);
        report.line("  %-26s %10.2f %10.2f %10.2f", "The disk's own sync", sync.median(), sync.p99(), sync.max());
        report.figure(name + "_p99_ms", ours.p99());
        report.figure(name + "_sync_p99_ms", sync.p99());
        report.figure(name + "_changes_per_second", rate);
        report.met(ours.p99() <= sync.p99() + ALLOWANCE_MILLIS && ours.p99() < LIMIT_MILLIS && rate >= LEAST_RATE);
    }

    private static Outcome callback(Trial trial, SteadyLoad load, long transactions) throws Exception {
        Child engine = trial.java(Trial.LAUNCHERS_JVM, Callback.class, trial.url(Simulator.DATABASE));
        engine.answer();
        load.run(transactions);
        engine.ask(transactions);
        double rate = load.run(transactions);
        return new Outcome(
                Delays.of(Stream.of(engine.ask(transactions).split(" ")).mapToLong(Long::parseLong)), rate);
    }

    private static Delays diskSync(Trial trial, long count) throws IOException {
        LongStream.Builder micros = LongStream.builder();
        try (FileChannel file = FileChannel.open(trial.dir().resolve("synced"), CREATE_NEW, WRITE)) {
            for (long done = 0; done < count; done++) {
                long start = Delays.now();
                file.write(ByteBuffer.allocate(SYNC_BYTES));
                file.force(false);
                micros.add(Delays.now() - start);
            }
        }
        return Delays.of(micros.build());
    }

    private static Delays medians(List<Delays> rounds) {
        return new Delays(
                Report.median(rounds, Delays::median),
                Report.median(rounds, Delays::p99),
                Report.median(rounds, Delays::max));
    }
}
