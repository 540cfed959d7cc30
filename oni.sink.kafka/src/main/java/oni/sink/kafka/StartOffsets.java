package oni.sink.kafka;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Where the open transaction began on each of its partitions. The producer's thread adds, and the sink's thread takes
 * only after a flush of the producer, which orders the two.
 */
final class StartOffsets {
    private Map<TopicPartition, Long> starts = new HashMap<>();
    private @Nullable RecordMetadata noted;

    void add(RecordMetadata stored) {
        // Messages are acknowledged batch by batch, so this passes over all but the first of each.
        if (noted == null
                || stored.partition() != noted.partition()
                || stored.offset() < noted.offset()
                || !stored.topic().equals(noted.topic())) {
            starts.merge(new TopicPartition(stored.topic(), stored.partition()), stored.offset(), Math::min);
            noted = stored;
        }
    }

    Map<TopicPartition, Long> take() {
        Map<TopicPartition, Long> taken = starts;
        starts = new HashMap<>();
        noted = null;
        return taken;
    }
}
