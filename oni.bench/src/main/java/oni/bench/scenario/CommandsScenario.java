package oni.bench.scenario;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import oni.bench.harness.Daemon;
import oni.bench.harness.Report;
import oni.bench.harness.Scenario;
import oni.bench.harness.Setup;
import oni.bench.harness.Trial;
import oni.link.AdminCommand;
import oni.simulator.option.GeneratedLog;

/** How long an operator waits, for a small installation and for a large one. */
public final class CommandsScenario implements Scenario {
    private static final long BACKLOG_CHANGES = 20_000_000;
    private static final int MANY_TABLES = 1000;

    private final Map<String, List<Duration>> waits = new LinkedHashMap<>();

    @Override
    public void run(Setup setup, Report report) throws Exception {
        for (int round = 0; round < setup.rounds(); round++) {
            operate(setup, "small", GeneratedLog.of(1));
            operate(
                    setup,
                    "large",
                    GeneratedLog.of(setup.scaled(BACKLOG_CHANGES)).withTables(MANY_TABLES));
        }
        report.line("Small is one table and one change; large is 1,000 tables and a backlog of 20 million changes.");
        waits.forEach((name, rounds) -> {
            double seconds = Report.median(rounds, wait -> wait.toMillis() / 1e3);
            report.line("  %-24s %8.2f", name, seconds);
            report.figure(name, seconds);
        });
    }

    private void operate(Setup setup, String size, GeneratedLog log) throws Exception {
        try (Trial trial = new Trial(setup)) {
            Daemon daemon = trial.daemon(log, Sides.fileTarget("jsonl"));
            note(size + "_first_start_s", daemon.process().age());
            daemon.command(AdminCommand.PAUSE, Sides.SINK);
            daemon.awaitBacklog(trial.append(log).transactions());
            Path output = trial.dir().resolve("status");
            note(
                    size + "_status_s",
                    trial.command(0, output, "status", "-c", Trial.CONFIG).elapsed());
            if (!Files.readString(output).contains("PAUSED")) {
                throw new IllegalStateException("The status does not show the paused sink");
            }
            daemon.process().kill();
            daemon = trial.daemonAgain();
            note(size + "_restart_s", daemon.process().age());
            daemon.awaitBacklog(log.transactions());
        }
    }

    private void note(String name, Duration wait) {
        waits.computeIfAbsent(name, first -> new ArrayList<>()).add(wait);
    }
}
