package oni.format.json;

import java.util.List;
import java.util.stream.IntStream;
import oni.api.change.Bytes;
import oni.api.change.Column;
import oni.api.change.Row;
import oni.api.change.Table;
import oni.format.text.Snippet;

/** Writes rows of one layout as JSON objects. Safe for use by several threads. */
public final class RowJson {
    private final Field[] fields;

    /** Writes every column. */
    public RowJson(Table table) {
        this(table, IntStream.range(0, table.columns().size()).boxed().toList());
    }

    /** Writes the columns with these indexes, such as the key's. */
    public RowJson(Table table, List<Integer> columns) {
        fields = columns.stream()
                .map(index -> new Field(index, table.columns().get(index)))
                .toArray(Field[]::new);
    }

    /** Appends one object. A value that is not captured has no key in it. */
    public void append(Row row, Bytes target) {
        int start = target.length();
        for (Field field : fields) {
            int column = field.index;
            if (row.isNull(column)) {
                if (row.isCaptured(column)) {
                    field.whenNull.appendTo(target);
                }
                continue;
            }
            field.opening.appendTo(target);
            Form form = field.form;
            if (form == Form.BARE) {
                row.appendText(column, target);
            } else if (form == Form.ESCAPED) {
                Json.appendEscaped(row, column, target);
                target.append('"');
            } else if (form == Form.QUOTED) {
                row.appendText(column, target);
                target.append('"');
            } else {
                Json.appendFloat(row, column, target);
            }
        }
        // Each field starts with a comma, and the first of those becomes the brace.
        if (target.length() == start) {
            target.append(',');
        }
        target.array()[start] = '{';
        target.append('}');
    }

    private enum Form {
        BARE,
        FLOAT,
        QUOTED,
        ESCAPED
    }

    private static final class Field {
        final int index;
        final Form form;
        final Snippet opening;
        final Snippet whenNull;

        Field(int index, Column column) {
            this.index = index;
            form = switch (column.type().kind()) {
                case SMALLINT, INTEGER, SERIAL, BIGINT, BIGSERIAL, INT8, SERIAL8, BOOLEAN -> Form.BARE;
                case SMALLFLOAT, FLOAT -> Form.FLOAT;
                case DECIMAL, MONEY, DATE, DATETIME, INTERVAL, BLOB -> Form.QUOTED;
                case CHAR, NCHAR, VARCHAR, NVARCHAR, LVARCHAR, CLOB -> Form.ESCAPED;
            };
            String key = "," + Json.quote(column.name()) + ":";
            opening = new Snippet(form == Form.QUOTED || form == Form.ESCAPED ? key + '"' : key);
            whenNull = new Snippet(key + "null");
        }
    }
}
