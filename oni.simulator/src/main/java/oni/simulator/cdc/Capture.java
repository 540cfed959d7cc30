package oni.simulator.cdc;

import static java.util.stream.Collectors.joining;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import oni.simulator.catalog.Column;
import oni.simulator.catalog.Table;
import oni.simulator.log.Operation;
import oni.simulator.option.Switch;
import oni.simulator.type.Bytes;
import oni.simulator.type.LargeObject;
import oni.simulator.type.SqlType;
import oni.simulator.type.ValueBytes;
import org.jspecify.annotations.Nullable;

/** Some columns of a table, as one session captures them: the fixed-length ones first. */
final class Capture {
    private static final int ROW_FIELD_BYTES = 20;
    private static final int REPEAT_SCHEMA_ROWS = 100;

    private final Table table;
    private final List<Column> columns;
    private final int fixedCount;
    private final int userData;
    private final long fromLsn;
    private final Set<Switch> switches;
    private final boolean hostOrderSizes;
    private long rowsSent;

    Capture(
            Table table,
            List<Column> chosen,
            int userData,
            long fromLsn,
            Set<Switch> switches,
            boolean hostOrderSizes) {
        this.table = table;
        this.columns = chosen.stream()
                .sorted(Comparator.comparing(column -> column.type().isVariable()))
                .toList();
        this.fixedCount =
                (int) chosen.stream().filter(c -> !c.type().isVariable()).count();
        this.userData = userData;
        this.fromLsn = fromLsn;
        this.switches = switches;
        this.hostOrderSizes = hostOrderSizes;
    }

    Table table() {
        return table;
    }

    List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    int userData() {
        return userData;
    }

    /** Rows logged before this position are not sent. */
    long fromLsn() {
        return fromLsn;
    }

    /** Counts a row, and tells whether the schema goes out again before it. */
    boolean repeatsSchema() {
        return switches.contains(Switch.TABSCHEMA_REPEATED) && rowsSent++ % REPEAT_SCHEMA_ROWS == 0;
    }

    void writeSchema(Bytes out) {
        boolean other = switches.contains(Switch.TABSCHEMA_OTHER_SPELLING);
        String text = columns.stream()
                .map(column -> (other ? TableName.quoteIfUnusual(column.name()) : column.name()) + " "
                        + column.type().declaration(other))
                .collect(joining(", "));
        int fixedBytes = bytesOfFirst(fixedCount);
        Records.schema(
                out,
                userData,
                fixedBytes,
                fixedCount,
                columns.size() - fixedCount,
                text.getBytes(StandardCharsets.UTF_8));
    }

    /** Where in a row's record a fixed-length column starts, or -1 if it is not captured. */
    int offsetOf(Column column) {
        int index = columns.indexOf(column);
        return index < 0 ? -1 : headerBytes() + bytesOfFirst(index);
    }

    int headerBytes() {
        return Records.HEADER_BYTES + ROW_FIELD_BYTES + Integer.BYTES * (columns.size() - fixedCount);
    }

    void writeRow(Bytes out, Operation operation, long lsn, int txid, List<@Nullable Object> values) {
        int start = out.size();
        Records.header(out, operation.recordNumber(), headerBytes() - Records.HEADER_BYTES, 0);
        out.i64(lsn).i32(txid).i32(userData).i32(0);
        int sizes = out.size();
        out.repeat(0, start + headerBytes() - sizes);
        for (int i = 0; i < columns.size(); i++) {
            int before = out.size();
            writeValue(
                    out,
                    columns.get(i).type(),
                    values.get(table.position(columns.get(i).id())));
            if (i >= fixedCount) {
                int size = out.size() - before;
                out.setI32(
                        sizes + Integer.BYTES * (i - fixedCount), hostOrderSizes ? Integer.reverseBytes(size) : size);
            }
        }
        out.setI32(start + Records.PAYLOAD_SIZE_OFFSET, out.size() - start - headerBytes());
    }

    private void writeValue(Bytes out, SqlType type, @Nullable Object value) {
        Charset charset = table.database().locale().charset();
        int start = out.size();
        switch (type.kind()) {
            case BOOLEAN -> out.i8(value == null ? 1 : 0).i8(value instanceof Boolean truth && truth ? 1 : 0);
            case LVARCHAR -> {
                byte[] text = value == null ? new byte[0] : ((String) value).getBytes(charset);
                out.i16(text.length + 1).i8(value == null ? 1 : 0).put(text);
            }
            case BLOB, CLOB ->
                out.i32(0).put(value instanceof LargeObject object ? object.locator() : new byte[type.length()]);
            default -> ValueBytes.write(type, width(type), value, charset, out);
        }
        if (type.kind().isVarchar() && switches.contains(Switch.VARCHAR_PADDED)) {
            out.repeat(' ', start + 1 + type.reserve() - out.size());
        }
    }

    private int bytesOfFirst(int count) {
        return columns.stream()
                .limit(count)
                .mapToInt(column -> width(column.type()))
                .sum();
    }

    private int width(SqlType type) {
        return switch (type.kind()) {
            case BOOLEAN -> 2;
            case BLOB, CLOB -> Integer.BYTES + LargeObject.LOCATOR_BYTES;
            default -> ValueBytes.storedWidth(type, switches);
        };
    }
}
