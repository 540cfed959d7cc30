package oni.engine.source;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import oni.api.change.Bytes;
import oni.api.change.Table;
import oni.engine.row.BadRowException;
import oni.engine.row.Layout;
import oni.engine.row.StoredRow;

/** Reads one TEXT or BYTE column, which the stream cannot carry, by the key of a row that it did carry. */
public final class Reselect {
    private final Sql sql;
    private final RowFetch fetch;
    private final String query;
    private final StoredRow key;

    /** How a read ended. */
    public enum Outcome {
        READ,
        NULL,
        /** A later transaction has deleted the row, or changed its key. */
        GONE
    }

    /**
     * Prepares to read a column.
     *
     * @param table by the source's names
     * @param rows has the same columns at the same places, and the key's values as the source has them
     */
    public Reselect(Source source, Table table, int column, Layout rows, int maxBytes) {
        sql = source.sql();
        Layout.Shape shape = rows.shape();
        Table alone = new Table("", "", "", List.of(table.columns().get(column)), List.of());
        fetch = new RowFetch(new Layout(0, Layout.Shape.plain(alone, shape.charset())), maxBytes);
        // The driver encodes text in the declared code set, so that is how a key's bytes must be read.
        key = new StoredRow(new Layout(
                0, new Layout.Shape(shape.table(), source.facts().declaredCharset(), shape.order(), shape.widths())));
        query = "SELECT " + fetch.selectList() + " FROM " + SqlNames.quoted(table) + RowFetch.whereKey(table);
    }

    /** Appends the content that the row has now, if there is any. */
    public Outcome read(StoredRow row, Bytes target) throws SQLException, BadRowException {
        key.wrap(row);
        Object[] parameters = key.table().key().stream()
                .map(part -> RowFetch.parameter(key, part))
                .toArray();
        Bytes stored = new Bytes(0);
        try (PreparedStatement statement = sql.prepare(query, parameters);
                ResultSet result = statement.executeQuery()) {
            if (!result.next()) {
                return Outcome.GONE;
            }
            fetch.read(result, stored);
        }
        StoredRow value = new StoredRow(fetch.layout()).wrap(stored.array(), 0, stored.length());
        if (value.isNull(0)) {
            return Outcome.NULL;
        }
        target.append(value.getBytes(0));
        return Outcome.READ;
    }
}
