package oni.simulator.sql.system;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import oni.simulator.catalog.Column;
import oni.simulator.catalog.Database;
import oni.simulator.catalog.Index;
import oni.simulator.catalog.Table;
import oni.simulator.option.ServerOptions;
import oni.simulator.sql.syntax.Lexer;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.sql.syntax.TypeParser;
import oni.simulator.store.Row;
import oni.simulator.store.Server;
import oni.simulator.type.Conversions;
import org.jspecify.annotations.Nullable;

/** Makes the system tables as they are first named, and fills them just before a query reads them. */
public final class SystemCatalog {
    private final Server server;
    private final List<SystemTable> everywhere = SchemaTables.all();
    private final Map<String, List<SystemTable>> particular;
    private final Map<Key, Stored> stored = new HashMap<>();

    /** A database that was dropped and made again is another one. */
    private record Key(Database database, String table) {}

    private static final class Stored {
        final Table table;
        final SystemTable definition;
        long filledAt = -1;

        Stored(Table table, SystemTable definition) {
            this.table = table;
            this.definition = definition;
        }
    }

    public SystemCatalog(Server server) {
        this.server = server;
        particular = Map.of(Database.SYSMASTER, ServerTables.sysmaster(server), Database.SYSCDC, ServerTables.syscdc());
    }

    public Optional<Table> find(Database database, String name) {
        return Stream.concat(everywhere.stream(), particular.getOrDefault(database.name(), List.of()).stream())
                .filter(definition -> definition.name().equals(name))
                .findFirst()
                .map(definition ->
                        stored.computeIfAbsent(new Key(database, name), unused -> create(database, definition)).table);
    }

    /** Does nothing to a user's table. */
    public void refresh(Table table) {
        Stored entry = table.form() == Table.Form.SYSTEM ? stored.get(new Key(table.database(), table.name())) : null;
        if (entry == null || (entry.filledAt == server.schemaVersion() && everywhere.contains(entry.definition))) {
            return;
        }
        server.rows().clear(table);
        entry.definition.content().accept(table.database(), given -> {
            List<@Nullable Object> values = new ArrayList<>();
            for (Column column : table.columns()) {
                Object value = given[values.size()];
                values.add(Conversions.assign(column.type(), value, StandardCharsets.UTF_8));
            }
            server.rows().replace(table, null, new Row(table.partition().nextRowId(), values));
        });
        entry.filledAt = server.schemaVersion();
    }

    private Stored create(Database database, SystemTable definition) {
        Tokens in = Lexer.read(definition.columns(), false, false);
        List<Column> columns = new ArrayList<>();
        do {
            columns.add(new Column(columns.size() + 1, in.name(), new TypeParser(in, false).type(), false, null));
        } while (in.accept(","));
        List<Index> indexes = columns.stream()
                .filter(column -> column.name().equals("tabid") || column.name().equals("partnum"))
                .map(column -> new Index(column.name(), false, List.of(column.id())))
                .toList();
        Table table = new Table(
                database,
                server.newPartition(0),
                ServerOptions.ADMINISTRATOR,
                definition.name(),
                Table.Form.SYSTEM,
                columns,
                indexes,
                List.of(),
                "");
        server.rows().redefine(null, table);
        return new Stored(table, definition);
    }
}
