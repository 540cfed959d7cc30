package oni.sink.kafka;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import oni.api.change.Table;
import oni.api.config.Settings;
import oni.api.sink.Finding;
import oni.api.sink.Finding.Level;
import oni.api.sink.Sink;
import oni.api.sink.SinkContext;
import oni.api.sink.SinkException;
import oni.api.sink.Target;
import org.apache.kafka.common.KafkaException;

/** A Kafka cluster, with valid settings. */
record KafkaTarget(Clients clients, TopicPattern topic, FormatSettings format, Optional<ExactlyOnce> exactlyOnce)
        implements Target {

    static Target of(Settings settings) {
        List<String> keys = new ArrayList<>(List.of("topic", "delivery", "format", "tombstones", "debezium"));
        keys.addAll(ClientSettings.KEYS);
        keys.addAll(SecuritySettings.KEYS);
        keys.addAll(ExactlyOnce.KEYS);
        settings.allowOnly(keys);
        Optional<ExactlyOnce> exactlyOnce = ExactlyOnce.read(settings);
        return new KafkaTarget(
                ClientSettings.read(settings, exactlyOnce.isPresent()),
                TopicPattern.of(settings.get("topic")),
                FormatSettings.read(settings),
                exactlyOnce);
    }

    @Override
    public Sink open(SinkContext context) throws SinkException {
        Cluster cluster = Cluster.connect(clients);
        try {
            Delivery delivery = exactlyOnce.isPresent()
                    ? TransactionalDelivery.start(clients, cluster, exactlyOnce.get(), topic, context)
                    : new PlainDelivery(clients);
            return new KafkaSink(this, context, cluster, delivery);
        } catch (KafkaException e) {
            cluster.close();
            throw Faults.of(e, clients);
        } catch (SinkException | RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    @Override
    public List<Finding> check(List<Table> tables) {
        String subject = "Kafka at " + clients.brokers();
        List<Finding> findings = new ArrayList<>();
        try (Cluster cluster = Cluster.connect(clients)) {
            if (exactlyOnce.isPresent()) {
                cluster.requireTransactionLog();
                PositionTopic.requireCompacted(cluster, exactlyOnce.get().positionTopic());
            }
            findings.add(new Finding(Level.OK, subject, "reachable"));
            for (Table table : tables) {
                findings.add(check(cluster, table));
            }
        } catch (KafkaException e) {
            findings.add(new Finding(
                    Level.ERROR, subject, String.valueOf(Faults.of(e, clients).getMessage())));
        } catch (SinkException e) {
            findings.add(new Finding(Level.ERROR, subject, String.valueOf(e.getMessage())));
        }
        return findings;
    }

    private Finding check(Cluster cluster, Table table) {
        String name = topic.topicOf(table);
        String subject = "topic " + name + " for " + table.qualifiedName();
        if (!cluster.exists(name)) {
            return cluster.createsTopics().orElse(true)
                    ? new Finding(
                            Level.WARNING, subject, "does not exist yet. Create it, or leave that to the brokers.")
                    : new Finding(Level.ERROR, subject, Faults.missingTopic(name));
        }
        return table.key().isEmpty() && cluster.isCompacted(name)
                ? new Finding(Level.ERROR, subject, Faults.compactsKeyless(name, table))
                : new Finding(Level.OK, subject, "exists");
    }
}
