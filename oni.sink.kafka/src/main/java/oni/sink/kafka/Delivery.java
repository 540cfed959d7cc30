package oni.sink.kafka;

import java.time.Duration;
import java.util.Optional;
import oni.api.change.Position;
import oni.api.sink.Held;
import oni.api.sink.SinkException;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** A producer, and the promise that it keeps. Kafka's faults come as {@link KafkaException}. */
abstract sealed class Delivery implements AutoCloseable permits PlainDelivery, TransactionalDelivery {
    final Clients clients;
    final Producer<byte[], byte[]> producer;

    private volatile @Nullable Exception firstFailure;
    private final Callback noteOutcome = (metadata, failure) -> {
        if (failure == null) {
            stored(metadata);
        } else if (firstFailure == null) {
            firstFailure = failure;
        }
    };

    Delivery(Clients clients, Producer<byte[], byte[]> producer) {
        this.clients = clients;
        this.producer = producer;
    }

    abstract Held held();

    /** Returns how often to commit a backlog, if the engine's usual batches are too small. */
    Optional<Duration> commitInterval() {
        return Optional.empty();
    }

    /** Announces an entry, and returns how many of its changes Kafka has already. */
    abstract long begin(Position entry);

    /** Announces that so many changes of the entry have been sent, and that more follow. */
    abstract void between(Position entry, long changes) throws SinkException;

    /** Makes all that was sent durable and visible, up to the end of that entry. */
    abstract void commit(Position last) throws SinkException;

    /** Is told of each message that a broker has stored, on the producer's thread. */
    void stored(RecordMetadata message) {}

    @SuppressWarnings("FutureReturnValueIgnored")
    final void send(ProducerRecord<byte[], byte[]> message) {
        // A send that times out only tells the callback, so without this each later one would wait in its turn.
        requireNoFailure();
        producer.send(message, noteOutcome);
    }

    /** Waits until the brokers have stored all that was sent. */
    final void flush() {
        producer.flush();
        requireNoFailure();
    }

    private void requireNoFailure() {
        if (firstFailure != null) {
            throw new KafkaException(firstFailure);
        }
    }

    /** Words a fault of the producer. */
    SinkException explain(RuntimeException fault) {
        return Faults.of(root(fault), clients);
    }

    /** Returns the failure of a send if there was one, since all later faults follow from it. */
    final Exception root(RuntimeException fault) {
        Exception first = firstFailure;
        return first == null ? fault : first;
    }

    /** Closing aborts an open transaction. If the brokers are away, the next producer of this identity does that. */
    @Override
    public final void close() {
        Interrupts.setAside(() -> producer.close(Duration.ofSeconds(2)));
    }
}
