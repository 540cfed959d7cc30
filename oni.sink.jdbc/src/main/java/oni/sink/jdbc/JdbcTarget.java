package oni.sink.jdbc;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import oni.api.change.Table;
import oni.api.sink.DdlScripts;
import oni.api.sink.Finding;
import oni.api.sink.Finding.Level;
import oni.api.sink.Held;
import oni.api.sink.ReadBack;
import oni.api.sink.Sink;
import oni.api.sink.SinkContext;
import oni.api.sink.SinkException;
import oni.api.sink.TableExtras;
import oni.api.sink.Target;
import oni.format.sql.Ddl;
import oni.format.sql.DialectScripts;
import oni.format.sql.TableName;
import oni.format.sql.TargetTable;
import oni.format.sql.UnfitException;
import oni.sink.jdbc.apply.Applier;
import oni.sink.jdbc.connect.Drivers;
import oni.sink.jdbc.connect.Endpoint;
import oni.sink.jdbc.connect.Faults;
import oni.sink.jdbc.connect.Session;
import oni.sink.jdbc.readback.CopyReader;
import oni.sink.jdbc.table.Bookmark;
import oni.sink.jdbc.table.Copy;
import oni.sink.jdbc.table.OwnTables;
import oni.sink.jdbc.table.Rules;
import oni.sink.jdbc.table.Syncs;
import oni.sink.jdbc.table.Tables;

/** A database to keep a copy in. */
record JdbcTarget(String name, Endpoint endpoint, Rules rules, Drivers drivers) implements Target {
    @Override
    public Sink open(SinkContext context) throws SinkException {
        Consumer<String> trace = context.traceSql() ? sql -> context.log().info("SQL", sql) : sql -> {};
        Writers.Connector connector = () -> Session.open(endpoint, drivers, trace);
        Bookmark.Origin origin = new Bookmark.Origin(context.database(), name);
        Optional<Session> unowned = Optional.empty();
        try {
            Session session = connector.open();
            unowned = Optional.of(session);
            OwnTables.provide(new Tables(session, rules), rules.naming());
            session.beginTransactions();
            Bookmark bookmark = new Bookmark(session, rules, origin, context.workerId());
            Held held = bookmark.claim();
            Syncs syncs = new Syncs(session, rules.naming(), origin.stream(context.workerId()));
            session.commit();
            unowned = Optional.empty();
            Applier applier = new Applier();
            Writers writers = new Writers(session, applier, connector, rules, syncs, context.log());
            return new JdbcSink(session, applier, bookmark, held, syncs, writers, rules.batchBytes());
        } catch (SQLException e) {
            throw new Faults(endpoint).isPassing(e)
                    ? SinkException.passing(unreachable(e), null)
                    : SinkException.unusable(unreachable(e), null);
        } finally {
            unowned.ifPresent(Session::close);
        }
    }

    @Override
    public List<Finding> check(List<Table> tables) {
        List<Finding> findings = new ArrayList<>();
        try (Session session = Session.open(endpoint, drivers, sql -> {})) {
            var server = session.connection().getMetaData();
            findings.add(new Finding(
                    Level.OK,
                    "target " + name,
                    "connected to " + server.getDatabaseProductName() + " " + server.getDatabaseProductVersion()));
            Map<TableName, Table> sources = new HashMap<>();
            for (Table table : tables) {
                TargetTable target = TargetTable.of(session.dialect(), table, rules.naming());
                Table first = sources.putIfAbsent(target.name(), table);
                findings.add(
                        first == null ? check(session, target) : finding(Level.ERROR, target, clash(first, target)));
            }
        } catch (SQLException e) {
            findings.add(new Finding(Level.ERROR, "target " + name, unreachable(e)));
        }
        return findings;
    }

    @Override
    public Optional<DdlScripts> ddl() {
        return Optional.of(new Scripts(name, new DialectScripts(endpoint.dialect(), rules.naming())));
    }

    @Override
    public Optional<ReadBack> readBack() {
        return Optional.of(new CopyReader(endpoint, rules, drivers, this::unreachable));
    }

    static String clash(Table first, TargetTable second) {
        return "Both " + first.qualifiedName() + " and " + second.source().qualifiedName() + " would go to "
                + second.name() + ". Tell them apart under schemas or tables";
    }

    private Finding check(Session session, TargetTable table) throws SQLException {
        try {
            Ddl.createTable(table);
            Optional<Copy> copy = new Tables(session, rules).inspect(table);
            if (copy.isEmpty()) {
                return finding(Level.OK, table, "will be created");
            }
            return copy.get().refusesDuplicateKeys() || table.key().isEmpty()
                    ? finding(Level.OK, table, "can take the source's rows")
                    : finding(
                            Level.WARNING,
                            table,
                            "has no immediate unique index on the source's key, which slows the copy. Add one");
        } catch (UnfitException e) {
            return finding(Level.ERROR, table, String.valueOf(e.getMessage()));
        } catch (SQLException e) {
            if (session.faults().isPassing(e)) {
                throw e;
            }
            return finding(Level.ERROR, table, session.faults().describe(e));
        }
    }

    private Finding finding(Level level, TargetTable table, String message) {
        return new Finding(level, "target " + name + ", table " + table.name(), message);
    }

    private String unreachable(SQLException fault) {
        return new Faults(endpoint).describeConnecting(fault);
    }

    /** Adds the sink's own tables, for a user who may not create any, and the mark of the cutover. */
    private record Scripts(String target, DialectScripts plain) implements DdlScripts {
        @Override
        public String create(List<Table> tables) {
            List<Table> all = new ArrayList<>(tables);
            OwnTables.all(plain.dialect(), plain.naming()).forEach(own -> all.add(own.source()));
            return plain.create(all);
        }

        @Override
        public String finish(List<TableExtras> tables) {
            return tables.stream()
                            .map(extras -> new Bookmark.Origin(extras.table().database(), target))
                            .distinct()
                            .map(origin -> "-- Ends the copy, so that no later start of the daemon undoes what"
                                    + " applications write here.\n"
                                    + Bookmark.cutOver(plain.dialect(), plain.naming(), origin) + ";\n\n")
                            .collect(Collectors.joining())
                    + plain.finish(tables);
        }
    }
}
