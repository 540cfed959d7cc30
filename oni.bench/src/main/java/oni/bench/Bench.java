package oni.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import oni.bench.harness.Report;
import oni.bench.harness.Scenario;
import oni.bench.harness.Setup;
import oni.bench.scenario.Brand;
import oni.bench.scenario.CaptureScenario;
import oni.bench.scenario.CommandsScenario;
import oni.bench.scenario.DatabaseScenario;
import oni.bench.scenario.FilesScenario;
import oni.bench.scenario.FootprintScenario;
import oni.bench.scenario.InputsScenario;
import oni.bench.scenario.JournalScenario;
import oni.bench.scenario.KafkaScenario;
import oni.bench.scenario.LatencyScenario;
import oni.bench.scenario.OutputsScenario;
import oni.bench.scenario.SnapshotScenario;
import oni.bench.scenario.VerifyScenario;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs one scenario. Progress goes to standard error, the result to standard output. */
@Command(name = "oni.bench/run", showDefaultValues = true, sortOptions = false)
public final class Bench implements Callable<Integer> {
    private static final Map<String, Scenario> SCENARIOS = Map.ofEntries(
            Map.entry("capture", new CaptureScenario()),
            Map.entry("commands", new CommandsScenario()),
            Map.entry("inputs", new InputsScenario()),
            Map.entry("outputs", new OutputsScenario()),
            Map.entry("kafka-debezium", new KafkaScenario("debezium", 500_000, List.of(100))),
            Map.entry("verify", new VerifyScenario()),
            Map.entry("files", new FilesScenario()),
            Map.entry("footprint", new FootprintScenario()),
            Map.entry("postgres", new DatabaseScenario(Brand.POSTGRES)),
            Map.entry("mariadb", new DatabaseScenario(Brand.MARIADB)),
            Map.entry("journal", new JournalScenario()),
            Map.entry("kafka", new KafkaScenario("oni", 4_000_000, List.of(1, 100))),
            Map.entry("latency", new LatencyScenario()),
            Map.entry("snapshot", new SnapshotScenario()));

    @Parameters(paramLabel = "NAME", description = "The scenario.")
    String name = "";

    @Option(names = "--scale", description = "Multiplies every size and duration; 0.02 only checks that it works.")
    double scale = 1;

    @Option(names = "--rounds", description = "How often each side runs.")
    int rounds = 3;

    @Option(names = "--only", paramLabel = "TEXT", description = "Only the cases with this in their title.")
    String only = "";

    @Option(names = "--dir", description = "A directory on the disk to measure.")
    Path dir = Setup.checkout().resolve("oni.bench/target");

    @Option(names = "--debezium", paramLabel = "CLASSPATH", description = "Another build of Debezium.")
    @Nullable
    String debezium;

    @Option(names = "--help", usageHelp = true, description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Scenario scenario = SCENARIOS.get(name);
        if (scenario == null || scale <= 0 || rounds < 1) {
            System.err.println("NAME must be one of " + new TreeSet<>(SCENARIOS.keySet())
                    + ", and --scale and --rounds must be above 0.");
            return CommandLine.ExitCode.USAGE;
        }
        Report report = new Report(name);
        scenario.run(new Setup(scale, rounds, dir.toAbsolutePath(), Optional.ofNullable(debezium), only), report);
        System.out.println(report.text());
        return CommandLine.ExitCode.OK;
    }
}
