package oni.sink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oni.api.sink.SinkException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** One identity's position, in the first partition of a compacted topic. */
final class PositionTopic {
    private static final Map<String, String> SETTINGS =
            Map.of("cleanup.policy", "compact", "segment.bytes", Integer.toString(64 << 20));

    private final Clients clients;
    private final Cluster cluster;
    private final TopicPartition partition;
    private final String identity;
    private final byte[] key;

    /** The partition is known to have reached this offset. */
    private long reached;

    PositionTopic(Clients clients, Cluster cluster, String topic, String identity) {
        this.clients = clients;
        this.cluster = cluster;
        partition = new TopicPartition(topic, 0);
        this.identity = identity;
        key = identity.getBytes(UTF_8);
    }

    static void requireCompacted(Cluster cluster, String topic) throws SinkException {
        if (!cluster.cleanupPolicy(topic).orElse("compact").equals("compact")) {
            throw SinkException.unusable(
                    "Topic " + topic + " would let stored positions expire. Set its cleanup.policy to compact.", null);
        }
    }

    String topic() {
        return partition.topic();
    }

    void prepare() throws SinkException {
        if (cluster.exists(partition.topic())) {
            requireCompacted(cluster, partition.topic());
        } else {
            cluster.create(partition.topic(), SETTINGS);
        }
    }

    ProducerRecord<byte[], byte[]> message(Progress progress) {
        return new ProducerRecord<>(
                partition.topic(), partition.partition(), key, progress.encode().getBytes(UTF_8));
    }

    /** Takes where a transaction's messages were stored, and refuses to go on in a topic that has shrunk. */
    void requireGrowth(Map<TopicPartition, Long> starts) throws SinkException {
        // A broker need not give the offset of a message that it was sent twice.
        long offset = starts.getOrDefault(partition, -1L);
        if (offset >= 0 && offset < reached) {
            throw shrunk();
        }
        reached = Math.max(reached, offset + 1);
    }

    /** Says no if the brokers do not answer. */
    boolean hasShrunk() {
        try {
            return cluster.endOffset(partition, IsolationLevel.READ_UNCOMMITTED) < reached;
        } catch (KafkaException e) {
            return false;
        }
    }

    /** Passes, since the engine then opens the sink again and compares the position with the journal. */
    SinkException shrunk() {
        return SinkException.passing("Topic " + topic() + " has lost messages: it was restored or created anew.", null);
    }

    /** Uses no transaction, whose outcome would pass to one that hangs here. */
    void withdraw() {
        Producer<byte[], byte[]> plain = clients.producer(Map.of());
        try {
            Cluster.await(plain.send(new ProducerRecord<>(topic(), partition.partition(), key, null)));
        } finally {
            Interrupts.setAside(() -> plain.close(Duration.ZERO));
        }
    }

    /** Call this only after fencing, which settles the last transaction of the identity. */
    Progress read() throws SinkException {
        // A committed reader's own idea of the end stops at anyone's open transaction, and our position may lie beyond.
        long end = cluster.endOffset(partition, IsolationLevel.READ_UNCOMMITTED);
        reached = end;
        if (end == 0) {
            return Progress.NONE;
        }
        Consumer<byte[], byte[]> reader = clients.committedReader();
        try {
            reader.assign(List.of(partition));
            // The latest message is nearly always near the end, and the uncompacted tail can be long.
            for (long span = 1000; end > 0; span *= 8) {
                long start = Math.max(0, end - span);
                Optional<ConsumerRecord<byte[], byte[]>> found = latest(reader, start, end);
                if (found.isPresent()) {
                    return decode(found.get());
                }
                end = start;
            }
            return Progress.NONE;
        } finally {
            Interrupts.setAside(reader::close);
        }
    }

    private Optional<ConsumerRecord<byte[], byte[]>> latest(Consumer<byte[], byte[]> reader, long start, long end)
            throws SinkException {
        Duration patience = clients.timeout();
        ConsumerRecord<byte[], byte[]> latest = null;
        reader.seek(partition, start);
        long deadline = System.nanoTime() + patience.toNanos();
        while (reader.position(partition) < end) {
            if (System.nanoTime() - deadline > 0) {
                throw stalled(end);
            }
            for (ConsumerRecord<byte[], byte[]> message : reader.poll(Duration.ofMillis(20))) {
                deadline = System.nanoTime() + patience.toNanos();
                if (Arrays.equals(message.key(), key)) {
                    latest = message;
                }
            }
        }
        return Optional.ofNullable(latest);
    }

    private SinkException stalled(long end) {
        boolean blocked = cluster.endOffset(partition, IsolationLevel.READ_COMMITTED) < end;
        return SinkException.passing(
                "Cannot read to the end of topic " + partition.topic()
                        + (blocked
                                ? ": another identity has a transaction open there. Delivery goes on when that ends."
                                : " in time. If the brokers are slow, raise flush_timeout_ms."),
                null);
    }

    private Progress decode(ConsumerRecord<byte[], byte[]> message) throws SinkException {
        try {
            return message.value() == null ? Progress.NONE : Progress.decode(new String(message.value(), UTF_8));
        } catch (IllegalArgumentException e) {
            throw SinkException.unusable(
                    "The position of " + identity + " in topic " + partition.topic() + " is damaged, or from a later"
                            + " version. Publish the last good value under that key again, or choose a new identity.",
                    e);
        }
    }
}
