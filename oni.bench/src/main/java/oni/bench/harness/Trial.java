package oni.bench.harness;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import oni.simulator.Simulator;
import oni.simulator.option.GeneratedLog;

/** One run of one side, with a source and a directory of its own. The source runs in the harness's JVM. */
public final class Trial implements AutoCloseable {
    /** Options for a peer that makes garbage: it has both cores, and seldom needs to collect. */
    public static final List<String> ROOMY_JVM = List.of("-XX:+UseParallelGC", "-Xms512m", "-Xmx512m");

    /** The collector and heap that {@code bin/oni_ripper} gives, for the engine when it is embedded. */
    public static final List<String> LAUNCHERS_JVM = List.of("-XX:+UseSerialGC", "-Xms48m", "-XX:NewRatio=1");

    /** The daemon's configuration, in the trial's directory. */
    public static final String CONFIG = "config.yml";

    private static final int WARM_UP_DIVISOR = 2;

    private final Setup setup;
    private final Path dir;
    private final Simulator source = Simulator.start();
    private final List<Child> children = new ArrayList<>();
    private Tally logged = Tally.NONE;

    /** Returns once a side has handled all that was logged so far. */
    public interface CatchUp {
        void await(Tally logged) throws Exception;
    }

    public Trial(Setup setup) throws IOException {
        this.setup = setup;
        dir = Files.createTempDirectory(Files.createDirectories(setup.dir()), "trial");
    }

    public Path dir() {
        return dir;
    }

    public Simulator source() {
        return source;
    }

    /** Returns the JDBC URL of a database of the source, with the login. */
    public String url(String database) {
        return source.url(database) + ";user=" + Simulator.USER + ";password=" + Simulator.PASSWORD;
    }

    /** Starts the distribution on the tables of a log, and waits until it is ready. The YAML follows the source's. */
    public Daemon daemon(GeneratedLog log, String yaml) throws IOException, InterruptedException {
        return daemon(log, "'bench*'", yaml);
    }

    /** The same with one entry of {@code source.tables}. */
    public Daemon daemon(GeneratedLog log, String table, String yaml) throws IOException, InterruptedException {
        source.createTables(log);
        Files.writeString(
                dir.resolve(CONFIG),
                "source:\n  url: '" + url(Simulator.DATABASE) + "'\n  tables: [" + table + "]\n" + yaml + "\n");
        return daemonAgain();
    }

    /** Starts the distribution on the configuration and the state that are there. */
    public Daemon daemonAgain() throws IOException, InterruptedException {
        return new Daemon(start(script("-c", CONFIG), Redirect.PIPE), dir.resolve("config.state"));
    }

    /** Times a command of the distribution, from its launch to its end. */
    public Sample command(long changes, Path output, String... arguments) throws Exception {
        return start(script(arguments), Redirect.to(output.toFile())).measureLife(changes);
    }

    private static List<String> script(String... arguments) {
        Path script = Setup.checkout().resolve("oni.boot/target/oni-ripper/bin/oni_ripper");
        return Stream.concat(Stream.of(script.toString()), Stream.of(arguments)).toList();
    }

    /** Starts a class of the benchmarks in a JVM of its own. */
    public Child java(List<String> jvmOptions, Class<?> main, Object... arguments) throws IOException {
        return java("", jvmOptions, main, arguments);
    }

    /** The same for a class that runs Debezium, with {@code --debezium} or its own versions of libraries in front. */
    public Child debezium(List<String> jvmOptions, Class<?> main, Object... arguments) throws IOException {
        String first = setup.debezium().orElse(Setup.checkout() + "/oni.bench/target/debezium/*");
        return java(first + ":", jvmOptions, main, arguments);
    }

    private Child java(String inFront, List<String> jvmOptions, Class<?> main, Object[] arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(jvmOptions);
        command.add("-cp");
        command.add(inFront + System.getProperty("java.class.path"));
        command.add(main.getName());
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return start(command, Redirect.PIPE);
    }

    /** Appends to the source's log, and returns the tally of all that it holds. */
    public Tally append(GeneratedLog log) {
        logged = logged.plus(log);
        source.append(log);
        return logged;
    }

    public Tally logged() {
        return logged;
    }

    /**
     * The clock rule of every side. The process is connected and idle. It first handles a log of half the length,
     * untimed. The clock runs from the moment that the log is appended until the side has handled it.
     */
    public Sample stream(GeneratedLog log, Child process, CatchUp catchUp) throws Exception {
        long warmUp = Math.max(1, log.changes() / WARM_UP_DIVISOR);
        catchUp.await(append(new GeneratedLog(warmUp, log.tables(), log.rowsPerTransaction(), log.rows())));
        // The tally is worked out before the clock starts.
        logged = logged.plus(log);
        return process.measure(log.changes(), () -> {
            source.append(log);
            catchUp.await(logged);
        });
    }

    /** Ends its processes, and deletes its directory. */
    @Override
    public void close() throws IOException {
        children.forEach(Child::kill);
        source.close();
        try (Stream<Path> files = Files.walk(dir)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private Child start(List<String> command, Redirect output) throws IOException {
        Child child = new Child(command, dir, output, dir.resolve("process" + children.size() + ".log"));
        children.add(child);
        return child;
    }
}
