package oni.bench.peer;

import io.debezium.connector.jdbc.JdbcSinkConnectorTask;
import io.debezium.data.Envelope;
import io.debezium.time.MicroTimestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import oni.simulator.log.GeneratedSpan;
import oni.simulator.log.Operation;
import oni.simulator.option.GeneratedLog;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;

/**
 * Debezium's JDBC sink task, handed the changes of a generated log as ready-made records: it pays for no broker and no
 * converter. A negative number makes so many further records, and any other has them applied.
 */
public final class DebeziumJdbc {
    private static final int BATCH = 20_000;

    private static final Schema KEY =
            SchemaBuilder.struct().name("Key").field("id", Schema.INT32_SCHEMA).build();
    private static final Schema ROW = SchemaBuilder.struct()
            .name("Value")
            .optional()
            .field("id", Schema.INT32_SCHEMA)
            .field("account", Schema.OPTIONAL_INT64_SCHEMA)
            .field("name", Schema.OPTIONAL_STRING_SCHEMA)
            .field("code", Schema.OPTIONAL_STRING_SCHEMA)
            .field("amount", Decimal.builder(2).optional().build())
            .field("born", io.debezium.time.Date.builder().optional().build())
            .field("updated", MicroTimestamp.builder().optional().build())
            .field("score", Schema.OPTIONAL_FLOAT64_SCHEMA)
            .field("qty", Schema.OPTIONAL_INT16_SCHEMA)
            .field("note", Schema.OPTIONAL_STRING_SCHEMA)
            .build();
    private static final Schema SOURCE = SchemaBuilder.struct().name("Source").build();

    private final GeneratedLog log;
    private final List<String> topics;
    private final List<Envelope> envelopes;
    private final JdbcSinkConnectorTask task = new JdbcSinkConnectorTask();
    private final List<SinkRecord> records = new ArrayList<>();
    private long made;

    private DebeziumJdbc(String url, GeneratedLog log) {
        this.log = log;
        topics = log.tableNames();
        envelopes = IntStream.range(0, log.tables())
                .mapToObj(table -> Envelope.defineSchema()
                        .withName(topics.get(table) + ".Envelope")
                        .withRecord(ROW)
                        .withSource(SOURCE)
                        .build())
                .toList();
        // Its UNNEST writer stays off: in 3.5.0 that fails on a DATE column.
        task.start(Map.of(
                "connection.url", url,
                "connection.username", url.replaceFirst(".*user=(\\w+).*", "$1"),
                "connection.password", "unused",
                "insert.mode", "upsert",
                "primary.key.mode", "record_key",
                "delete.enabled", "true",
                "batch.size", Integer.toString(BATCH),
                "use.reduction.buffer", "true"));
    }

    /** Takes the target's URL and the count of tables. */
    public static void main(String[] args) throws Exception {
        DebeziumJdbc sink = new DebeziumJdbc(args[0], GeneratedLog.of(1).withTables(Integer.parseInt(args[1])));
        Dialogue.serve(number -> number < 0 ? sink.make(-number) : sink.apply());
    }

    private long make(long count) {
        for (long end = made + count; made < end; made++) {
            int step = (int) (made % GeneratedSpan.ROUND);
            int table = (int) (made / GeneratedSpan.ROUND % log.tables());
            int key = GeneratedSpan.key(made / GeneratedSpan.ROUND / log.tables(), step);
            int version = GeneratedSpan.version(step);
            Envelope envelope = envelopes.get(table);
            Struct source = new Struct(SOURCE);
            Operation operation = GeneratedSpan.operation(step);
            Struct value = switch (operation) {
                case INSERT -> envelope.create(row(key, version), source, Instant.EPOCH);
                case DELETE -> envelope.delete(row(key, version), source, Instant.EPOCH);
                default -> envelope.update(row(key, version), row(key, version + 1), source, Instant.EPOCH);
            };
            records.add(new SinkRecord(
                    topics.get(table), 0, KEY, new Struct(KEY).put("id", key), envelope.schema(), value, made));
        }
        // So that the collector does not move them while the clock runs.
        System.gc();
        return made;
    }

    private long apply() {
        for (int start = 0; start < records.size(); start += BATCH) {
            task.put(records.subList(start, Math.min(records.size(), start + BATCH)));
            if (task.getLastProcessingException() != null) {
                throw new IllegalStateException(task.getLastProcessingException());
            }
        }
        records.clear();
        return made;
    }

    private Struct row(int key, int version) {
        var values = GeneratedSpan.row(log.rows(), key, GeneratedSpan.variant(key, version));
        Struct row = new Struct(ROW);
        for (Field field : ROW.fields()) {
            Object value = values.get(field.index());
            if (value instanceof LocalDate date) {
                value = (int) date.toEpochDay();
            } else if (value instanceof LocalDateTime time) {
                value = ChronoUnit.MICROS.between(Instant.EPOCH, time.toInstant(ZoneOffset.UTC));
            } else if (value instanceof Long number && field.schema().type() == Schema.Type.INT32) {
                value = number.intValue();
            } else if (value instanceof Long number && field.schema().type() == Schema.Type.INT16) {
                value = number.shortValue();
            }
            row.put(field, value);
        }
        return row;
    }
}
