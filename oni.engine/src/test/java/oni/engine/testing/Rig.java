package oni.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import oni.api.config.Config;
import oni.api.engine.Engine;
import oni.api.engine.StartOptions;
import oni.api.engine.Status;
import oni.api.sink.SinkFactory;
import oni.api.sink.Target;
import oni.api.sink.TargetConfig;
import oni.engine.Ripper;
import oni.engine.daemon.DaemonEngine;
import oni.engine.delivery.SinkRegistry;
import oni.simulator.Simulator;
import oni.simulator.option.Switch;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** A simulator, an engine, and targets in memory. The configuration starts with one target, named {@code main}. */
public final class Rig implements AutoCloseable {
    public static final Duration LIMIT = Duration.ofSeconds(Long.getLong("oni.test.patience", 60));

    public final Simulator server;
    public final SinkRegistry sinks = new SinkRegistry();
    public final SinkFactory factory = newFactory();
    public final List<String> log = new CopyOnWriteArrayList<>();
    public Config config;
    public DaemonEngine engine;
    public Engine.Run run;

    private final Map<String, MemoryTarget> targets = new ConcurrentHashMap<>();
    private String database = Simulator.DATABASE;

    public Rig(Path stateDir, Switch... switches) {
        this(stateDir, Simulator.builder().switches(switches).start());
    }

    public Rig(Path stateDir, Simulator server) {
        this.server = server;
        sinks.add(factory);
        config = Config.create(stateDir)
                .source(Simulator.HOST, server.port(), database)
                .login(Simulator.USER, Simulator.PASSWORD)
                .target("main", "memory", Map.of());
    }

    public static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(LIMIT)
                .untilAsserted(assertion);
    }

    /** Returns another factory of the mode {@code memory}, with the same targets. */
    public SinkFactory newFactory() {
        return new SinkFactory() {
            @Override
            public String mode() {
                return "memory";
            }

            @Override
            public Target configure(TargetConfig target) {
                target.settings().allowOnly();
                return target(target.name());
            }
        };
    }

    public MemoryTarget target(String name) {
        return targets.computeIfAbsent(name, key -> new MemoryTarget());
    }

    public MemoryTarget main() {
        return target("main");
    }

    public Rig set(String key, Object value) {
        config = config.with(key, value);
        return this;
    }

    public Rig use(String otherDatabase) {
        database = otherDatabase;
        return set("source.database", otherDatabase);
    }

    public Connection connect() throws SQLException {
        return server.connect(database);
    }

    /** Runs each statement as a transaction of its own. */
    public Rig sql(String... statements) throws SQLException {
        try (Connection connection = connect()) {
            execute(connection, statements);
        }
        return this;
    }

    /** Returns a connection whose transaction is open after these statements. */
    public Connection begin(String... statements) throws SQLException {
        Connection connection = connect();
        connection.setAutoCommit(false);
        execute(connection, statements);
        return connection;
    }

    public static void execute(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Returns the rows of a table whose values JDBC spells as we do. */
    public List<Map<String, String>> rows(String table) throws SQLException {
        List<Map<String, String>> rows = new ArrayList<>();
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT * FROM " + table)) {
            while (result.next()) {
                Map<String, String> row = new LinkedHashMap<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.put(result.getMetaData().getColumnName(column), result.getString(column));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    /** Stops any engine, and makes one that is not started. */
    public Engine newEngine() {
        stop();
        engine = new Ripper(sinks).newEngine(config, (severity, tag, message) -> log.add("[" + tag + "] " + message));
        return engine;
    }

    /** Starts a new engine, and waits until it is ready. */
    public Rig start() {
        return start(StartOptions.RESUME);
    }

    public Rig start(StartOptions options) {
        run = newEngine().start(options);
        try {
            run.ready().orTimeout(LIMIT.toSeconds(), TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(log.toString(), e);
        }
        return this;
    }

    public void stop() {
        if (engine != null) {
            engine.stop();
        }
    }

    public void reload() {
        engine.reload(config);
    }

    public void awaitDelivered() {
        engine.awaitDelivered(LIMIT);
    }

    /** Waits until the main target has had just these changes. */
    public void expect(String... changes) {
        eventually(() -> assertThat(main().changes()).as(log::toString).hasSizeGreaterThanOrEqualTo(changes.length));
        assertThat(main().changes()).as(log::toString).containsExactly(changes);
    }

    /** Waits for the engine to fail, and returns why. */
    public RuntimeException failure() {
        eventually(() -> assertThat(run.ended()).as(log::toString).isCompletedExceptionally());
        return engine.lastError().orElseThrow();
    }

    public Status.Worker worker() {
        return engine.status().workers().get(0);
    }

    public Status.SinkStatus sink(String name) {
        return engine.status().sinks().stream()
                .filter(sink -> sink.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public Status.SinkStatus awaitSink(String name, Status.SinkState state) {
        eventually(() -> assertThat(sink(name).state()).as(log::toString).isEqualTo(state));
        return sink(name);
    }

    @Override
    public void close() {
        stop();
        server.close();
    }
}
