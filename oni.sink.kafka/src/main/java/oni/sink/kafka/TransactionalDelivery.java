package oni.sink.kafka;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oni.api.change.Position;
import oni.api.sink.Held;
import oni.api.sink.SinkContext;
import oni.api.sink.SinkException;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.jspecify.annotations.Nullable;

/** Exactly once: each flush is one Kafka transaction, which holds its position too. */
final class TransactionalDelivery extends Delivery {
    // Nothing is sent during a commit, which takes some tens of milliseconds on a busy cluster.
    private static final Duration COMMIT_INTERVAL = Duration.ofMillis(1500);
    private static final int CHANGES_PER_CLOCK_CHECK = 1024;

    private final ExactlyOnce settings;
    private final String identity;
    private final PositionTopic positions;
    private final Markers markers;
    private final StartOffsets starts = new StartOffsets();
    private Progress found = Progress.NONE;
    private @Nullable Position previous;
    private @Nullable Position current;
    private boolean open;
    private long openedNanos;

    private TransactionalDelivery(Clients clients, Cluster cluster, ExactlyOnce settings, String identity) {
        super(clients, clients.producer(Map.of("transactional.id", identity, "transaction.timeout.ms", (int)
                settings.timeout().toMillis())));
        this.settings = settings;
        this.identity = identity;
        positions = new PositionTopic(clients, cluster, settings.positionTopic(), identity);
        markers = new Markers(clients, cluster, identity, positions);
    }

    static Delivery start(
            Clients clients, Cluster cluster, ExactlyOnce settings, TopicPattern topics, SinkContext context)
            throws SinkException {
        cluster.requireTransactionLog();
        TransactionalDelivery delivery =
                new TransactionalDelivery(clients, cluster, settings, settings.transactionalId(context, topics));
        try {
            delivery.positions.prepare();
            delivery.fence();
            delivery.markers.requireNoneLost(topics);
            delivery.found = delivery.positions.read();
            delivery.current = delivery.found.whole().orElse(null);
            return delivery;
        } catch (SinkException | RuntimeException e) {
            delivery.close();
            throw e;
        }
    }

    private void fence() throws SinkException {
        try {
            producer.initTransactions();
        } catch (KafkaException e) {
            // The client reports this refusal in words only.
            if (Faults.reason(e).contains("transaction.max.timeout.ms")) {
                throw SinkException.unusable(
                        "Kafka allows no transaction of " + settings.timeout().toMillis()
                                + " ms. Lower transaction_timeout_ms to the brokers' transaction.max.timeout.ms.",
                        e);
            }
            SinkException fault = Faults.of(e, clients);
            throw fault.isPassing()
                    ? SinkException.passing(
                            "Kafka at " + clients.brokers() + " answers, but its transaction log does not. Check that"
                                    + " enough brokers are up for transaction.state.log.replication.factor and"
                                    + " transaction.state.log.min.isr, or set delivery: at_least_once.",
                            e)
                    : fault;
        }
    }

    @Override
    Held held() {
        return found.whole().<Held>map(Held.UpTo::new).orElseGet(Held.Nothing::new);
    }

    @Override
    Optional<Duration> commitInterval() {
        return Optional.of(
                Collections.min(List.of(COMMIT_INTERVAL, settings.timeout().dividedBy(10))));
    }

    @Override
    long begin(Position entry) {
        previous = current;
        current = entry;
        if (!open) {
            open();
        }
        Optional<Progress.Split> split = found.split();
        return split.isPresent() && split.get().entry().equals(entry)
                ? split.get().changes()
                : 0;
    }

    @Override
    void between(Position entry, long changes) throws SinkException {
        if (settings.splitChanges() > 0 && changes % settings.splitChanges() == 0) {
            commit(new Progress(Optional.ofNullable(previous), Optional.of(new Progress.Split(entry, changes))));
            open();
        } else if (changes % CHANGES_PER_CLOCK_CHECK == 0 && isOverdue()) {
            throw overdue(null);
        }
    }

    @Override
    void stored(RecordMetadata message) {
        starts.add(message);
    }

    @Override
    void commit(Position last) throws SinkException {
        commit(new Progress(Optional.of(last), Optional.empty()));
    }

    private void open() {
        openedNanos = System.nanoTime();
        open = true;
        producer.beginTransaction();
    }

    private void commit(Progress progress) throws SinkException {
        send(positions.message(progress));
        flush();
        Map<TopicPartition, Long> written = starts.take();
        positions.requireGrowth(written);
        producer.commitTransaction();
        open = false;
        markers.await(written);
    }

    @Override
    SinkException explain(RuntimeException fault) {
        Exception root = root(fault);
        if (!Faults.has(root, ProducerFencedException.class)
                && !Faults.has(root, InvalidProducerEpochException.class)) {
            return super.explain(fault);
        }
        // A broker also fences a producer whose transaction is overdue, and a restored one does not know its epoch.
        if (isOverdue()) {
            return overdue(root);
        }
        return positions.hasShrunk()
                ? positions.shrunk()
                : SinkException.unusable(
                        "Fenced: another daemon now publishes as " + identity + ". Stop one of the two and resume the"
                                + " other, or give each its own identity.",
                        root);
    }

    private boolean isOverdue() {
        return open && System.nanoTime() - openedNanos >= settings.timeout().toNanos();
    }

    private SinkException overdue(@Nullable Throwable cause) {
        return SinkException.permanent(
                "A transaction takes longer to publish than the "
                        + settings.timeout().toMillis() + " ms that Kafka"
                        + " allows it. Raise transaction_timeout_ms and the brokers' transaction.max.timeout.ms, or set"
                        + " split_after_changes to publish it in parts.",
                cause);
    }
}
