package oni.sink.kafka;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import oni.api.sink.SinkException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeProducersResult;
import org.apache.kafka.clients.admin.DescribeProducersResult.PartitionProducerState;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedVersionException;

/** What the brokers say of themselves and their topics. Faults come as {@link KafkaException}. */
final class Cluster implements AutoCloseable {
    private final Admin admin;
    private final List<Node> brokers;

    /** The topics whose producers the brokers do not show us, so that we are refused only once. */
    private final Set<String> unreadable = new HashSet<>();

    /** A transaction that has messages on a partition from {@code start} on, and no marker yet. */
    record OpenTransaction(TopicPartition partition, long producerId, int epoch, long start) {}

    private Cluster(Admin admin, List<Node> brokers) {
        this.admin = admin;
        this.brokers = brokers;
    }

    static Cluster connect(Clients clients) throws SinkException {
        Admin admin;
        try {
            admin = clients.admin();
        } catch (KafkaException e) {
            throw Faults.ofSetup(e, clients);
        }
        try {
            return new Cluster(admin, List.copyOf(await(admin.describeCluster().nodes())));
        } catch (KafkaException e) {
            close(admin);
            throw Faults.of(e, clients);
        }
    }

    /** Without this check, a producer on such a cluster would only time out, again and again. */
    void requireTransactionLog() throws SinkException {
        int copies = brokerSetting("transaction.state.log.replication.factor")
                .map(Integer::parseInt)
                .orElse(1);
        if (copies > brokers.size() && !hasTransactionLog()) {
            throw SinkException.unusable(
                    "Kafka cannot create its transaction log: it wants " + copies + " copies, and has " + brokers.size()
                            + " broker(s). Set transaction.state.log.replication.factor and"
                            + " transaction.state.log.min.isr to fit on the brokers, or set delivery: at_least_once.",
                    null);
        }
    }

    private boolean hasTransactionLog() {
        try {
            return exists("__transaction_state");
        } catch (AuthorizationException e) {
            return true;
        }
    }

    boolean exists(String topic) {
        try {
            await(admin.describeTopics(List.of(topic)).allTopicNames());
            return true;
        } catch (UnknownTopicOrPartitionException e) {
            return false;
        }
    }

    /** Tells whether a first message creates its topic, if the brokers say. */
    Optional<Boolean> createsTopics() {
        return brokerSetting("auto.create.topics.enable").map(Boolean::parseBoolean);
    }

    boolean isCompacted(String topic) {
        return cleanupPolicy(topic).orElse("").contains("compact");
    }

    Optional<String> cleanupPolicy(String topic) {
        return setting(new ConfigResource(ConfigResource.Type.TOPIC, topic), "cleanup.policy");
    }

    /** Creates a topic of one partition, on up to three brokers. */
    void create(String topic, Map<String, String> settings) {
        NewTopic wanted = new NewTopic(topic, 1, (short) Math.min(3, brokers.size())).configs(settings);
        try {
            await(admin.createTopics(List.of(wanted)).all());
        } catch (TopicExistsException e) {
            // Another worker was first.
            return;
        }
    }

    /** Returns the end of a partition. For a committed reader that is the start of the first open transaction. */
    long endOffset(TopicPartition partition, IsolationLevel isolation) {
        return await(admin.listOffsets(Map.of(partition, OffsetSpec.latest()), new ListOffsetsOptions(isolation))
                        .partitionResult(partition))
                .offset();
    }

    List<TopicPartition> partitions(Predicate<String> topics) {
        List<String> names =
                await(admin.listTopics().names()).stream().filter(topics).toList();
        return await(admin.describeTopics(names).allTopicNames()).values().stream()
                .flatMap(topic -> topic.partitions().stream()
                        .map(partition -> new TopicPartition(topic.name(), partition.partition())))
                .toList();
    }

    /** Returns what the coordinator knows of a transactional id, if it tells. */
    Optional<TransactionDescription> transaction(String id) {
        return ifTold(admin.describeTransactions(List.of(id)).description(id));
    }

    /** Leaves out the partitions of which the cluster does not tell. It takes the right to read them. */
    List<OpenTransaction> openTransactions(Collection<TopicPartition> partitions) {
        List<TopicPartition> asked = partitions.stream()
                .filter(partition -> !unreadable.contains(partition.topic()))
                .toList();
        DescribeProducersResult answers = admin.describeProducers(asked);
        List<OpenTransaction> open = new ArrayList<>();
        for (TopicPartition partition : asked) {
            Optional<PartitionProducerState> answer = ifTold(answers.partitionResult(partition));
            if (answer.isEmpty()) {
                unreadable.add(partition.topic());
                continue;
            }
            for (ProducerState producer : answer.get().activeProducers()) {
                producer.currentTransactionStartOffset()
                        .ifPresent(start -> open.add(new OpenTransaction(
                                partition, producer.producerId(), producer.producerEpoch(), start)));
            }
        }
        return open;
    }

    private Optional<String> brokerSetting(String name) {
        return brokers.stream()
                .findFirst()
                .flatMap(broker -> setting(new ConfigResource(ConfigResource.Type.BROKER, broker.idString()), name));
    }

    private Optional<String> setting(ConfigResource resource, String name) {
        try {
            return ifTold(admin.describeConfigs(List.of(resource)).all())
                    .map(found -> found.get(resource))
                    .map(config -> config.get(name))
                    .map(ConfigEntry::value);
        } catch (UnknownTopicOrPartitionException e) {
            return Optional.empty();
        }
    }

    /** Returns empty where the cluster does not tell, as hosted ones often do not. */
    private static <T> Optional<T> ifTold(Future<T> answer) {
        try {
            return Optional.of(await(answer));
        } catch (AuthorizationException
                | UnsupportedVersionException
                | InvalidRequestException
                | TransactionalIdNotFoundException e) {
            return Optional.empty();
        }
    }

    /** The client's own timeout bounds the wait. */
    static <T> T await(Future<T> answer) {
        try {
            return answer.get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException fault ? fault : new KafkaException(e.getCause());
        }
    }

    @Override
    public void close() {
        close(admin);
    }

    private static void close(Admin admin) {
        // A timeout of zero would wait without bound.
        Interrupts.setAside(() -> admin.close(Duration.ofSeconds(1)));
    }
}
