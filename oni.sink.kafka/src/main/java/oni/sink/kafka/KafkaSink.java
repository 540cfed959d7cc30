package oni.sink.kafka;

import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import oni.api.change.Change;
import oni.api.change.ChangeCursor;
import oni.api.change.JournalEntry;
import oni.api.change.Op;
import oni.api.change.Position;
import oni.api.change.Row;
import oni.api.log.Log;
import oni.api.sink.Held;
import oni.api.sink.Sink;
import oni.api.sink.SinkContext;
import oni.api.sink.SinkException;
import oni.sink.kafka.message.MessageFormat;
import oni.sink.kafka.message.TableMessages;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Turns changes into messages. */
final class KafkaSink implements Sink {
    private final Log log;
    private final Cluster cluster;
    private final Delivery delivery;
    private final MessageFormat format;
    private final Routes routes;
    private final MovedRows moved;
    private final PositionHeader header = new PositionHeader();
    private @Nullable Position last;

    KafkaSink(KafkaTarget target, SinkContext context, Cluster cluster, Delivery delivery) {
        this.cluster = cluster;
        this.delivery = delivery;
        log = context.log();
        format = target.format().create(target.topic().prefix(context.database()));
        routes = new Routes(target, cluster, delivery, format);
        moved = new MovedRows(routes);
    }

    @Override
    public Held held() {
        return delivery.held();
    }

    @Override
    public Optional<Duration> backlogFlushInterval() {
        return delivery.commitInterval();
    }

    @Override
    public void write(JournalEntry entry) throws SinkException {
        Position position = entry.position();
        try {
            long published = delivery.begin(position);
            format.begin(entry);
            header.begin(position);
            moved.beginTransaction();
            ChangeCursor change = entry.changes();
            for (long index = 0; change.next(); index++) {
                if (index > published) {
                    delivery.between(position, index);
                }
                Route route = routes.of(change.table());
                byte[] oldKey = route.key(change.before());
                byte[] newKey = route.key(change.after());
                if (moved.mustReadAhead(route, oldKey, newKey) && index + 1 < entry.changeCount()) {
                    change = moved.readAhead(entry, index);
                }
                if (index >= published) {
                    publish(route, change, oldKey, newKey, index);
                }
            }
        } catch (KafkaException | IllegalStateException e) {
            throw delivery.explain(e);
        }
        last = position;
    }

    private void publish(Route route, Change change, byte @Nullable [] oldKey, byte @Nullable [] newKey, long index) {
        TableMessages messages = route.messages();
        Op op = change.op();
        if (!messages.publishes(op)) {
            if (op == Op.TRUNCATE) {
                log.warn(
                        "SINK",
                        "The TRUNCATE of " + change.table().qualifiedName() + " is not published, as under Debezium's"
                                + " defaults. Set debezium.truncates if the consumers understand it.");
            }
            return;
        }
        Row before = change.before();
        Row after = change.after();
        long lsn = change.lsn();
        if (oldKey == null && newKey == null) {
            send(route, route.partition(), messages.tableKey(op), messages.value(op, lsn, before, after), index, 0);
            return;
        }
        // The old key's partition must learn that the row has gone, so a key change is a delete and an insert.
        boolean leaves = oldKey != null && !Arrays.equals(oldKey, newKey);
        if (leaves && before != null && oldKey != null && moved.publishes(route, Op.DELETE, oldKey, before, index)) {
            send(route, null, oldKey, messages.value(Op.DELETE, lsn, before, null), index, 0);
            if (route.tombstones()) {
                send(route, null, oldKey, null, index, 1);
            }
        }
        if (after != null && newKey != null && moved.publishes(route, op, newKey, after, index)) {
            byte[] value =
                    leaves ? messages.value(Op.INSERT, lsn, null, after) : messages.value(op, lsn, before, after);
            send(route, null, newKey, value, index, leaves ? 2 : 0);
        }
    }

    private void send(
            Route route,
            @Nullable Integer partition,
            byte @Nullable [] key,
            byte @Nullable [] value,
            long index,
            int part) {
        ProducerRecord<byte[], byte[]> message = new ProducerRecord<>(route.topic(), partition, key, value);
        message.headers().add(PositionHeader.NAME, header.value(index, part));
        delivery.send(message);
    }

    @Override
    public CompletionStage<?> flush() throws SinkException {
        try {
            delivery.commit(Objects.requireNonNull(last));
        } catch (KafkaException | IllegalStateException e) {
            throw delivery.explain(e);
        }
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void close() {
        try (cluster) {
            delivery.close();
        }
    }
}
