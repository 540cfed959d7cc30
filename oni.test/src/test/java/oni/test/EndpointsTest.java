package oni.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import oni.simulator.Simulator;
import oni.test.harness.EndToEnd;
import oni.test.harness.Ledger;
import oni.test.harness.Program;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EndpointsTest extends EndToEnd {
    private final HttpClient http =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private int port;

    @BeforeEach
    void configurePort() throws Exception {
        new Ledger(dir).install(Ledger.bundle("first"));
        source().sql("CREATE TABLE t (id INT PRIMARY KEY)");
        port = freePort();
        configure("sinks_dir: sinks\nmonitoring: {prometheus: {port: " + port + "}}\ntarget: " + Ledger.TARGET);
    }

    @Test
    void servesMetricsAndIsNotReadyWhileASinkIsHalted() throws Exception {
        Program daemon = startDaemon();
        source().transaction("INSERT INTO t VALUES (1)", "INSERT INTO t VALUES (2)", "DELETE FROM t WHERE id = 1");
        admin("wait").exits(0);

        HttpResponse<String> metrics = get("/metrics");
        assertThat(metrics.headers().firstValue("Content-Type").orElseThrow()).contains("version=0.0.4");
        assertThat(metrics.body())
                .containsPattern("oni_logripper_build_info\\{version=\"\\d+\\.\\d+\\.\\d+\"} 1")
                .contains(
                        "# TYPE oni_logripper_records_total counter",
                        "oni_logripper_records_total{op=\"insert\",worker=\"0\"} 2",
                        "oni_logripper_records_total{op=\"delete\",worker=\"0\"} 1",
                        "oni_logripper_records_total{op=\"discard\",worker=\"0\"} 0",
                        "oni_logripper_sink_state{sink=\"ledger\",state=\"online\",worker=\"0\"} 1",
                        "oni_logripper_oldest_open_transaction_seconds{worker=\"0\"} 0.0\n");
        await().untilAsserted(() -> assertThat(get("/metrics").body())
                .contains("oni_logripper_lag_seconds{worker=\"0\"} 0.0\n", "oni_logripper_log_headroom_ratio{"));
        assertThat(get("/readyz").statusCode()).isEqualTo(200);
        assertThat(get("/other").statusCode()).isEqualTo(404);

        source().sql("INSERT INTO t VALUES (-3)");
        daemon.awaitLog("[CRITICAL]");

        await().until(() -> get("/readyz").statusCode() == 503);
        assertThat(get("/readyz").body()).contains("sink ledger: HALTED");
        assertThat(get("/healthz").statusCode()).isEqualTo(200);
        assertThat(get("/metrics").body())
                .contains("oni_logripper_sink_backlog_entries{sink=\"ledger\",worker=\"0\"} 1");
    }

    @Test
    void isNotReadyWhileTheSourceIsAwayOrCaptureIsStopped() throws Exception {
        Simulator simulator = source().simulator();
        startDaemon();

        simulator.stop();
        await().until(() -> get("/readyz").statusCode() == 503);
        simulator.resume();
        await().until(() -> get("/readyz").statusCode() == 200);
        admin("stop").exits(0);

        assertThat(get("/readyz").statusCode()).isEqualTo(503);
        assertThat(get("/metrics").body()).contains("oni_logripper_ready 0");
    }

    @Test
    void aTakenPortStopsTheStart() throws Exception {
        try (ServerSocket taken = new ServerSocket(port, 0, InetAddress.getByName("127.0.0.1"))) {
            assertThat(launchDaemon().exits(1).log()).contains("Cannot listen on 127.0.0.1:" + taken.getLocalPort());
        }
    }

    private HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return http.send(
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
