package oni.sink.kafka;

import static oni.sink.contract.Samples.customer;
import static oni.sink.kafka.Scene.entry;
import static oni.sink.kafka.Scene.fault;
import static oni.sink.kafka.Scene.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import oni.api.change.JournalEntry;
import oni.api.sink.Finding;
import oni.api.sink.Held;
import oni.api.sink.Sink;
import oni.api.sink.SinkException;
import oni.sink.contract.MemoryEntry;
import oni.sink.contract.Samples;
import oni.sink.contract.Sinks;
import oni.test.broker.Broker;
import oni.test.broker.SharedBroker;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SharedBroker.class)
class FaultsTest {
    private final Broker broker;
    private final Scene scene;

    FaultsTest(Broker broker) {
        this.broker = broker;
        scene = new Scene(broker);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSecondDaemonFencesTheFirst(boolean inMidTransaction) throws Exception {
        try (Sink first = scene.withTopic().open()) {
            Sinks.deliver(first, entry(1));
            if (inMidTransaction) {
                first.write(MemoryEntry.at(2).inserts(5000, index -> customer(99, "zombie")));
            }
            try (Sink second = scene.open()) {
                assertThat(second.held()).isEqualTo(new Held.UpTo(entry(1).position()));
                assertUnusable(() -> Sinks.deliver(first, entry(3)), "Fenced", "its own identity");
                Sinks.deliver(second, entry(2));
            }
        }
        assertThat(scene.customerIds()).containsExactly(1L, 2L);
    }

    @Test
    void aStrangersOpenTransactionNeverHidesThePosition() throws Exception {
        String positions = scene.topic + "-positions";
        scene.withTopic().with("position_topic", positions).deliver(entry(1));
        try (Producer<String, String> stranger = producer(Map.of("transactional.id", positions))) {
            stranger.initTransactions();
            stranger.beginTransaction();
            try (Sink sink = scene.open()) {
                stranger.send(new ProducerRecord<>(positions, "stranger", "0")).get();
                Sinks.deliver(sink, entry(2));
            }
            scene.with("flush_timeout_ms", 1000);
            assertThat(fault(scene::open).isPassing()).isTrue();
            for (int filler = 0; filler < 3000; filler++) {
                stranger.send(new ProducerRecord<>(positions, "stranger", "0"));
            }
            stranger.commitTransaction();
        }
        try (Sink sink = scene.with("flush_timeout_ms", 30_000).open()) {
            assertThat(sink.held()).isEqualTo(new Held.UpTo(entry(2).position()));
        }
    }

    @Test
    void aDamagedOrExpiringPositionHalts() throws Exception {
        String positions = scene.topic + "-positions";
        broker.createTopic(positions, 1, Map.of());
        assertUnusable(scene.with("position_topic", positions)::open, positions, "cleanup.policy to compact");
        scene.with("position_topic", positions + "2")
                .with("identity", scene.topic)
                .open()
                .close();
        try (Producer<String, String> vandal = producer(Map.of())) {
            vandal.send(new ProducerRecord<>(positions + "2", scene.topic + ":w0", "v2 ?"))
                    .get();
        }
        assertUnusable(scene::open, "is damaged");
    }

    @Test
    void aMissingTopicHalts() {
        assertUnusable(() -> scene.deliver(entry(1)), scene.topic + " does not exist", "Create it");
        assertThat(Sinks.configure(new KafkaMode(), scene.settings).check(List.of(Samples.CUSTOMER)))
                .extracting(Finding::level)
                .containsExactly(Finding.Level.OK, Finding.Level.ERROR);
    }

    @Test
    void aKeylessTableIsKeptOffACompactedTopic() throws Exception {
        scene.withTopic(1, Map.of("cleanup.policy", "compact"));
        assertRefused(() -> scene.deliver(MemoryEntry.at(1).insert(Samples.note(1, "a"))), "would lose rows");
    }

    @ParameterizedTest
    @ValueSource(ints = {2 << 20, 17 << 20})
    void aMessageTooLargeRefusesItsWholeTransaction(int bytes) throws Exception {
        scene.withTopic().deliver(entry(1));
        assertRefused(
                () -> scene.deliver(entry(2).insert(customer(3, "x".repeat(bytes)))), "too large", "max.message.bytes");
        assertThat(scene.customerIds()).containsExactly(1L);
    }

    @Test
    void aTopicWithASmallLimitStillTakesSmallMessages() throws Exception {
        scene.withTopic(1, Map.of("max.message.bytes", "20000"))
                .deliver(MemoryEntry.at(1).inserts(1000, index -> customer(index, "name")));
        assertThat(scene.customerIds())
                .isEqualTo(LongStream.range(0, 1000).boxed().toList());
    }

    @Test
    void aTransactionThatOutlastsItsTimeoutIsRefusedAndNotTakenForFencing() throws Exception {
        scene.withTopic().with("identity", scene.topic).with("transaction_timeout_ms", 300);
        String id = scene.topic + ":w0";
        try (Sink sink = scene.open();
                Admin admin = broker.admin()) {
            sink.write(entry(1));
            patiently()
                    .until(() -> admin.describeTransactions(List.of(id))
                                    .description(id)
                                    .get()
                                    .state()
                            == TransactionState.COMPLETE_ABORT);
            assertRefused(() -> Sinks.deliver(sink), "300 ms", "split_after_changes");
        }
        assertThat(scene.messages()).isEmpty();
        assertUnusable(scene.with("transaction_timeout_ms", 900_001)::open, "Lower transaction_timeout_ms");
    }

    @Test
    void aSplitTransactionResumesAfterItsLastPart() throws Exception {
        scene.withTopic().with("split_after_changes", 100);
        JournalEntry cutOff = MemoryEntry.at(2).inserts(350, index -> {
            if (index == 250) {
                throw new UncheckedIOException(new IOException());
            }
            return customer(index + 2, "name");
        });
        assertThatThrownBy(() -> scene.deliver(entry(1), cutOff)).isInstanceOf(UncheckedIOException.class);
        assertThat(scene.messages()).hasSize(201);
        try (Sink sink = scene.open()) {
            assertThat(sink.held()).isEqualTo(new Held.UpTo(entry(1).position()));
            Sinks.deliver(sink, MemoryEntry.at(2).inserts(350, index -> customer(index + 2, "name")));
        }
        assertThat(scene.customerIds())
                .isEqualTo(LongStream.rangeClosed(1, 351).boxed().toList());
    }

    @Test
    void aLoneBrokerWithKafkasDefaultsServesOnlyAtLeastOnceAndItsDeathPasses() throws Exception {
        try (Broker stock = Broker.start(Map.of())) {
            Scene lone = new Scene(stock);
            assertUnusable(lone::open, "cannot create its transaction log", "delivery: at_least_once");
            lone.with("delivery", "at_least_once").with("acks", 1).deliver(entry(1));
            assertThat(lone.customerIds()).containsExactly(1L);
            lone.with("flush_timeout_ms", 2000);
            // On a loaded machine, so short a timeout can also expire while the broker is up.
            try (Sink sink = patiently().ignoreExceptions().until(() -> openAndUse(lone), Objects::nonNull)) {
                stock.kill();
                assertThat(fault(() -> Sinks.deliver(sink, entry(3))).isPassing())
                        .isTrue();
            }
            assertThat(fault(lone.with("flush_timeout_ms", 200)::open))
                    .hasMessageContaining("is not available")
                    .matches(SinkException::isPassing);
        }
    }

    @Test
    void logsInOverTls() throws Exception {
        secure().withTopic().with("password", Broker.PLAIN_PASSWORD).deliver(entry(1));
        scene.with("sasl_mechanism", "scram-sha-256")
                .with("password", Broker.SCRAM_PASSWORD)
                .deliver(entry(2));
        assertThat(scene.customerIds()).containsExactly(1L, 2L);
    }

    @Test
    void aRefusedLoginOrAnUnknownCertificateHalts() {
        assertUnusable(secure().with("password", "hunter2")::open, "refused the login", "Check user, password");
        assertThat(fault(scene::open)).hasMessageNotContaining("hunter2");
        scene.settings.remove("tls_ca_file");
        assertUnusable(scene::open, "TLS with Kafka", "tls_ca_file");
        scene.with("properties", Map.of("sasl.jaas.config", "Module required hunter2;"));
        assertThat(fault(scene::open)).hasMessageNotContaining("hunter2").hasNoCause();
    }

    @Test
    void anInterruptedThreadStillClosesEveryClient() throws Exception {
        try (Sink sink = scene.withTopic().with("client_id", "interrupted").open()) {
            sink.write(entry(1));
            Thread.currentThread().interrupt();
        }
        assertThat(Thread.interrupted()).isTrue();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().endsWith("interrupted"));
    }

    private static Sink openAndUse(Scene scene) throws SinkException {
        Sink sink = scene.open();
        try {
            Sinks.deliver(sink, entry(2));
            return sink;
        } catch (SinkException e) {
            sink.close();
            throw e;
        }
    }

    private Scene secure() {
        return scene.with("brokers", broker.secureAddress())
                .with("tls_ca_file", broker.certificate())
                .with("user", Broker.USER);
    }

    private Producer<String, String> producer(Map<String, Object> more) {
        Map<String, Object> properties = new HashMap<>(more);
        properties.put("bootstrap.servers", broker.address());
        return new KafkaProducer<>(properties, new StringSerializer(), new StringSerializer());
    }

    private static void assertUnusable(ThrowingCallable action, String... words) {
        assertThat(fault(action)).hasMessageContainingAll(words).matches(SinkException::isUnusable);
    }

    private static void assertRefused(ThrowingCallable action, String... words) {
        assertThat(fault(action)).hasMessageContainingAll(words).matches(f -> !f.isPassing() && !f.isUnusable());
    }
}
