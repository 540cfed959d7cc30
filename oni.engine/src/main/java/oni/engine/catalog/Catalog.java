package oni.engine.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oni.engine.catalog.CatalogTable.CatalogColumn;
import oni.engine.config.TableName;
import oni.engine.row.TypeText;
import oni.engine.source.Sql;

/** Reads the user tables of a database, in four queries however many there are. */
public final class Catalog {
    private static final int INDEX_PARTS = 16;
    private static final int NOT_NULL = 0x100;
    private static final int RAW = 0x10;

    private record Key(String index, boolean primary, List<Integer> columnNumbers) {}

    private Catalog() {}

    /** Returns the tables, by name. */
    public static List<CatalogTable> read(Sql sql) throws SQLException {
        return sql.pastLocks(() -> tables(sql));
    }

    private static List<CatalogTable> tables(Sql sql) throws SQLException {
        Map<Integer, List<CatalogColumn>> columns = byTable(
                sql,
                "SELECT c.tabid, c.colno, c.colname, c.coltype, c.collength, x.name FROM informix.syscolumns c"
                        + " LEFT JOIN informix.sysxtdtypes x ON x.extended_id = c.extended_id"
                        + " WHERE c.tabid >= 100 ORDER BY c.tabid, c.colno",
                Catalog::column);
        Map<Integer, List<Key>> keys = byTable(
                sql,
                "SELECT i.tabid, i.idxname, k.constrtype" + indexParts() + " FROM informix.sysindexes i"
                        + " LEFT JOIN informix.sysconstraints k"
                        + " ON k.tabid = i.tabid AND k.idxname = i.idxname AND k.constrtype = 'P'"
                        + " WHERE i.tabid >= 100 AND i.idxtype = 'U'",
                Catalog::key);
        Map<Integer, List<String>> disabled = disabledIndexes(sql);
        List<CatalogTable> tables = sql.query(
                "SELECT tabid, owner, tabname, partnum, flags FROM informix.systables"
                        + " WHERE tabid >= 100 AND tabtype = 'T' ORDER BY tabname, owner",
                row -> {
                    int id = row.getInt(1);
                    List<CatalogColumn> own = columns.getOrDefault(id, List.of());
                    List<Key> enforced = keys.getOrDefault(id, List.of()).stream()
                            .filter(key -> !disabled.getOrDefault(id, List.of()).contains(key.index()))
                            .toList();
                    return new CatalogTable(
                            id,
                            new TableName(text(row, 2), text(row, 3)),
                            row.getInt(4),
                            (row.getInt(5) & RAW) != 0,
                            own,
                            usableKeys(enforced, own));
                });
        // A table that was created since the first query has no columns here, and is left for the next reading.
        return tables.stream().filter(table -> !table.columns().isEmpty()).toList();
    }

    /** Names the indexes that are disabled, or whose key constraint is. A filtering one still keeps duplicates out. */
    private static Map<Integer, List<String>> disabledIndexes(Sql sql) throws SQLException {
        return byTable(
                sql,
                "SELECT s.tabid, s.name FROM informix.sysobjstate s WHERE s.state = 'D' AND s.objtype = 'I'"
                        + " UNION SELECT k.tabid, k.idxname FROM informix.sysobjstate s, informix.sysconstraints k"
                        + " WHERE s.state = 'D' AND s.objtype = 'C' AND k.tabid = s.tabid AND k.constrname = s.name"
                        + " AND k.constrtype IN ('P', 'U')",
                row -> text(row, 2));
    }

    static <T> Map<Integer, List<T>> byTable(Sql sql, String query, Sql.RowReader<T> reader) throws SQLException {
        return sql.query(query, row -> Map.entry(row.getInt(1), reader.read(row))).stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    private static CatalogColumn column(ResultSet row) throws SQLException {
        String type = CatalogTypes.declaration(row.getInt(4), row.getInt(5), text(row, 6));
        return new CatalogColumn(
                row.getInt(2), text(row, 3), type, TypeText.parse(type), (row.getInt(4) & NOT_NULL) == 0);
    }

    private static Key key(ResultSet row) throws SQLException {
        return new Key(
                text(row, 2),
                !text(row, 3).isEmpty(),
                parts(row, 4).stream().map(Math::abs).toList());
    }

    /** Returns the end of a select list for {@link #parts}, of sysindexes as {@code i}. */
    static String indexParts() {
        return IntStream.rangeClosed(1, INDEX_PARTS)
                .mapToObj(part -> ", i.part" + part)
                .collect(Collectors.joining());
    }

    /** Returns the column numbers of an index, negative for a descending column. */
    static List<Integer> parts(ResultSet row, int first) throws SQLException {
        List<Integer> numbers = new ArrayList<>();
        for (int part = 0; part < INDEX_PARTS && row.getInt(first + part) != 0; part++) {
            numbers.add(row.getInt(first + part));
        }
        return numbers;
    }

    private static List<List<String>> usableKeys(List<Key> keys, List<CatalogColumn> columns) {
        List<List<String>> usable = new ArrayList<>();
        Comparator<Key> bestFirst = Comparator.comparing((Key key) -> !key.primary())
                .thenComparing(key -> key.columnNumbers().size())
                .thenComparing(Key::index);
        for (Key key : keys.stream().sorted(bestFirst).toList()) {
            List<String> names = key.columnNumbers().stream()
                    .flatMap(number -> columns.stream().filter(column -> column.number() == number))
                    .filter(column -> key.primary() || !column.nullable())
                    .map(CatalogColumn::name)
                    .toList();
            if (!names.isEmpty() && names.size() == key.columnNumbers().size()) {
                usable.add(names);
            }
        }
        return usable;
    }

    static String text(ResultSet row, int column) throws SQLException {
        return Objects.toString(row.getString(column), "").stripTrailing();
    }
}
