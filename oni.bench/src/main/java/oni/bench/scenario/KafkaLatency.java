package oni.bench.scenario;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import oni.bench.harness.Daemon;
import oni.bench.harness.Delays;
import oni.bench.harness.SteadyLoad;
import oni.bench.harness.Trial;
import oni.bench.scenario.LatencyScenario.Outcome;
import oni.test.broker.Broker;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** The time from a commit until a {@code read_committed} consumer has each of its changes. */
final class KafkaLatency {
    private static final String STAMP = "\"" + SteadyLoad.STAMP + "\":";
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private KafkaLatency() {}

    static Outcome time(Trial trial, SteadyLoad load, long transactions) throws Exception {
        try (Broker broker = KafkaScenario.broker();
                Consumer<String, String> consumer = new KafkaConsumer<>(
                        Map.of("bootstrap.servers", broker.address(), "isolation.level", "read_committed"),
                        new StringDeserializer(),
                        new StringDeserializer())) {
            consumer.assign(consumer.partitionsFor(KafkaScenario.TOPIC).stream()
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList());
            consumer.assignment().forEach(partition -> consumer.seek(partition, 0));
            Daemon daemon = trial.daemon(SteadyLoad.TABLES, KafkaScenario.target(broker, "oni"));
            receive(consumer, load, transactions);
            Outcome outcome = receive(consumer, load, transactions);
            daemon.stop();
            return outcome;
        }
    }

    private static Outcome receive(Consumer<String, String> consumer, SteadyLoad load, long transactions)
            throws Exception {
        FutureTask<Double> rate = new FutureTask<>(() -> load.run(transactions));
        new Thread(rate, "load").start();
        LongStream.Builder delays = LongStream.builder();
        for (long missing = transactions * SteadyLoad.ROWS; missing > 0; ) {
            var messages = consumer.poll(PATIENCE);
            if (messages.isEmpty() && messages.nextOffsets().isEmpty()) {
                throw new IllegalStateException(missing + " changes never reached Kafka");
            }
            long now = Delays.now();
            for (ConsumerRecord<String, String> message : messages) {
                int start = message.value().lastIndexOf(STAMP) + STAMP.length();
                delays.add(now
                        - Long.parseLong(message.value(), start, message.value().indexOf(',', start), 10));
                missing--;
            }
        }
        return new Outcome(Delays.of(delays.build()), rate.get(PATIENCE.toSeconds(), TimeUnit.SECONDS));
    }
}
