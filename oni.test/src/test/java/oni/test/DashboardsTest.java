package oni.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import oni.test.harness.EndToEnd;
import oni.test.harness.Ledger;
import oni.test.harness.Output;
import oni.test.harness.Program;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The shipped dashboards and alert rules, against a real Prometheus. */
class DashboardsTest extends EndToEnd {
    private static final Path SHARE = DISTRIBUTION.resolve("share");

    private String rules;

    @BeforeEach
    void copyTheRules() throws IOException {
        Program search = run("sh", "-c", "command -v prometheus && command -v promtool");
        assumeTrue(search.exitCode() == 0, "needs Prometheus on the path");
        rules = Files.readString(Files.copy(SHARE.resolve("prometheus/alerts.yml"), dir.resolve("alerts.yml")));
    }

    @Test
    void eachAlertFiresAtItsFaultAndHasItsRemedyInTheManual() throws IOException {
        String cases;
        try (InputStream resource = getClass().getResourceAsStream("/alert-cases.yml")) {
            cases = new String(resource.readAllBytes(), UTF_8);
        }
        Files.writeString(dir.resolve("cases.yml"), cases);

        run("promtool", "check", "config", SHARE + "/prometheus/prometheus.yml").exits(0);
        run("promtool", "test", "rules", "cases.yml").exits(0);

        List<String> alerts = matches("(?<=alert: )\\w+", rules);
        assertThat(cases).contains(alerts);
        assertThat(DISTRIBUTION.resolve("docs/monitoring.md")).content().contains(alerts);
    }

    @Test
    void everyQueryHasDataFromADaemonAndAHaltedSinkRaisesItsAlert() throws Exception {
        String daemon = freeAddress();
        startDaemonInMidSnapshot(daemon);
        String prometheus = startPrometheus(daemon);

        run("promtool", "check", "metrics").input(get(daemon, "/metrics")).exits(0);
        List<String> queries = new ArrayList<>(matches("oni_logripper_\\w+|up\\{.*}", rules));
        queries.addAll(dashboardQueries(daemon));
        await().pollInterval(Duration.ofMillis(250)).untilAsserted(() -> {
            for (String query : queries) {
                assertThat(ask(prometheus, query)).as(query).isNotEmpty();
            }
        });
        assertThat(ask(prometheus, "ALERTS{alertstate='firing'}")).isEmpty();

        source().sql("INSERT INTO t VALUES (-1)");

        await().untilAsserted(() -> assertThat(ask(prometheus, "ALERTS{alertstate='firing', sink='ledger'}")
                        .findValuesAsText("alertname"))
                .containsExactly("OniRipperSinkHalted"));
    }

    /** Some families exist only while a snapshot runs, so this one takes five minutes. */
    private void startDaemonInMidSnapshot(String address) throws Exception {
        new Ledger(dir).install(Ledger.bundle("first"));
        source().sql("CREATE TABLE t (id INT PRIMARY KEY)");
        source().transaction(Stream.iterate(1, id -> id <= 300, id -> id + 1)
                .map(id -> "INSERT INTO t VALUES (" + id + ")")
                .toArray(String[]::new));
        configure("""
                sinks_dir: sinks
                snapshot: {mode: initial, chunk_rows: 1, max_rows_per_second: 1}
                monitoring: {prometheus: {port: %s}}
                target: %s
                """.formatted(address.split(":")[1], Ledger.TARGET));
        startDaemon();
    }

    private String startPrometheus(String daemon) throws IOException {
        String shipped = Files.readString(SHARE.resolve("prometheus/prometheus.yml"));
        Files.writeString(
                dir.resolve("prometheus.yml"),
                shipped.replace("127.0.0.1:9091", daemon).replace("15s", "1s"));
        String address = freeAddress();
        run("prometheus", "--config.file=prometheus.yml", "--storage.tsdb.path=tsdb", "--web.listen-address=" + address)
                .awaitLog("Server is ready to receive web requests");
        return address;
    }

    /** Returns the queries of panels and variables, filled in as Grafana would. */
    private static List<String> dashboardQueries(String instance) throws IOException {
        List<String> queries = new ArrayList<>();
        for (String name : List.of("capture-health", "worker-and-sink")) {
            String text = Files.readString(SHARE.resolve("grafana/dashboards/" + name + ".json"))
                    .replace("$instance", instance)
                    .replace("$worker", "0")
                    .replace("$sink", "ledger")
                    .replace("$__rate_interval", "1m");
            JsonNode dashboard = Output.parse(text).get(0);
            assertThat(dashboard.get("panels")).isNotEmpty().allMatch(panel -> panel.findValue("expr") != null);
            queries.addAll(dashboard.findValuesAsText("expr"));
            dashboard.get("templating").findValuesAsText("query").stream()
                    .filter(query -> query.startsWith("label_values"))
                    .map(query -> query.replaceFirst("label_values\\((.*), (\\w+)\\)", "count by ($2) ($1)"))
                    .forEach(queries::add);
        }
        return queries;
    }

    private static JsonNode ask(String prometheus, String query) throws IOException {
        return Output.parse(get(prometheus, "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8)))
                .get(0)
                .at("/data/result");
    }

    private static String get(String address, String path) throws IOException {
        URI uri = URI.create("http://" + address + path);
        try (InputStream body = uri.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new String(body.readAllBytes(), UTF_8);
        }
    }

    private static String freeAddress() throws IOException {
        return "127.0.0.1:" + freePort();
    }

    private static List<String> matches(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }
}
