package oni.test;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import oni.test.broker.Broker;
import oni.test.broker.Message;
import oni.test.harness.EndToEnd;
import oni.test.harness.Output;
import oni.test.harness.Program;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The Kafka sink inside Felix, against a real broker. */
class KafkaTest extends EndToEnd {
    private static final int ROWS = 60;
    private static final TopicPartition WATCHED = new TopicPartition("faults", 0);

    private volatile boolean stopped;

    @Test
    void eachChangeIsSeenOnceAndInOrderThroughKillsBrokerRestartsAndSwaps() throws Exception {
        try (Broker broker = Broker.startSound(Broker.TRANSACTIONAL)) {
            assertEachVersionOnce(broker, countUpThroughFaults(broker));
        }
    }

    /** Returns the last version. */
    private int countUpThroughFaults(Broker broker) throws Exception {
        broker.createTopic(WATCHED.topic(), 3, Map.of());
        source().sql("CREATE TABLE counters (id INT PRIMARY KEY, version INT)");
        for (int id = 1; id <= ROWS; id++) {
            source().sql("INSERT INTO counters VALUES (" + id + ", 0)");
        }
        Files.createDirectory(dir.resolve("sinks"));
        FutureTask<Integer> load = new FutureTask<>(this::countUp);
        try (Admin admin = broker.admin()) {
            for (String codec : List.of("gzip", "snappy", "lz4")) {
                Program daemon = startWith("brokers: '" + broker.address() + "', compression: " + codec);
                if (codec.equals("gzip")) {
                    new Thread(load, "load").start();
                }
                awaitProgress(admin);
                killInMidTransaction(daemon, admin);
            }
            Program daemon = startWith("brokers: '" + broker.secureAddress() + "', compression: zstd, user: "
                    + Broker.USER + ", password: " + Broker.SCRAM_PASSWORD + ", sasl_mechanism: SCRAM-SHA-256,"
                    + " tls_ca_file: '" + broker.certificate() + "'");
            for (int outage = 1; outage <= 2; outage++) {
                awaitProgress(admin);
                int noticed = daemon.logLines("target offline").size();
                broker.kill();
                // The first time it comes back at once, perhaps before the producer gives up.
                daemon.awaitLog("target offline", outage == 1 ? 0 : noticed + 1);
                broker.restart();
                admin("wait", "--timeout", "110").exits(0);
            }
            for (int swap = 1; swap <= 3; swap++) {
                awaitProgress(admin);
                Path copy = Files.copy(DISTRIBUTION.resolve("bundles/oni.sink.kafka.jar"), dir.resolve("copy"));
                Files.move(copy, dir.resolve("sinks/kafka.jar"), StandardCopyOption.ATOMIC_MOVE);
                daemon.awaitLog("loaded kafka.jar", swap);
            }
            awaitProgress(admin);
            stopped = true;
            load.get(1, TimeUnit.MINUTES);
            admin("wait", "--timeout", "110").exits(0);
            assertThat(daemon.stop().log()).doesNotContain("[CRITICAL]", Broker.SCRAM_PASSWORD);
        }
        return load.get();
    }

    private static void assertEachVersionOnce(Broker broker, int last) throws Exception {
        Map<Integer, Integer> versions = new HashMap<>();
        for (Message message : Message.readAll(broker, WATCHED.topic())) {
            JsonNode row = Output.parse(message.value()).get(0).get("after");
            assertThat(row.get("version").asInt())
                    .isEqualTo(versions.merge(row.get("id").asInt(), 1, Integer::sum));
        }
        assertThat(versions.values()).hasSize(ROWS).containsOnly(last);
    }

    @Test
    void aDaemonWithoutAKafkaTargetLoadsNoneOfItsClasses() throws Exception {
        source().sql("CREATE TABLE t (id INT)");
        configure("target: {mode: stdout}");
        environment.merge("JAVA_OPTS", " -Xlog:class+load:file=classes.log", String::concat);
        startDaemon().stop();
        assertThat(Files.readAllLines(dir.resolve("classes.log")))
                .anyMatch(line -> line.contains("oni.sink.file.StdoutSink"))
                .noneMatch(line -> line.contains("org.apache.kafka"));
    }

    @AfterEach
    void stopLoad() {
        stopped = true;
    }

    private Program startWith(String settings) throws Exception {
        configure("sinks_dir: sinks\nbuffering: {target_check_seconds: 1}\ntarget: {mode: kafka, kafka: {topic: "
                + WATCHED.topic() + ", flush_timeout_ms: 4000, " + settings + "}}");
        return startDaemon();
    }

    /** Raises every row's version in one transaction after another, and returns the last version. */
    private int countUp() throws Exception {
        int version = 0;
        try (Connection session = source().connect();
                Statement statement = session.createStatement()) {
            for (; !stopped; version++) {
                statement.execute("UPDATE counters SET version = version + 1");
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
            }
        }
        return version;
    }

    /** Freezes the daemon again and again, until it is caught with changes on the broker that it has not committed. */
    private static void killInMidTransaction(Program daemon, Admin admin) {
        await().until(() -> {
            daemon.signal("STOP");
            boolean open =
                    admin.describeProducers(List.of(WATCHED)).partitionResult(WATCHED).get().activeProducers().stream()
                            .map(ProducerState::currentTransactionStartOffset)
                            .anyMatch(offset -> offset.isPresent());
            if (!open) {
                daemon.signal("CONT");
            }
            return open;
        });
        daemon.kill();
    }

    private static void awaitProgress(Admin admin) throws Exception {
        long goal = end(admin) + 10L * ROWS;
        await().until(() -> end(admin) >= goal);
    }

    private static long end(Admin admin) throws Exception {
        return admin.listOffsets(Map.of(WATCHED, OffsetSpec.latest()))
                .partitionResult(WATCHED)
                .get()
                .offset();
    }
}
