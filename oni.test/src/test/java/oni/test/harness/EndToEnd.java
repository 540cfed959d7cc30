package oni.test.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import oni.simulator.Simulator;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * The base of a test that runs the distribution. Each test has its own directory, which is the working directory of its
 * processes and holds {@code config.yml}. Whatever it started is killed afterwards.
 *
 * <pre>{@code
 * source().sql("CREATE TABLE t (id INT PRIMARY KEY)");
 * configure("target: {mode: json, json: {directory: out}}");
 * Program daemon = startDaemon();
 * source().sql("INSERT INTO t VALUES (1)");
 * admin("wait").exits(0);
 * assertThat(Output.ids(dir.resolve("out"))).containsExactly(1);
 * }</pre>
 */
public abstract class EndToEnd {
    public static final Path DISTRIBUTION =
            Path.of(System.getProperty("oni.test.distribution")).normalize();
    public static final String CONFIG = "config.yml";

    /** Added to the environment of each process from now on. Short runs are cheaper without the optimising compiler. */
    protected final Map<String, String> environment =
            new HashMap<>(Map.of("JAVA_HOME", System.getProperty("java.home"), "JAVA_OPTS", "-XX:TieredStopAtLevel=1"));

    @TempDir
    protected Path dir;

    private final List<Program> programs = new ArrayList<>();
    private Source source;

    /** Waits with a bound that a loaded machine meets. */
    public static ConditionFactory await() {
        return Awaitility.await()
                .atMost(Duration.ofSeconds(120))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .pollInSameThread();
    }

    /** Returns a loopback port for a process that cannot pick its own. */
    protected static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            return socket.getLocalPort();
        }
    }

    /** Returns the test's source, which starts at the first call. */
    protected Source source() throws SQLException {
        if (source == null) {
            source = Source.start();
        }
        return source;
    }

    /** Makes the test's source a simulator with these settings. On a real server this skips the test. */
    protected Source simulatedSource(Consumer<Simulator.Builder> settings) throws SQLException {
        source = Source.simulated(settings);
        return source;
    }

    /** Writes {@code config.yml}: the source's block, then this text, whose first lines may continue that block. */
    protected Path configure(String yaml) throws IOException, SQLException {
        return Files.writeString(dir.resolve(CONFIG), source().yaml() + yaml + "\n");
    }

    /** Starts a daemon on {@code config.yml}, and waits until it is ready. */
    protected Program startDaemon(String... flags) throws IOException {
        return launchDaemon(flags).awaitLog("[READY]");
    }

    /** Starts a daemon on {@code config.yml}, and does not wait. */
    protected Program launchDaemon(String... flags) throws IOException {
        return oniRipper(
                Stream.concat(Stream.of("-c", CONFIG), Stream.of(flags)).toArray(String[]::new));
    }

    /** Starts a subcommand with {@code -c config.yml}. */
    protected Program admin(String... words) throws IOException {
        return oniRipper(
                Stream.concat(Stream.of(words), Stream.of("-c", CONFIG)).toArray(String[]::new));
    }

    /** Returns what {@code status --json} prints. */
    protected JsonNode status() throws IOException {
        return Output.parse(admin("status", "--json").exits(0).out()).get(0);
    }

    /** Starts {@code bin/oni_ripper}. */
    protected Program oniRipper(String... arguments) throws IOException {
        return script("oni_ripper", arguments);
    }

    /** Starts any script in {@code bin/}. */
    protected Program script(String name, String... arguments) throws IOException {
        return run(Stream.concat(Stream.of(DISTRIBUTION + "/bin/" + name), Stream.of(arguments))
                .toArray(String[]::new));
    }

    /** Starts any command, with {@code tmp} in the test's directory as its TMPDIR. */
    protected Program run(String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(dir.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("INFORMIX") || name.equals("STATE_DIRECTORY"));
        builder.environment()
                .put("TMPDIR", Files.createDirectories(dir.resolve("tmp")).toString());
        builder.environment().putAll(environment);
        Path outputs = Files.createDirectories(dir.resolve("processes"));
        Program program = new Program(builder, outputs.resolve(Integer.toString(programs.size())));
        programs.add(program);
        return program;
    }

    @AfterEach
    void endProcessesAndSource() throws SQLException {
        programs.forEach(Program::kill);
        if (source != null) {
            source.close();
        }
    }
}
