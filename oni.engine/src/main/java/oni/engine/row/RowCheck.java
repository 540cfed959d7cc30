package oni.engine.row;

import java.util.Arrays;
import oni.api.change.Bytes;
import oni.api.change.ColumnType;

/** Checks a row from the stream, once, and copies it into its stored form. Whatever passes can be read without fail. */
public final class RowCheck {
    private final Layout layout;
    private final Field[] fields;
    private final Field[] checkedFixed;

    public RowCheck(Layout layout) {
        this.layout = layout;
        fields = Field.allOf(layout);
        checkedFixed = Arrays.stream(fields)
                .filter(field -> switch (field.encoding) {
                    case INT8, DATE, BOOLEAN, CHAR, DECIMAL, DATETIME, INTERVAL -> true;
                    default -> false;
                })
                .toArray(Field[]::new);
    }

    /**
     * Appends the row, without any padding of its variable-length values.
     *
     * @param sizesAt where the record's header lists the sizes of those values; the row follows the last
     */
    public void copy(byte[] record, int sizesAt, int rowAt, int rowLength, Bytes target) throws BadRowException {
        boolean swapped = !sizesAddUp(record, sizesAt, rowAt, rowLength, false);
        if (swapped && !sizesAddUp(record, sizesAt, rowAt, rowLength, true)) {
            throw new BadRowException("its " + rowLength + " bytes do not fit the table's layout. It may have been"
                    + " written while full row logging was off");
        }
        for (Field field : checkedFixed) {
            if (!field.isValid(record, rowAt + field.offset)) {
                throw invalid(field);
            }
        }
        int uncopied = rowAt;
        int at = rowAt + layout.fixedBytes();
        for (int index = 0; index < layout.variableColumns.length; index++) {
            int size = size(record, sizesAt, index, swapped);
            int used = checkVariable((TextField) fields[layout.variableColumns[index]], record, at, size);
            if (used < size) {
                target.append(record, uncopied, at + used - uncopied);
                uncopied = at + size;
            }
            at += size;
        }
        target.append(record, uncopied, at - uncopied);
    }

    private boolean sizesAddUp(byte[] record, int sizesAt, int rowAt, int rowLength, boolean swapped) {
        if (rowAt - sizesAt != Integer.BYTES * layout.variableColumns.length) {
            return false;
        }
        long total = layout.fixedBytes();
        for (int index = 0; index < layout.variableColumns.length; index++) {
            total += Integer.toUnsignedLong(size(record, sizesAt, index, swapped));
        }
        return total == rowLength;
    }

    // Some servers send the sizes in their own byte order. Only one order can add up.
    private static int size(byte[] record, int sizesAt, int index, boolean swapped) {
        int size = BigEndian.getInt(record, sizesAt + Integer.BYTES * index);
        return swapped ? Integer.reverseBytes(size) : size;
    }

    private int checkVariable(TextField field, byte[] bytes, int at, int size) throws BadRowException {
        int used = field.storedBytesWithin(bytes, at, size);
        if (used < 0) {
            throw new BadRowException("column " + name(field) + " has a length that does not fit its size");
        }
        if (!field.isValid(bytes, at)) {
            throw invalid(field);
        }
        return used;
    }

    private BadRowException invalid(Field field) {
        return new BadRowException(
                field.type instanceof ColumnType.Text
                        ? "column " + name(field) + " holds bytes that are not "
                                + layout.shape().charset()
                                + " text. If the database holds another code set than it declares, set source.charset"
                        : "column " + name(field) + " holds no valid " + field.type.declaration());
    }

    private String name(Field field) {
        return layout.table()
                .columns()
                .get(Arrays.asList(fields).indexOf(field))
                .name();
    }
}
