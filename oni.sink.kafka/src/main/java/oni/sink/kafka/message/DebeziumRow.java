package oni.sink.kafka.message;

import java.util.ArrayList;
import java.util.List;
import oni.api.change.Bytes;
import oni.api.change.Column;
import oni.api.change.Row;
import oni.api.change.Table;
import oni.format.json.Json;
import oni.format.text.Snippet;
import org.jspecify.annotations.Nullable;

/** Some columns of a layout, as one of Debezium's structs. */
final class DebeziumRow {
    private static final byte[] NULL = Json.bytes("null");

    private final Field[] fields;
    private final ConnectSchema schema;

    DebeziumRow(Table table, List<Integer> columns) {
        fields = new Field[columns.size()];
        List<String> schemas = new ArrayList<>();
        for (int place = 0; place < fields.length; place++) {
            Column column = table.columns().get(columns.get(place));
            DebeziumType type = DebeziumType.of(column.type());
            fields[place] = new Field(columns.get(place), column, type.writer(), place == 0);
            schemas.add(type.schema().field(column.name(), column.nullable()));
        }
        schema = ConnectSchema.struct(schemas);
    }

    ConnectSchema schema() {
        return schema;
    }

    void append(@Nullable Row row, Bytes target) {
        if (row == null) {
            target.append(NULL);
            return;
        }
        target.append('{');
        for (Field field : fields) {
            field.opening.appendTo(target);
            if (row.isNull(field.index)) {
                target.append(row.isCaptured(field.index) ? NULL : field.placeholder);
            } else {
                field.writer.append(row, field.index, target);
            }
        }
        target.append('}');
    }

    private static final class Field {
        final int index;
        final DebeziumType.ValueWriter writer;
        final Snippet opening;
        final byte[] placeholder;

        Field(int index, Column column, DebeziumType.ValueWriter writer, boolean first) {
            this.index = index;
            this.writer = writer;
            opening = new Snippet((first ? "" : ",") + Json.quote(column.name()) + ":");
            placeholder = Json.bytes(DebeziumType.placeholder(column.type().kind()));
        }
    }
}
