package oni.engine.source;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import oni.api.change.Bytes;
import oni.api.change.Column;
import oni.api.change.ColumnType;
import oni.api.change.Kind;
import oni.api.change.Row;
import oni.api.change.Table;
import oni.api.change.TimeField;
import oni.api.change.TimeValue;
import oni.engine.row.BadRowException;
import oni.engine.row.Encoding;
import oni.engine.row.Layout;
import oni.engine.row.RowBuilder;
import oni.engine.row.TextDecoder;
import oni.format.sql.TimeText;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of a query into stored rows with the very values that the stream would give. Dates and times are cast
 * in the query, since JDBC's own types for them depend on the JVM's calendar and zone, and text is read as bytes.
 */
public final class RowFetch {
    private static final List<TimeField> FIELDS = List.of(TimeField.values());
    private static final int NANO_DIGITS = 9;

    private final List<Column> columns;
    private final Encoding[] encodings;
    private final RowBuilder row;
    private final TextDecoder text;
    private final int maxLobBytes;

    public RowFetch(Layout layout, int maxLobBytes) {
        this.maxLobBytes = maxLobBytes;
        columns = layout.table().columns();
        encodings = columns.stream()
                .map(column -> Encoding.of(column.type().kind()))
                .toArray(Encoding[]::new);
        row = new RowBuilder(layout);
        text = new TextDecoder(layout.shape().charset());
    }

    public Layout layout() {
        return row.layout();
    }

    /** Returns what to put after SELECT. */
    public String selectList() {
        return columns.stream()
                .map(column -> switch (column.type().kind()) {
                    case DATE -> "CAST(" + SqlNames.quoted(column.name()) + " AS INTEGER)";
                    case DATETIME, INTERVAL -> "CAST(" + SqlNames.quoted(column.name()) + " AS VARCHAR(40))";
                    default -> SqlNames.quoted(column.name());
                })
                .collect(Collectors.joining(", "));
    }

    /** Appends the current row. */
    public void read(ResultSet result, Bytes target) throws SQLException, BadRowException {
        for (int column = 0; column < encodings.length; column++) {
            int index = column + 1;
            switch (encodings[column]) {
                case INT16, INT32, INT64, INT8 -> row.setLong(column, result.getLong(index));
                case FLOAT32 -> row.setDouble(column, result.getFloat(index));
                case FLOAT64 -> row.setDouble(column, result.getDouble(index));
                case BOOLEAN -> row.setBoolean(column, result.getBoolean(index));
                case DATE -> row.setDate(column, LocalDate.ofEpochDay(result.getLong(index) - Encoding.UNIX_EPOCH_DAY));
                case DECIMAL -> {
                    BigDecimal value = result.getBigDecimal(index);
                    row.setDecimal(column, value == null ? BigDecimal.ZERO : value);
                }
                case DATETIME, INTERVAL -> {
                    String value = result.getString(index);
                    if (value != null) {
                        row.setTime(column, time(columns.get(column), value.strip()));
                    }
                }
                case CHAR, VARCHAR, LVARCHAR -> setBytes(column, result.getBytes(index));
                case LOCATOR -> setBytes(column, content(result, column));
            }
            if (result.wasNull()) {
                row.setNull(column);
            }
        }
        row.appendTo(target);
    }

    /** Returns a WHERE clause that takes a {@link #parameter} for each column of the table's key. */
    static String whereKey(Table table) {
        return table.key().stream()
                .map(table.columns()::get)
                .map(column -> SqlNames.quoted(column.name()) + " = " + placeholder(column))
                .collect(Collectors.joining(" AND ", " WHERE ", ""));
    }

    /** Returns what stands in a query for a {@link #parameter} of that column. */
    static String placeholder(Column column) {
        return column.type().kind() == Kind.DATE ? "DATE(CAST(? AS INTEGER))" : "?";
    }

    /** Returns a value that is not null in the form to bind it, for a comparison with its column. */
    public static Object parameter(Row source, int column) {
        ColumnType type = source.table().columns().get(column).type();
        if (type instanceof ColumnType.Temporal temporal) {
            Bytes literal = new Bytes(32);
            TimeText.informix(temporal, source.getTime(column), literal);
            return literal.toString();
        }
        if (type.kind() == Kind.DATE) {
            return (int) source.getDate(column).toEpochDay() + Encoding.UNIX_EPOCH_DAY;
        }
        return Objects.requireNonNull(source.get(column));
    }

    private void setBytes(int column, byte @Nullable [] value) throws BadRowException {
        if (value == null) {
            return;
        }
        if (columns.get(column).type().kind() != Kind.BLOB && !text.isValid(value, 0, value.length)) {
            throw new BadRowException("column " + columns.get(column).name() + " holds bytes that are not "
                    + layout().shape().charset() + " text. Mend the row, or set source.charset");
        }
        row.setBytes(column, value);
    }

    private byte @Nullable [] content(ResultSet result, int column) throws SQLException, BadRowException {
        try (InputStream in = result.getBinaryStream(column + 1)) {
            byte[] content = in == null ? null : in.readNBytes(maxLobBytes + 1);
            if (content != null && content.length > maxLobBytes) {
                throw new BadRowException("column " + columns.get(column).name() + " holds a value larger than"
                        + " source.max_lob_bytes. Raise that, or exclude the column");
            }
            return content;
        } catch (IOException e) {
            throw new SQLException("a large object cannot be read", e);
        }
    }

    /** Reads the fields of the qualifier, such as {@code -3 02:19:23.50}. */
    private static TimeValue time(Column column, String literal) throws BadRowException {
        ColumnType.Temporal type = (ColumnType.Temporal) column.type();
        int[] fields = new int[FIELDS.size()];
        int field = FIELDS.indexOf(type.first());
        boolean negative = literal.startsWith("-");
        int at = Math.max(negative ? 1 : 0, type.first() == TimeField.FRACTION ? literal.indexOf('.') + 1 : 0);
        int digits = 0;
        for (; at < literal.length() && field < fields.length; at++) {
            int digit = literal.charAt(at) - '0';
            if (digit >= 0 && digit <= 9) {
                fields[field] = 10 * fields[field] + digit;
                digits++;
            } else if (digits > 0) {
                field++;
                digits = 0;
            }
        }
        if (field != FIELDS.indexOf(type.last())) {
            throw new BadRowException("column " + column.name() + " is not sent in the standard form of "
                    + type.declaration() + ". Unset DBTIME and GL_DATETIME for this connection");
        }
        for (; type.last() == TimeField.FRACTION && digits < NANO_DIGITS; digits++) {
            fields[field] *= 10;
        }
        return new TimeValue(negative, fields[0], fields[1], fields[2], fields[3], fields[4], fields[5], fields[6]);
    }
}
