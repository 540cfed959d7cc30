package oni.test;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import oni.simulator.Simulator;
import oni.test.database.Database;
import oni.test.database.PostgresServer;
import oni.test.database.SharedServers;
import oni.test.harness.EndToEnd;
import oni.test.harness.Program;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Plants secrets and hidden values, makes things go wrong around them, and searches all that the daemon leaves. */
@ExtendWith(SharedServers.class)
class LeaksTest extends EndToEnd {
    /** Every secret and hidden value holds this. */
    private static final String MARK = "Zq7plant";

    private static final String CONFIG_TEXT = """
            source:
              url: 'jdbc:informix-sqli://127.0.0.1:%s/stores_demo:user=informix;password=source-Zq7plant'
              schema_archive_dir: archive
              tables:
                - name: t
                  columns: ['!excluded']
                  transform:
                    - {column: redacted, op: redact}
                    - {column: hashed, op: hash, secret: hash-Zq7plant}
                    - {column: masked, op: mask, match: '([0-9]+)$', pattern: "'***'"}
            snapshot: initial
            state_file: checkpoint.txt
            monitoring: {prometheus: {port: %s}}
            logging: {status_interval: 1}
            targets:
              - {mode: json, json: {directory: out}}
              - {mode: postgres, postgres: {url: '%s&password=url-Zq7plant', properties: {sslpassword: key-Zq7plant}}}
              - {mode: mariadb, mariadb: {url: 'jdbc:mariadb://127.0.0.1:%s/d?connectTimeout=200&password=Zq7plant'}}
              - mode: kafka
                kafka: {brokers: '127.0.0.1:%4$s', topic: t, user: u, password: kafka-Zq7plant, flush_timeout_ms: 1000}
            """;

    private final Simulator simulator =
            Simulator.builder().user(Simulator.USER, "source-" + MARK).start();

    /** Stands for the targets that are down. */
    private final ServerSocket mute = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

    LeaksTest() throws IOException {}

    @AfterEach
    void closeServers() throws IOException {
        mute.close();
        simulator.close();
    }

    @Test
    void noSecretOrHiddenValueIsInAnyLogStatusErrorMetricProcessListOrFile(PostgresServer server) throws Exception {
        Connection session = simulator.connect(Simulator.DATABASE, Map.of("password", "source-" + MARK));
        Statement sql = session.createStatement();
        sql.execute("CREATE TABLE t (id INT PRIMARY KEY, plain VARCHAR(30), excluded VARCHAR(30),"
                + " redacted VARCHAR(30), hashed VARCHAR(30), masked VARCHAR(30))");
        sql.execute(insert(1));
        Database target = server.newDatabase();
        int metricsPort = freePort();
        String config = CONFIG_TEXT.formatted(simulator.port(), metricsPort, target.url(), mute.getLocalPort());
        Files.writeString(dir.resolve(CONFIG), config);

        Program daemon = startDaemon("-v", "-T", "-S", "-C", "-D").awaitLog("is complete");
        await().ignoreExceptions().until(() -> target.rows("SELECT id FROM t").size() == 1);
        target.execute("INSERT INTO t (id) VALUES (2)");
        sql.execute(insert(2));
        daemon.awaitLog("oni_ripper skip postgres").awaitLog("kafka: target offline");
        admin("skip", "postgres").exits(0);
        simulator.damageNextRow();
        session.setAutoCommit(false);
        sql.execute(insert(3));
        sql.execute(insert(4));
        session.commit();
        daemon.awaitLog("oni_ripper skip source");
        assertThat(status().toString()).contains("HALTED");
        admin("skip", "source").exits(0);

        List<String> wrongFiles = List.of(
                config.replace("password: kafka-", "password: \"kafka-"),
                config.replace("password: kafka-", "password: *kafka-"),
                config.replace("password: kafka-", "password:kafka-"),
                config.replace("password: kafka-", "password: kafka,"),
                config.replace("password: kafka-" + MARK, "password: [kafka-" + MARK + "]"),
                config.replace("password: kafka-", "password: !kafka-"),
                config.replace("jdbc:informix-sqli:", "jdbc:informix:"),
                config.replace("jdbc:postgresql:", "jdbc:postgres:"));
        for (String wrong : wrongFiles) {
            Files.writeString(dir.resolve(CONFIG), wrong);
            int told = daemon.logLines("RELOAD").size();
            daemon.signal("HUP").awaitLog("RELOAD", told + 1);
        }
        Files.delete(dir.resolve(CONFIG));

        try (InputStream metrics = URI.create("http://127.0.0.1:" + metricsPort + "/metrics")
                .toURL()
                .openConnection(Proxy.NO_PROXY)
                .getInputStream()) {
            assertThat(new String(metrics.readAllBytes(), ISO_8859_1))
                    .contains("sink_state")
                    .doesNotContain(MARK);
        }
        assertThat(ProcessHandle.of(daemon.pid()).orElseThrow().info().commandLine())
                .hasValueSatisfying(line -> assertThat(line).doesNotContain(MARK));
        daemon.kill();
        assertThat(filesHolding("in-the-clear"))
                .as("the search finds what is there")
                .anyMatch(file -> file.toString().endsWith(".seg"))
                .anyMatch(file -> file.toString().contains("skipped/source"))
                .anyMatch(file -> file.toString().contains("skipped/postgres"));
        assertThat(filesHolding(MARK)).as(daemon::log).isEmpty();
    }

    private static String insert(int id) {
        return "INSERT INTO t VALUES (%s, 'in-the-clear', 'e-%s', 'r-%2$s', 'h-%2$s', 'm-%2$s-7')".formatted(id, MARK);
    }

    /** Searches the state, the sinks' files and the output of every process, for the text or its hexadecimal form. */
    private List<Path> filesHolding(String text) throws IOException {
        String hex = HexFormat.of().formatHex(text.getBytes(ISO_8859_1));
        List<Path> found = new ArrayList<>();
        try (Stream<Path> tree = Files.walk(dir)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                String content = Files.readString(file, ISO_8859_1);
                if (content.contains(text) || content.contains(hex)) {
                    found.add(file);
                }
            }
        }
        return found;
    }
}
