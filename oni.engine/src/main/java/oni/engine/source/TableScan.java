package oni.engine.source;

import com.informix.jdbc.IfmxStatement;
import java.nio.charset.Charset;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import oni.api.change.Bytes;
import oni.api.change.Column;
import oni.api.change.Table;
import oni.engine.row.BadRowException;
import oni.engine.row.Layout;
import oni.engine.row.RowBuilder;
import oni.engine.row.StoredRow;

/**
 * Reads a table by ordinary queries. At committed read each row is waited for if a writer has it locked, and no lock is
 * left behind.
 */
public final class TableScan implements KeyOrderScan {
    // The driver ignores JDBC's fetch size, and would make a round trip for every 4 KiB.
    private static final int FETCH_BYTES = 256 << 10;

    /** Takes a row, which is valid during the call, and returns whether to go on. */
    @FunctionalInterface
    public interface RowHandler {
        boolean accept(StoredRow row, Bytes stored) throws BadRowException;
    }

    private final Sql sql;
    private final RowFetch fetch;
    private final Table table;
    private final String from;
    private final Charset declaredCharset;
    private final Layout keyLayout;
    private final StoredRow row;
    private final Bytes stored = new Bytes(256);
    private boolean stopped;

    public TableScan(Source source, RowFetch fetch) {
        this.fetch = fetch;
        sql = source.sql();
        declaredCharset = source.facts().declaredCharset();
        table = fetch.layout().table();
        from = " FROM " + SqlNames.quoted(table);
        List<Column> key = table.key().stream().map(table.columns()::get).toList();
        keyLayout = new Layout(
                0,
                Layout.Shape.plain(
                        new Table("", "", "", key, List.of()),
                        fetch.layout().shape().charset()));
        row = new StoredRow(fetch.layout());
    }

    /** Without a filter, Informix answers this from the table's header and reads no rows. */
    public long estimateRows() throws SQLException {
        return sql.query("SELECT COUNT(*)" + from, result -> result.getLong(1)).get(0);
    }

    public void readAll(RowHandler handler) throws SQLException, BadRowException {
        read("SELECT " + fetch.selectList() + from, List.of(), handler);
    }

    @Override
    public boolean readAfter(byte[] afterKey, int maxRows, RowHandler handler) throws SQLException, BadRowException {
        List<Column> key = keyLayout.table().columns();
        String order =
                key.stream().map(column -> SqlNames.quoted(column.name())).collect(Collectors.joining(", "));
        List<Object> values = parameters(afterKey);
        int left = maxRows;
        // Informix has no row-value comparison, and an OR would scan. Each of these is one range of the key's index.
        for (int equal = Math.max(0, values.size() - 1); equal >= 0; equal--) {
            StringBuilder where = new StringBuilder();
            for (int part = 0; part <= equal && part < values.size(); part++) {
                where.append(part == 0 ? " WHERE " : " AND ")
                        .append(SqlNames.quoted(key.get(part).name()));
                where.append(part < equal ? " = " : " > ").append(RowFetch.placeholder(key.get(part)));
            }
            left -= (int) read(
                    "SELECT FIRST " + left + " " + fetch.selectList() + from + where + " ORDER BY " + order,
                    values.subList(0, Math.min(values.size(), equal + 1)),
                    handler);
            if (left == 0 || stopped) {
                return true;
            }
        }
        return false;
    }

    /** Reads the row with one key, whose values are as {@link RowFetch#parameter} gives them. */
    public void readKey(List<Object> values, RowHandler handler) throws SQLException, BadRowException {
        read("SELECT " + fetch.selectList() + from + RowFetch.whereKey(table), values, handler);
    }

    @Override
    public byte[] lastKey() {
        RowBuilder key = new RowBuilder(keyLayout);
        for (int part = 0; part < table.key().size(); part++) {
            key.set(part, row.get(table.key().get(part)));
        }
        Bytes bytes = new Bytes(0);
        key.appendTo(bytes);
        return bytes.toArray();
    }

    private List<Object> parameters(byte[] key) {
        List<Object> values = new ArrayList<>();
        if (key.length > 0) {
            // The driver encodes text in the declared code set, so that is how these bytes must be read.
            StoredRow parts = new StoredRow(new Layout(0, Layout.Shape.plain(keyLayout.table(), declaredCharset)));
            parts.wrap(key, 0, key.length);
            for (int part = 0; part < table.key().size(); part++) {
                values.add(RowFetch.parameter(parts, part));
            }
        }
        return values;
    }

    private long read(String query, List<Object> values, RowHandler handler) throws SQLException, BadRowException {
        long count = 0;
        stopped = false;
        try (PreparedStatement statement = sql.prepare(query, values.toArray())) {
            ((IfmxStatement) statement).setFetchBufferSize(FETCH_BYTES);
            try (ResultSet result = statement.executeQuery()) {
                while (!stopped && result.next()) {
                    stored.setLength(0);
                    fetch.read(result, stored);
                    stopped = !handler.accept(row.wrap(stored.array(), 0, stored.length()), stored);
                    count++;
                }
            }
        }
        return count;
    }
}
