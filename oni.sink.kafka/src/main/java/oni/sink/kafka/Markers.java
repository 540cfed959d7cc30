package oni.sink.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import oni.api.sink.SinkException;
import oni.sink.kafka.Cluster.OpenTransaction;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.TopicPartition;

/**
 * Checks that each transaction of an identity has ended on each of its partitions.
 *
 * <p>Kafka acknowledges a commit before it writes the markers that end it, and some releases never write the one for a
 * partition that has no leader just then (KAFKA-20734). Our next transaction there would hand its own outcome to the
 * hanging messages: an abort would lose committed changes, and a commit would reveal aborted ones. So none begins, and
 * the journal lets go of nothing, until the markers are there. A client cannot write a commit marker itself.
 */
record Markers(Clients clients, Cluster cluster, String identity, PositionTopic positions) {
    private static final Duration FIRST_PAUSE = Duration.ofNanos(250_000);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(100);

    /** Call this after fencing, and before writing. */
    void requireNoneLost(TopicPattern topics) throws SinkException {
        // In any other state a second daemon has fenced us already, and the open transaction is its own.
        TransactionDescription fenced = cluster.transaction(identity)
                .filter(transaction -> transaction.state() == TransactionState.EMPTY)
                .orElse(null);
        if (fenced == null) {
            return;
        }
        List<TopicPartition> ours = cluster.partitions(topics.names().or(positions.topic()::equals));
        List<OpenTransaction> hanging = cluster.openTransactions(ours).stream()
                .filter(open -> open.producerId() == fenced.producerId() && open.epoch() < fenced.producerEpoch())
                .toList();
        if (!hanging.isEmpty()) {
            throw halt(hanging);
        }
    }

    /** Waits for the markers of the transaction, just committed, that began at these offsets. */
    void await(Map<TopicPartition, Long> starts) throws SinkException {
        long deadline = System.nanoTime() + clients.timeout().toNanos();
        for (long pause = FIRST_PAUSE.toNanos(); ; pause = Math.min(2 * pause, LONGEST_PAUSE.toNanos())) {
            // Asked first, since only what is open after the coordinator has finished is lost.
            boolean finished = pause == LONGEST_PAUSE.toNanos() && isCommitComplete();
            List<OpenTransaction> open = cluster.openTransactions(starts.keySet()).stream()
                    .filter(transaction -> transaction.start() == starts.getOrDefault(transaction.partition(), -1L))
                    .toList();
            if (open.isEmpty()) {
                return;
            }
            if (finished) {
                throw halt(open);
            }
            if (System.nanoTime() - deadline > 0) {
                throw SinkException.passing(
                        "Kafka has not finished a commit on " + open.get(0).partition()
                                + " in time. If the brokers are slow, raise flush_timeout_ms.",
                        null);
            }
            LockSupport.parkNanos(pause);
        }
    }

    private boolean isCommitComplete() {
        return cluster.transaction(identity)
                .filter(transaction -> transaction.state() == TransactionState.COMPLETE_COMMIT)
                .isPresent();
    }

    /** Withdraws the position, which may claim the changes that the operator is about to abort. */
    private SinkException halt(List<OpenTransaction> hanging) {
        positions.withdraw();
        return SinkException.unusable(
                "Kafka has lost the end of a transaction of " + identity + ", as releases 4.3.0 to 4.4.0 can when a"
                        + " partition has no leader (KAFKA-20734). Its changes are still in the journal. Run"
                        + " kafka-transactions.sh --bootstrap-server " + clients.brokers() + " abort with each of "
                        + hanging.stream().map(Markers::options).collect(Collectors.joining(", "))
                        + ". Then resume with --adopt. Other partitions may get those changes twice.",
                null);
    }

    private static String options(OpenTransaction open) {
        return "\"--topic " + open.partition().topic() + " --partition "
                + open.partition().partition() + " --start-offset " + open.start() + "\"";
    }
}
