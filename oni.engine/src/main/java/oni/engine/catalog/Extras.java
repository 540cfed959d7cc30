package oni.engine.catalog;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oni.api.change.ColumnType;
import oni.api.change.Kind;
import oni.api.sink.TableExtras;
import oni.api.sink.TableExtras.Origin;
import oni.api.sink.TableExtras.Part;
import oni.engine.config.TransformSpec;
import oni.engine.source.Faults;
import oni.engine.source.Sql;
import oni.engine.source.SqlNames;

/** Reads the defaults, indexes, serial values and foreign keys of the selected tables. */
public final class Extras {
    /** The column of {@code sysptnhdr} that has the next value of each serial type. */
    private static final Map<Kind, String> COUNTERS =
            Map.of(Kind.SERIAL, "serialv", Kind.SERIAL8, "cur_serial8", Kind.BIGSERIAL, "cur_bigserial");

    /** The parts are column numbers of the catalog, negative for a descending one. */
    private record StoredIndex(String name, boolean unique, List<Integer> parts) {}

    private record StoredConstraint(int id, String name, String type, String index) {}

    private record StoredReference(int keyId, int parentId, boolean cascades) {}

    private record StoredDefault(int columnNumber, String type, String text) {}

    private final Sql sql;
    private final Map<Integer, SelectedTable> selected = new HashMap<>();
    private final Map<Integer, List<StoredIndex>> indexes;
    private final Map<Integer, List<StoredConstraint>> constraints;
    private final Map<Integer, List<StoredReference>> references;
    private final Map<Integer, List<StoredDefault>> defaults;

    private Extras(Sql sql, List<SelectedTable> tables) throws SQLException {
        this.sql = sql;
        tables.forEach(table -> selected.put(table.source().id(), table));
        indexes = Catalog.byTable(
                sql,
                "SELECT i.tabid, i.idxname, i.idxtype" + Catalog.indexParts()
                        + " FROM informix.sysindexes i WHERE i.tabid >= 100 ORDER BY i.idxname",
                Extras::index);
        constraints = Catalog.byTable(
                sql,
                "SELECT tabid, constrid, constrname, constrtype, idxname FROM informix.sysconstraints"
                        + " WHERE tabid >= 100 ORDER BY constrid",
                row -> new StoredConstraint(
                        row.getInt(2), Catalog.text(row, 3), Catalog.text(row, 4), Catalog.text(row, 5)));
        references = Catalog.byTable(
                sql,
                "SELECT r.constrid, r.primary, r.ptabid, r.delrule FROM informix.sysreferences r",
                row -> new StoredReference(
                        row.getInt(2), row.getInt(3), Catalog.text(row, 4).equals("C")));
        defaults = Catalog.byTable(
                sql,
                "SELECT d.tabid, d.colno, d.type, d.default FROM informix.sysdefaults d"
                        + " WHERE d.class = 'T' AND d.type <> 'N' ORDER BY d.colno",
                row -> new StoredDefault(row.getInt(2), Catalog.text(row, 3), Catalog.text(row, 4)));
    }

    /** Returns them in the order given. */
    public static List<TableExtras> read(Sql sql, List<SelectedTable> tables) throws SQLException {
        Extras extras = new Extras(sql, tables);
        List<TableExtras> all = new ArrayList<>();
        for (SelectedTable table : tables) {
            List<String> leftOut = new ArrayList<>();
            all.add(new TableExtras(
                    table.output(),
                    extras.defaults(table, leftOut),
                    extras.indexes(table, leftOut),
                    extras.serials(table, leftOut),
                    extras.foreignKeys(table, leftOut),
                    leftOut));
        }
        return all;
    }

    private List<TableExtras.Default> defaults(SelectedTable table, List<String> leftOut) {
        List<TableExtras.Default> found = new ArrayList<>();
        for (StoredDefault stored : of(defaults, table)) {
            position(table, stored.columnNumber).ifPresent(column -> {
                ColumnType type = table.table().columns().get(column).type();
                // For all but text and booleans, an encoded copy and a blank precede the text.
                boolean bare = type instanceof ColumnType.Text || type.kind() == Kind.BOOLEAN;
                String text = (bare ? stored.text : stored.text.substring(stored.text.indexOf(' ') + 1))
                        .replaceFirst("(?s)\0.*", "");
                switch (table.transforms().changing(column).isEmpty() ? stored.type : "") {
                    case "L" -> found.add(new TableExtras.Default(column, Origin.LITERAL, text));
                    case "T", "C" -> found.add(new TableExtras.Default(column, Origin.CLOCK, ""));
                    case "U" -> found.add(new TableExtras.Default(column, Origin.USER, ""));
                    default ->
                        leftOut.add("the default of " + table.columnNames().get(column) + ".");
                }
            });
        }
        return found;
    }

    private List<TableExtras.Index> indexes(SelectedTable table, List<String> leftOut) {
        List<TableExtras.Index> found = new ArrayList<>();
        for (StoredIndex stored : of(indexes, table)) {
            Optional<List<Integer>> columns = positions(table, stored);
            if (columns.isEmpty()) {
                leftOut.add("index " + stored.name.strip() + ", which is on an excluded column or a function.");
            } else if (stored.unique && isBlurred(table, columns.get())) {
                leftOut.add("unique index " + stored.name.strip() + ", since a transform can make its values equal.");
            } else if (!columns.get().equals(table.table().key())) {
                List<Part> parts = new ArrayList<>();
                columns.get().forEach(column -> parts.add(new Part(column, stored.parts.get(parts.size()) < 0)));
                boolean constraint = of(constraints, table).stream()
                        .anyMatch(rule -> rule.index.equals(stored.name) && rule.type.matches("[PU]"));
                // The server's own names begin with a blank.
                String name = stored.name.startsWith(" ") ? "" : stored.name;
                found.add(new TableExtras.Index(name, stored.unique, constraint, parts));
            }
        }
        return found;
    }

    private List<TableExtras.Serial> serials(SelectedTable table, List<String> leftOut) throws SQLException {
        List<TableExtras.Serial> found = new ArrayList<>();
        for (int column = 0; column < table.columnNames().size(); column++) {
            String counter =
                    COUNTERS.get(table.output().columns().get(column).type().kind());
            if (counter != null) {
                String query = "SELECT MAX("
                        + SqlNames.quoted(table.columnNames().get(column)) + ") FROM " + SqlNames.quoted(table.name());
                long highest = sql.query(query, row -> row.getLong(1)).get(0);
                long next = counter(table, counter);
                if (next == 0) {
                    leftOut.add("the counter of " + table.columnNames().get(column) + ", which sysmaster does not show."
                            + " It restarts after its highest value, so numbers of deleted rows may be"
                            + " given out again.");
                }
                found.add(new TableExtras.Serial(column, Math.max(Math.max(1, next), highest + 1)));
            }
        }
        return found;
    }

    /** Of a fragmented table one partition counts. That table is not documented, so a refusal only gives 0. */
    private long counter(SelectedTable table, String column) throws SQLException {
        try {
            return sql.query(
                            "SELECT MAX(p." + column + ") FROM sysmaster:sysptnhdr p, sysmaster:systabnames n"
                                    + " WHERE n.partnum = p.partnum AND n.dbsname = ? AND n.owner = ? AND"
                                    + " n.tabname = ?",
                            row -> row.getLong(1),
                            table.table().database(),
                            table.table().owner(),
                            table.table().name())
                    .get(0);
        } catch (SQLException e) {
            if (Faults.fatal(e).isPresent()) {
                return 0;
            }
            throw e;
        }
    }

    private List<TableExtras.ForeignKey> foreignKeys(SelectedTable table, List<String> leftOut) {
        List<TableExtras.ForeignKey> found = new ArrayList<>();
        for (StoredConstraint rule : of(constraints, table)) {
            for (StoredReference reference : references.getOrDefault(rule.id, List.of())) {
                SelectedTable parent = selected.get(reference.parentId);
                Optional<List<Integer>> own = columnsOf(table, rule.id);
                Optional<List<Integer>> theirs = parent == null ? Optional.empty() : columnsOf(parent, reference.keyId);
                if (parent == null || own.isEmpty() || theirs.isEmpty()) {
                    leftOut.add("foreign key " + rule.name + ", which needs a table or column that is not captured.");
                } else if (isBlurred(parent, theirs.get())
                        || isBlurred(table, own.get())
                        || !operations(table, own.get()).equals(operations(parent, theirs.get()))) {
                    leftOut.add("foreign key " + rule.name + ", which its columns' transforms would break.");
                } else {
                    found.add(new TableExtras.ForeignKey(
                            rule.name, own.get(), parent.output(), theirs.get(), reference.cascades));
                }
            }
        }
        return found;
    }

    private static boolean isBlurred(SelectedTable table, List<Integer> columns) {
        return columns.stream()
                .anyMatch(column -> table.transforms().blurring(column).isPresent());
    }

    private static List<Optional<TransformSpec.Operation>> operations(SelectedTable table, List<Integer> columns) {
        return columns.stream()
                .map(column -> table.transforms().changing(column).map(TransformSpec::operation))
                .toList();
    }

    /** A key's columns are those of the index behind it. */
    private Optional<List<Integer>> columnsOf(SelectedTable table, int constraintId) {
        return of(constraints, table).stream()
                .filter(rule -> rule.id == constraintId)
                .flatMap(rule -> of(indexes, table).stream().filter(index -> index.name.equals(rule.index)))
                .findFirst()
                .flatMap(index -> positions(table, index));
    }

    private static Optional<List<Integer>> positions(SelectedTable table, StoredIndex index) {
        List<Integer> found = index.parts.stream()
                .flatMap(part -> position(table, Math.abs(part)).stream())
                .toList();
        return Optional.of(found).filter(all -> !all.isEmpty() && all.size() == index.parts.size());
    }

    private static Optional<Integer> position(SelectedTable table, int columnNumber) {
        return table.source().columns().stream()
                .filter(column -> column.number() == columnNumber)
                .map(column -> table.columnNames().indexOf(column.name()))
                .filter(position -> position >= 0)
                .findFirst();
    }

    private static StoredIndex index(ResultSet row) throws SQLException {
        return new StoredIndex(Catalog.text(row, 2), Catalog.text(row, 3).equals("U"), Catalog.parts(row, 4));
    }

    private static <T> List<T> of(Map<Integer, List<T>> byTable, SelectedTable table) {
        return byTable.getOrDefault(table.source().id(), List.of());
    }
}
