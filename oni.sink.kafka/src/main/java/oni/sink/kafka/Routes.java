package oni.sink.kafka;

import java.util.IdentityHashMap;
import oni.api.change.Table;
import oni.api.sink.SinkException;
import oni.sink.kafka.message.MessageFormat;
import org.apache.kafka.common.errors.TimeoutException;

/** Finds the route of each layout, asking the brokers once. */
final class Routes {
    private final KafkaTarget target;
    private final Cluster cluster;
    private final Delivery delivery;
    private final MessageFormat format;
    private final IdentityHashMap<Table, Route> known = new IdentityHashMap<>();

    Routes(KafkaTarget target, Cluster cluster, Delivery delivery, MessageFormat format) {
        this.target = target;
        this.cluster = cluster;
        this.delivery = delivery;
        this.format = format;
    }

    Route of(Table table) throws SinkException {
        Route route = known.get(table);
        if (route == null) {
            route = find(table);
            known.put(table, route);
        }
        return route;
    }

    private Route find(Table table) throws SinkException {
        String topic = target.topic().topicOf(table);
        int partitions = partitionCount(topic);
        boolean compacted = cluster.isCompacted(topic);
        if (compacted && table.key().isEmpty()) {
            throw SinkException.permanent(Faults.compactsKeyless(topic, table), null);
        }
        return new Route(
                topic,
                Math.floorMod(table.qualifiedName().hashCode(), partitions),
                !table.key().isEmpty(),
                compacted,
                target.format().tombstones().orElse(compacted),
                format.of(table));
    }

    /** Asking for the partitions is what makes the brokers create a topic, where they do. */
    private int partitionCount(String topic) throws SinkException {
        if (!cluster.exists(topic) && !cluster.createsTopics().orElse(true)) {
            throw SinkException.unusable(Faults.missingTopic(topic), null);
        }
        try {
            return delivery.producer.partitionsFor(topic).size();
        } catch (TimeoutException e) {
            if (cluster.exists(topic)) {
                throw e;
            }
            throw SinkException.unusable(Faults.missingTopic(topic), e);
        }
    }
}
