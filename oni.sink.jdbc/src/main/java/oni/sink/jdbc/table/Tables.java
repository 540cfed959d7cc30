package oni.sink.jdbc.table;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import oni.api.change.Table;
import oni.format.sql.Ddl;
import oni.format.sql.Dialect;
import oni.format.sql.TableName;
import oni.format.sql.TargetColumn;
import oni.format.sql.TargetTable;
import oni.sink.jdbc.connect.Refusal;
import oni.sink.jdbc.connect.Session;

/**
 * Inspects, creates and alters the target's tables. It has a session of its own, because DDL would commit the sink's
 * transaction on several servers. All that it does is safe to repeat.
 */
public final class Tables {
    private final Session session;
    private final Rules rules;

    /** Takes a session in which each statement commits by itself. */
    public Tables(Session session, Rules rules) {
        this.session = session;
        this.rules = rules;
    }

    /** Returns the target's table, or nothing if it is missing and may be created. */
    public Optional<Copy> inspect(TargetTable table) throws SQLException {
        Catalog catalog = new Catalog(session, table.name());
        Optional<List<ActualColumn>> actual = catalog.columns();
        if (actual.isEmpty()) {
            if (!rules.createsTables()) {
                throw refusal(
                        table, "does not exist, and create_tables is off. Create it as `oni_ripper ddl` prints it");
            }
            return Optional.empty();
        }
        Optional<String> obstacle = Obstacles.of(session, table.name());
        if (obstacle.isPresent()) {
            throw refusal(table, obstacle.get());
        }
        List<Fit> fits = new ArrayList<>();
        List<String> own =
                new ArrayList<>(actual.get().stream().map(ActualColumn::name).toList());
        Map<String, String> spelling = new HashMap<>();
        for (TargetColumn column : table.columns()) {
            ActualColumn found = find(actual.get(), column.name())
                    .orElseThrow(() -> refusal(
                            table,
                            "lacks column " + column.name() + ". Exclude that column, or run "
                                    + Ddl.addColumn(table, column)));
            if (!Fit.isPossible(column, found.capacity())) {
                throw mismatch(table, column, found);
            }
            fits.add(new Fit(column, found, Repertoire.of(session, found), rules));
            own.remove(found.name());
            spelling.put(column.name(), found.name());
        }
        own.removeAll(catalog.generatedColumns());
        Set<String> key =
                table.key().stream().map(column -> spelling.get(column.name())).collect(Collectors.toSet());
        Collection<Set<String>> indexes = key.isEmpty() ? List.of() : catalog.uniqueKeys();
        List<List<Integer>> others = new ArrayList<>();
        for (Set<String> index : indexes) {
            List<Integer> columns = table.columns().stream()
                    .filter(column -> !column.isLob() && index.contains(spelling.get(column.name())))
                    .map(TargetColumn::index)
                    .toList();
            if (columns.size() == index.size() && !index.containsAll(key)) {
                others.add(columns);
            }
        }
        return Optional.of(
                new Copy(table, fits, own, indexes.stream().anyMatch(key::containsAll), others, catalog.castTypes()));
    }

    /** Returns the target's table, which it creates if need be. */
    public Copy provide(TargetTable table) throws SQLException {
        Optional<Copy> copy = inspect(table);
        if (copy.isPresent()) {
            return copy.get();
        }
        create(table);
        return inspect(table).orElseThrow(() -> refusal(table, "was created but cannot be found. Set schema"));
    }

    /**
     * Adds and widens columns for a new layout. It changes nothing if any part of the change would destroy data.
     *
     * @return the statements that it ran
     */
    public List<String> evolve(TargetTable table, Optional<Table> previous) throws SQLException {
        Optional<List<ActualColumn>> actual = new Catalog(session, table.name()).columns();
        if (actual.isEmpty()) {
            return List.of();
        }
        if (previous.isPresent()) {
            refuseLosses(table, TargetTable.of(table.dialect(), previous.get(), table.name()), actual.get());
        }
        List<String> statements = new ArrayList<>();
        for (TargetColumn column : table.columns()) {
            Optional<ActualColumn> found = find(actual.get(), column.name());
            if (found.isEmpty()) {
                statements.add(Ddl.addColumn(table, column));
            } else if (previous.filter(old -> old.columns().contains(column.source()))
                    .isEmpty()) {
                statements.addAll(widening(table, column, found.get()));
            }
        }
        for (String statement : statements) {
            session.execute(statement);
        }
        return statements;
    }

    /** Creates a table unless it exists, and tells whether it did. */
    boolean createIfMissing(TargetTable table) throws SQLException {
        boolean missing = !exists(table.name());
        if (missing) {
            create(table);
        }
        return missing;
    }

    boolean exists(TableName name) throws SQLException {
        return new Catalog(session, name).columns().isPresent();
    }

    Session session() {
        return session;
    }

    private void create(TargetTable table) throws SQLException {
        try {
            try {
                session.execute(Ddl.createTable(table));
            } catch (SQLException e) {
                if (table.name().schema().isEmpty() || !session.faults().isMissingSchema(e)) {
                    throw e;
                }
                session.execute(Ddl.createSchema(table.dialect(), table.name().schema()));
                session.execute(Ddl.createTable(table));
            }
        } catch (SQLException e) {
            if (session.faults().isPassing(e)) {
                throw e;
            }
            // Another worker may have been quicker.
            if (!exists(table.name())) {
                throw refusal(
                        table,
                        "cannot be created: " + session.faults().describe(e)
                                + ". Grant the right, or create it as `oni_ripper ddl` prints it");
            }
        }
    }

    private void refuseLosses(TargetTable table, TargetTable previous, List<ActualColumn> actual) throws SQLException {
        for (TargetColumn old : previous.columns()) {
            if (table.columns().stream().noneMatch(column -> column.name().equals(old.name()))
                    && find(actual, old.name()).isPresent()) {
                throw refusal(
                        table,
                        "has column " + old.name() + ", which the source has dropped, renamed or excluded."
                                + " Drop or rename it in the target too");
            }
        }
        Set<String> key = table.key().stream().map(TargetColumn::name).collect(Collectors.toSet());
        Set<String> oldKey = previous.key().stream().map(TargetColumn::name).collect(Collectors.toSet());
        if (!key.equals(oldKey)) {
            var keys = new Catalog(session, table.name()).uniqueKeys();
            if (key.isEmpty() ? keys.contains(oldKey) : !keys.contains(key)) {
                throw refusal(table, "needs the source's new key " + key + " in place of " + oldKey + ". Alter it");
            }
        }
    }

    private static List<String> widening(TargetTable table, TargetColumn column, ActualColumn actual) throws Refusal {
        List<String> statements = new ArrayList<>();
        Capacity needed = Capacity.needed(column);
        Capacity present = actual.capacity();
        boolean takesNull = actual.takesNull() || Ddl.takesNull(column);
        if (present.isWidenedBy(needed)) {
            statements.add(Ddl.retype(table, column, takesNull));
        } else if (!Fit.isPossible(column, present)
                || (present.family() == needed.family() && !present.covers(needed))) {
            throw mismatch(table, column, actual);
        }
        if (takesNull && !actual.takesNull()) {
            statements.add(Ddl.allowNull(table, column));
        }
        return statements;
    }

    private Optional<ActualColumn> find(List<ActualColumn> columns, String name) {
        boolean anyCase = session.dialect().isMySqlFamily() || session.dialect() == Dialect.MSSQL;
        return columns.stream()
                .filter(column -> anyCase
                        ? column.name().equalsIgnoreCase(name)
                        : column.name().equals(name))
                .findFirst();
    }

    private static Refusal mismatch(TargetTable table, TargetColumn column, ActualColumn actual) {
        return refusal(
                table,
                "has column " + actual.name() + " as " + actual.typeName() + ", which cannot hold the source's "
                        + column.source().type().declaration() + ", and converting it might destroy data. Change it to "
                        + column.type().declaration());
    }

    private static Refusal refusal(TargetTable table, String problem) {
        return new Refusal("Target table " + table.name() + " " + problem);
    }
}
