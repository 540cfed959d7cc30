package oni.bench.scenario;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oni.bench.harness.Child;
import oni.bench.harness.Daemon;
import oni.bench.harness.JsonOutput;
import oni.bench.harness.Report;
import oni.bench.harness.Sample;
import oni.bench.harness.Scenario;
import oni.bench.harness.Setup;
import oni.bench.harness.Side;
import oni.bench.harness.Tally;
import oni.bench.harness.Trial;
import oni.bench.peer.CountingCallback;
import oni.link.AdminCommand;
import oni.simulator.Simulator;
import oni.simulator.option.GeneratedLog;

/** The other ways in which changes leave, on one stream, with IBM's client as the yardstick. */
public final class OutputsScenario implements Scenario {
    private static final long CHANGES = 3_000_000;
    private static final int ROWS_PER_TRANSACTION = 1000;
    private static final String TRANSFORMED = "{name: bench1, transform: ["
            + "{column: name, op: hash, secret: not-a-secret}, {column: code, op: redact},"
            + " {column: note, op: mask, match: '([0-9]{2})[0-9]{2}$', pattern: \"'$${1}XX'\"}]}";

    @Override
    public void run(Setup setup, Report report) throws Exception {
        GeneratedLog log = GeneratedLog.of(setup.scaled(CHANGES)).withRowsPerTransaction(ROWS_PER_TRANSACTION);
        report.survey(
                setup,
                "1,000-row transactions",
                Sides.ibmDecoder(log),
                new Side("SQL files", trial -> files(trial, log, List.of("file"))),
                new Side("CSV files", trial -> files(trial, log, List.of("csv"))),
                new Side("Three sinks: SQL, CSV, jsonl", trial -> files(trial, log, List.of("file", "csv", "jsonl"))),
                new Side("Hash, mask and redact, to jsonl", trial -> transformed(trial, log)),
                new Side("A backlog, to jsonl", trial -> backlog(trial, log)),
                new Side("A callback that gets every value", trial -> callback(trial, log)),
                new Side("The command decode, with its launch", trial -> decode(trial, log)));
    }

    private static Sample files(Trial trial, GeneratedLog log, List<String> modes) throws Exception {
        Daemon daemon = trial.daemon(
                log,
                modes.stream()
                        .map(mode ->
                                "{name: " + mode + ", mode: " + mode + ", " + mode + ": {directory: " + mode + "}}")
                        .collect(Collectors.joining(", ", "targets: [", "]")));
        Sample sample = trial.stream(log, daemon.process(), daemon::awaitDelivered);
        daemon.stop();
        for (String mode : modes) {
            Path output = trial.dir().resolve(mode);
            long changes = switch (mode) {
                case "file" -> countLines(output, "-- LSN ");
                case "csv" -> countLines(output, "") - countLines(output, "txid,");
                default -> JsonOutput.tally(output).changes();
            };
            if (changes != trial.logged().changes()) {
                throw new IllegalStateException(mode + " wrote " + changes + " changes of " + trial.logged());
            }
        }
        return sample;
    }

    private static long countLines(Path directory, String start) throws IOException {
        long count = 0;
        for (Path file : JsonOutput.files(directory)) {
            try (Stream<String> lines = Files.lines(file)) {
                count += lines.filter(line -> line.startsWith(start)).count();
            }
        }
        return count;
    }

    private static Sample transformed(Trial trial, GeneratedLog log) throws Exception {
        Daemon daemon = trial.daemon(log, TRANSFORMED, Sides.fileTarget("jsonl"));
        Sample sample = trial.stream(log, daemon.process(), daemon::awaitDelivered);
        Sides.stopAndCheckFiles(trial, daemon);
        return sample;
    }

    private static Sample backlog(Trial trial, GeneratedLog log) throws Exception {
        Daemon daemon = trial.daemon(log, Sides.fileTarget("jsonl"));
        daemon.awaitDelivered(trial.append(log));
        daemon.command(AdminCommand.PAUSE, Sides.SINK);
        Tally logged = trial.append(log);
        daemon.awaitBacklog(log.transactions());
        Sample sample = daemon.process().measure(log.changes(), () -> {
            daemon.command(AdminCommand.RESUME, Sides.SINK);
            daemon.awaitDelivered(logged);
        });
        Sides.stopAndCheckFiles(trial, daemon);
        return sample;
    }

    private static Sample callback(Trial trial, GeneratedLog log) throws Exception {
        trial.source().createTables(log);
        Child engine = trial.java(Trial.LAUNCHERS_JVM, CountingCallback.class, trial.url(Simulator.DATABASE));
        engine.answer();
        return trial.stream(log, engine, logged -> logged.check(engine.ask(logged.transactions())));
    }

    private static Sample decode(Trial trial, GeneratedLog log) throws Exception {
        Daemon daemon = trial.daemon(log, Sides.fileTarget("jsonl") + "\nlogging: {raw_dump: stream}");
        daemon.awaitDelivered(trial.append(log));
        daemon.stop();
        Path output = Files.createDirectory(trial.dir().resolve("decoded"));
        Sample sample = trial.command(log.changes(), output.resolve("lines"), "decode", "stream");
        trial.logged().check(JsonOutput.tally(output));
        return sample;
    }
}
