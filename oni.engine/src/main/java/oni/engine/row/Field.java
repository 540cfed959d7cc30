package oni.engine.row;

import oni.api.change.Bytes;
import oni.api.change.ColumnType;

/**
 * Checks and reads the values of one column, for one thread. Each method takes where the value starts. All but {@link
 * #isValid} trust the bytes, and all but that and {@link #isNull} need a value.
 */
abstract sealed class Field
        permits BooleanField, DateField, FloatField, IntegerField, LobField, PackedField, TextField {
    /** Stands for the first byte of a NULL that has no telling one. */
    static final int ANY_BYTE = -1;

    final ColumnType type;
    final Encoding encoding;
    final int width;
    private final int nullMask;
    private final int nullByte;

    /** From the start of the row. For a variable-length value it differs from row to row. */
    int offset;

    Field(Layout layout, int column, int firstByteOfNull) {
        type = layout.table().columns().get(column).type();
        encoding = layout.encodings[column];
        width = layout.widths[column];
        offset = layout.offsets[column];
        nullMask = firstByteOfNull == ANY_BYTE ? 0 : 0xff;
        nullByte = firstByteOfNull & nullMask;
    }

    static Field[] allOf(Layout layout) {
        Field[] fields = new Field[layout.encodings.length];
        for (int column = 0; column < fields.length; column++) {
            fields[column] = switch (layout.encodings[column]) {
                case INT16, INT32, INT64, INT8 -> new IntegerField(layout, column);
                case FLOAT32, FLOAT64 -> new FloatField(layout, column);
                case DATE -> new DateField(layout, column);
                case BOOLEAN -> new BooleanField(layout, column);
                case CHAR, VARCHAR, LVARCHAR -> new TextField(layout, column);
                case DECIMAL -> new DecimalField(layout, column);
                case DATETIME, INTERVAL -> new TimeValueField(layout, column);
                case LOCATOR -> new LobField(layout, column);
            };
        }
        return fields;
    }

    /** The first byte settles it for nearly every value, without a virtual call. */
    final boolean isNull(byte[] bytes, int at) {
        return (bytes[at] & nullMask) == nullByte && holdsNull(bytes, at);
    }

    abstract boolean holdsNull(byte[] bytes, int at);

    /** Tells whether the bytes are a value or NULL. */
    boolean isValid(byte[] bytes, int at) {
        return true;
    }

    abstract void appendText(byte[] bytes, int at, Bytes target);

    abstract Object get(byte[] bytes, int at);

    final String getString(byte[] bytes, int at) {
        Bytes text = new Bytes(40);
        appendText(bytes, at, text);
        return text.toString();
    }

    static boolean isZero(byte[] bytes, int at, int length) {
        for (int index = at; index < at + length; index++) {
            if (bytes[index] != 0) {
                return false;
            }
        }
        return true;
    }
}
