package oni.engine.row;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import oni.api.change.Bytes;
import oni.api.change.Row;
import oni.api.change.Table;
import oni.api.change.TimeValue;
import org.jspecify.annotations.Nullable;

/** A movable view of rows of one layout. It trusts their bytes, which {@link RowCheck} has passed. */
public final class StoredRow implements Row {
    private final Layout layout;
    private final Field[] fields;
    private final TextField[] variable;
    private byte[] bytes = new byte[0];
    private int start;

    public StoredRow(Layout layout) {
        this.layout = layout;
        fields = Field.allOf(layout);
        variable = Arrays.stream(layout.variableColumns)
                .mapToObj(column -> (TextField) fields[column])
                .toArray(TextField[]::new);
    }

    public StoredRow wrap(byte[] source, int offset, int length) {
        bytes = source;
        start = offset;
        int at = offset + layout.fixedBytes();
        for (TextField field : variable) {
            field.offset = at - offset;
            at += field.storedBytes(source, at);
        }
        for (int column : layout.lobColumns) {
            at = ((LobField) fields[column]).findContent(source, at, offset + length);
            // This is the one stored length that could size a buffer.
            if (at < 0) {
                throw new IllegalStateException(name(column) + " is longer than its stored row");
            }
        }
        return this;
    }

    /** Views the row of a layout that differs only in its code set. Its large objects are not captured. */
    public StoredRow wrap(StoredRow other) {
        return wrap(other.bytes, other.start, 0);
    }

    @Override
    public Table table() {
        return layout.table();
    }

    @Override
    public boolean isCaptured(int column) {
        return !(fields[column] instanceof LobField lob) || lob.isCaptured(bytes, start + lob.offset);
    }

    @Override
    public boolean isNull(int column) {
        Field field = fields[column];
        return field.isNull(bytes, start + field.offset);
    }

    /** Returns the locator of a BLOB or CLOB, or null if the value is NULL. */
    public byte @Nullable [] locator(int column) {
        return field(column, LobField.class, "a BLOB or CLOB").locator(bytes, start + fields[column].offset);
    }

    @Override
    public long getLong(int column) {
        return field(column, IntegerField.class, "an integer").getLong(bytes, valueAt(column));
    }

    @Override
    public double getDouble(int column) {
        return field(column, FloatField.class, "a float").getDouble(bytes, valueAt(column));
    }

    @Override
    public boolean getBoolean(int column) {
        return field(column, BooleanField.class, "a BOOLEAN").get(bytes, valueAt(column));
    }

    @Override
    public BigDecimal getDecimal(int column) {
        return field(column, DecimalField.class, "a DECIMAL").get(bytes, valueAt(column));
    }

    @Override
    public LocalDate getDate(int column) {
        return field(column, DateField.class, "a DATE").get(bytes, valueAt(column));
    }

    @Override
    public TimeValue getTime(int column) {
        return field(column, TimeValueField.class, "a DATETIME or INTERVAL").get(bytes, valueAt(column));
    }

    @Override
    public byte[] getBytes(int column) {
        LobField lob = field(column, LobField.class, "a BLOB");
        valueAt(column);
        return lob.content(bytes);
    }

    @Override
    public String getString(int column) {
        return fields[column].getString(bytes, valueAt(column));
    }

    @Override
    public void appendText(int column, Bytes target) {
        fields[column].appendText(bytes, valueAt(column), target);
    }

    @Override
    public @Nullable Object get(int column) {
        return isNull(column) ? null : fields[column].get(bytes, valueAt(column));
    }

    /** Copies a column as it is stored: its fixed bytes to that place, and what follows them to the tail. */
    void copyStored(int column, byte[] fixed, int fixedAt, Bytes tail) {
        Field field = fields[column];
        int at = start + field.offset;
        System.arraycopy(bytes, at, fixed, fixedAt, field.width);
        if (field instanceof LobField lob) {
            lob.copyContent(bytes, tail);
        } else if (field instanceof TextField text && text.width == 0) {
            tail.append(bytes, at, text.storedBytes(bytes, at));
        }
    }

    private <F extends Field> F field(int column, Class<F> kind, String wanted) {
        Field field = fields[column];
        if (!kind.isInstance(field)) {
            throw new IllegalStateException(name(column) + " is " + field.type.declaration() + ", not " + wanted);
        }
        return kind.cast(field);
    }

    private int valueAt(int column) {
        if (isNull(column)) {
            throw new IllegalStateException(name(column) + " has no value; ask isNull first");
        }
        return start + fields[column].offset;
    }

    private String name(int column) {
        return table().qualifiedName() + "." + table().columns().get(column).name();
    }
}
