package oni.sink.jdbc.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import oni.api.change.Position;
import oni.api.change.Table;
import oni.format.sql.Naming;
import oni.format.sql.TableName;
import oni.format.sql.TargetColumn;
import oni.format.sql.TargetTable;
import oni.sink.jdbc.connect.Refusal;
import oni.sink.jdbc.connect.Session;

/**
 * Knows which tables are being synced or have a gap, across restarts. A sync of a table that held rows notes each key
 * that it writes in a table of its own, and in the end deletes the rows with other keys. An empty table needs neither.
 *
 * <p>Meanwhile a row may find its unique value held by another, which is stale or is ahead of the stream. That other
 * row is evicted: if the source has it, the snapshot or the stream brings it again. But an index that only the target
 * has would evict rows for good, so such a sync notes its keys in any case, and in the end all of them must be there.
 */
public final class Syncs {
    // The states. The last two are followed by digits, and name a table of keys.
    private static final String GAP = "gap";
    private static final String NO_SWEEP = "none";
    private static final String SWEEPING = "oni_ripper_seen_";
    private static final String EVICTING = "oni_ripper_kept_";

    private final Session session;
    private final Naming naming;
    private final String stream;
    private final TargetTable stateTable;
    private final Map<String, String> states = new HashMap<>();
    private final Set<String> finished = new HashSet<>();

    /** Reads the state of a stream. */
    public Syncs(Session session, Naming naming, String stream) throws SQLException {
        this.session = session;
        this.naming = naming;
        this.stream = stream;
        stateTable = OwnTables.sync(session.dialect(), naming);
        session.rows("SELECT " + column(1) + ", " + column(2) + " FROM " + stateTable.quoted() + whereStream(), stream)
                .forEach(row -> states.put(row.get(0), row.get(1)));
    }

    /** Tells whether the copy is known to differ from the source, until a sync ends. */
    public boolean isUnsettled(Table table) {
        return states.containsKey(table.qualifiedName());
    }

    /** Tells whether rows may be evicted. A gap is not enough, since no snapshot need follow it. */
    public boolean evicts(Table table) {
        return states.getOrDefault(table.qualifiedName(), "").startsWith(EVICTING);
    }

    /** Returns the table that takes the keys written, if the sync will sweep. */
    public Optional<TargetTable> seenKeys(TargetTable table) {
        return Optional.ofNullable(states.get(table.source().qualifiedName()))
                .filter(name -> namesATable(name) && !table.key().isEmpty())
                .map(name -> keysOf(table, name));
    }

    /** Notes that changes are missing. What an unfinished sync has seen proves nothing after that. */
    public void gap(TargetTable table) throws SQLException {
        store(table, Optional.of(GAP));
    }

    /** Starts a sync, or starts it afresh. */
    public void begin(Copy copy, Position position, Tables tables) throws SQLException {
        TargetTable table = copy.table();
        if (table.key().isEmpty() || (!copy.allowsEviction() && isEmpty(table.quoted()))) {
            store(table, Optional.of(NO_SWEEP));
            return;
        }
        // A redelivered entry finds the table that it made before.
        byte[] identity = (stream + position + table.source().qualifiedName()).getBytes(UTF_8);
        String name = (copy.allowsEviction() ? EVICTING : SWEEPING)
                + UUID.nameUUIDFromBytes(identity).toString().substring(24);
        try {
            provideEmpty(keysOf(table, name), tables);
        } catch (Refusal e) {
            // The user may lack the right to create tables, and an empty one can be filled without evictions.
            if (!isEmpty(table.quoted())) {
                throw e;
            }
            name = NO_SWEEP;
        }
        store(table, Optional.of(name));
    }

    /** Ends a sync, and deletes the rows that it did not see. */
    public void end(TargetTable table) throws SQLException {
        Optional<TargetTable> seen = seenKeys(table);
        if (seen.isPresent()) {
            String same = table.key().stream()
                    .map(column -> "oni_seen." + column.quoted() + " = "
                            + session.dialect().quote(table.name().name()) + "." + column.quoted())
                    .collect(joining(" AND "));
            if (evicts(table.source())
                    && !isEmpty(seen.get().quoted() + " oni_seen WHERE NOT EXISTS (SELECT 1 FROM " + table.quoted()
                            + " WHERE " + same + ")")) {
                throw new Refusal("Target table " + table.name()
                        + " lacks rows of the snapshot, because one of its unique indexes"
                        + " forbids values that the source has. Drop that index and skip the transaction. Then run:"
                        + " oni_ripper snapshot " + table.source().qualifiedName());
            }
            session.execute("DELETE FROM " + table.quoted() + " WHERE NOT EXISTS (SELECT 1 FROM "
                    + seen.get().quoted() + " oni_seen WHERE " + same + ")");
        }
        store(table, Optional.empty());
    }

    /** Returns, once, the tables of keys that are of no use after the next commit. */
    public List<TableName> takeFinished() {
        List<TableName> names = finished.stream()
                .filter(name -> namesATable(name) && !states.containsValue(name))
                .map(name -> OwnTables.name(session.dialect(), naming, name))
                .toList();
        finished.clear();
        return names;
    }

    private void provideEmpty(TargetTable seen, Tables tables) throws SQLException {
        if (tables.createIfMissing(seen)) {
            tables.session()
                    .execute("CREATE INDEX "
                            + session.dialect()
                                    .quote(session.dialect().fold(seen.source().name() + "_k")) + " ON "
                            + seen.quoted()
                            + seen.columns().stream().map(TargetColumn::quoted).collect(joining(", ", " (", ")")));
        }
        session.execute("DELETE FROM " + seen.quoted());
    }

    private void store(TargetTable table, Optional<String> seen) throws SQLException {
        String source = table.source().qualifiedName();
        String earlier = states.remove(source);
        if (earlier != null) {
            finished.add(earlier);
            session.update(
                    "DELETE FROM " + stateTable.quoted() + whereStream() + " AND " + column(1) + " = ?",
                    stream,
                    source);
        }
        if (seen.isPresent()) {
            session.update("INSERT INTO " + stateTable.quoted() + " VALUES (?, ?, ?)", stream, source, seen.get());
            states.put(source, seen.get());
        }
    }

    private static boolean namesATable(String state) {
        return state.startsWith(SWEEPING) || state.startsWith(EVICTING);
    }

    private boolean isEmpty(String from) throws SQLException {
        try (Statement statement = session.connection().createStatement()) {
            statement.setMaxRows(1);
            try (ResultSet rows = statement.executeQuery("SELECT 1 FROM " + from)) {
                return !rows.next();
            }
        }
    }

    private TargetTable keysOf(TargetTable table, String name) {
        List<TargetColumn> columns = new ArrayList<>();
        for (TargetColumn key : table.key()) {
            columns.add(new TargetColumn(key.dialect(), columns.size(), key.source(), key.type(), true));
        }
        Table layout = new Table(
                "", "", name, columns.stream().map(TargetColumn::source).toList(), List.of());
        return new TargetTable(table.dialect(), layout, OwnTables.name(table.dialect(), naming, name), columns);
    }

    private String whereStream() {
        return " WHERE " + column(0) + " = ?";
    }

    private String column(int index) {
        return stateTable.columns().get(index).quoted();
    }
}
