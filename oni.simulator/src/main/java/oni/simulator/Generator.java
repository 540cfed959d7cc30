package oni.simulator;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oni.simulator.catalog.Database;
import oni.simulator.catalog.Partition;
import oni.simulator.catalog.Table;
import oni.simulator.log.GeneratedSpan;
import oni.simulator.option.GeneratedLog;
import oni.simulator.sql.SqlFrontEnd;
import oni.simulator.store.Login;
import oni.simulator.store.Row;
import oni.simulator.store.Server;
import oni.simulator.store.Session;

/** Sets up the tables of generated logs, and appends those logs. */
final class Generator {
    private final Server server;
    private final SqlFrontEnd sql;
    private final Database database;
    private final int uid;
    // By the first of the tables, which is another one if they were dropped in between.
    private final Map<Partition, Long> changesSoFar = new HashMap<>();

    Generator(Server server, SqlFrontEnd sql, Database database, int uid) {
        this.server = server;
        this.sql = sql;
        this.database = database;
        this.uid = uid;
    }

    List<Table> tables(GeneratedLog log) {
        synchronized (server) {
            Session session = server.openSession(new Login(database.owner(), uid, null, false));
            try {
                session.open(database);
                for (String name : log.tableNames()) {
                    sql.prepare(
                                    session,
                                    "CREATE TABLE IF NOT EXISTS " + name + " ("
                                            + log.rows().declaration() + ")")
                            .execute(List.of());
                }
            } finally {
                session.close();
            }
            return log.tableNames().stream()
                    .map(name -> database.find(null, name, database.owner()).orElseThrow())
                    .toList();
        }
    }

    long append(GeneratedLog log) {
        synchronized (server) {
            List<Table> tables = tables(log);
            long before = changesSoFar.merge(tables.get(0).partition(), log.changes(), Long::sum) - log.changes();
            long first = server.log().switchFile();
            server.log()
                    .append(new GeneratedSpan(
                            log, tables, before, first, Instant.now().getEpochSecond(), uid));
            server.flushLog();
            return first - 1;
        }
    }

    void fill(GeneratedLog log, int rowsPerTable) {
        synchronized (server) {
            for (Table table : tables(log)) {
                server.rows().clear(table);
                for (int key = 1; key <= rowsPerTable; key++) {
                    Row row = new Row(
                            table.partition().nextRowId(),
                            GeneratedSpan.row(log.rows(), key, GeneratedSpan.variant(key, 0)));
                    server.rows().replace(table, null, row);
                }
            }
        }
    }
}
