package oni.sink.kafka;

import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import oni.api.change.JournalEntry;
import oni.api.sink.Sink;
import oni.api.sink.SinkException;
import oni.sink.contract.MemoryEntry;
import oni.sink.contract.Samples;
import oni.sink.contract.Sinks;
import oni.test.broker.Broker;
import oni.test.broker.Message;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.awaitility.core.ConditionFactory;

/** One test's own topic on a broker, and the settings that lead there. */
final class Scene {
    private static final Pattern CUSTOMER_ID = Pattern.compile("\"after\":\\{\"id\":(\\d+),\"name\"");

    final Broker broker;
    final String topic = "t" + UUID.randomUUID();
    final Map<String, Object> settings = new HashMap<>();

    Scene(Broker broker) {
        this.broker = broker;
        with("brokers", broker.address()).with("topic", topic);
    }

    Scene withTopic(int partitions, Map<String, String> topicSettings) throws Exception {
        broker.createTopic(topic, partitions, topicSettings);
        return this;
    }

    Scene withTopic() throws Exception {
        return withTopic(1, Map.of());
    }

    Scene with(String key, Object value) {
        settings.put(key, value);
        return this;
    }

    Sink open() throws SinkException {
        return Sinks.open(new KafkaMode(), settings, 0);
    }

    void deliver(JournalEntry... entries) throws SinkException {
        try (Sink sink = open()) {
            Sinks.deliver(sink, entries);
        }
    }

    List<Message> messages() {
        return Message.readAll(broker, topic);
    }

    List<Long> customerIds() {
        return messages().stream()
                .flatMap(message ->
                        CUSTOMER_ID.matcher(String.valueOf(message.value())).results())
                .map(id -> Long.valueOf(id.group(1)))
                .toList();
    }

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(2));
    }

    static SinkException fault(ThrowingCallable action) {
        return catchThrowableOfType(SinkException.class, action);
    }

    static MemoryEntry entry(long sequence) {
        return MemoryEntry.at(sequence).insert(Samples.customer(sequence, "name"));
    }
}
