package oni.bench.scenario;

import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.Callable;
import oni.simulator.option.RowShape;
import oni.test.database.Database;
import oni.test.database.MariaDbServer;
import oni.test.database.PostgresServer;

/** What differs between the databases of a {@link DatabaseScenario}. */
public enum Brand {
    POSTGRES("reWriteBatchedInserts=true", "TIMESTAMP", "sum(hashtext(t::text))"),
    MARIADB(
            "useBulkStmts=true&password=",
            "DATETIME",
            "sum(crc32(concat_ws('|', " + String.join(", ", RowShape.ORDER.columnNames()) + ")))");

    private final String batchingOption;
    private final String timeType;
    private final String digest;

    /** A running server, and how to get an empty database of it. */
    record Server(AutoCloseable process, Callable<Database> databases) {}

    Brand(String batchingOption, String timeType, String digest) {
        this.batchingOption = batchingOption;
        this.timeType = timeType;
        this.digest = digest;
    }

    Server start() throws Exception {
        if (this == MARIADB) {
            MariaDbServer server = new MariaDbServer();
            server.newDatabase().execute("SET GLOBAL innodb_flush_log_at_trx_commit = 1");
            return new Server(server, server::newDatabase);
        }
        PostgresServer server = new PostgresServer(
                Map.of("fsync", "on", "shared_buffers", "512MB", "max_wal_size", "8GB", "autovacuum", "off"));
        return new Server(server, server::newDatabase);
    }

    /** Returns the URL with which its driver sends batches fastest. */
    String batchingUrl(Database database) {
        return database.url() + "&" + batchingOption;
    }

    String createTable(String name) {
        return "CREATE TABLE " + name + " ("
                + RowShape.ORDER
                        .declaration()
                        .replace("DATETIME YEAR TO FRACTION", timeType)
                        .replace(" CHAR", " VARCHAR")
                        .replace("FLOAT", "DOUBLE PRECISION")
                + ")";
    }

    String digestQuery(String table) {
        return "SELECT count(*), " + digest + " FROM " + table + " t";
    }

    /** Has what the warm-up left written, so that it does not fall in the timed part. */
    void settle(Database database) throws SQLException {
        database.execute(this == POSTGRES ? "CHECKPOINT" : "FLUSH TABLES");
    }
}
