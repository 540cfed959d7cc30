package oni.engine.selftest;

import java.sql.SQLException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oni.api.engine.OniException;
import oni.engine.source.Connector;
import oni.engine.source.Faults;
import oni.engine.source.Source;
import oni.engine.source.Sql;

/** What transactions, restarts and releases must do. Each goes on from the table as the one before has left it. */
record Scenarios(Scratchpad pad, Connector connector, Source second, Pipeline pipeline) {
    private static final String NAME = "flow";
    private static final String TABLE = Scratchpad.PREFIX + NAME;

    void changes() throws SQLException {
        pad.create(NAME, "INTEGER");
        pipeline.start();
        pad.execute(insert(1), "UPDATE " + TABLE + " SET id = 2", "DELETE FROM " + TABLE, "TRUNCATE TABLE " + TABLE);
        expect("INSERT " + row(1), "UPDATE " + row(1) + " " + row(2), "DELETE " + row(2), "TRUNCATE");
    }

    void savepoints() throws SQLException {
        Sql other = begin(insert(10));
        other.connection().rollback();
        begin(insert(11), "SAVEPOINT s", insert(12), insert(13), "ROLLBACK TO SAVEPOINT s", insert(14));
        other.connection().commit();
        expectInserted(11, 14);
    }

    void commitOrder() throws SQLException {
        Sql other = begin(insert(20));
        pad.execute(insert(21));
        other.connection().commit();
        expectInserted(21, 20);
    }

    /** A snapshot that read past a writer's lock would miss a transaction that was open before capture began. */
    void queriesWait() throws SQLException {
        Sql other = begin("UPDATE " + TABLE + " SET v = 1 WHERE id = 20");
        try (Source reader = connector.connect()) {
            reader.sql().execute("SET LOCK MODE TO NOT WAIT");
            reader.sql().query("SELECT v FROM " + TABLE + " WHERE id = 20", row -> row.getInt(1));
            throw new OniException("a query has read past a locked row, so a snapshot could miss changes");
        } catch (SQLException e) {
            if (!Faults.isLockTimeout(e)) {
                throw e;
            }
        } finally {
            other.connection().rollback();
        }
    }

    void restart() throws SQLException {
        Sql other = begin(insert(30));
        pad.execute(insert(31));
        expectInserted(31);
        pipeline.engine.stop();
        pad.execute(insert(32));
        pipeline.start();
        other.connection().commit();
        expectInserted(32, 30);
    }

    void release() throws SQLException {
        pad.execute("TRUNCATE TABLE " + TABLE);
        pipeline.engine.release(TABLE, Pipeline.LIMIT);
        expect("TRUNCATE");
        pad.execute("ALTER TABLE " + TABLE + " ADD w INTEGER", "INSERT INTO " + TABLE + " VALUES (40, 0, 1)");
        pipeline.engine.acquire(TABLE, Pipeline.LIMIT);
        expect("GAP", "SCHEMA", "SYNC_BEGIN", "READ {\"id\":40,\"v\":0,\"w\":1}", "SYNC_END");
        pipeline.engine.stop();
        pad.execute("INSERT INTO " + TABLE + " VALUES (41, 0, 2)");
        pipeline.start();
        expect("INSERT {\"id\":41,\"v\":0,\"w\":2}");
    }

    private Sql begin(String... statements) throws SQLException {
        Sql other = second.sql();
        other.connection().setAutoCommit(false);
        for (String statement : statements) {
            other.execute(statement);
        }
        return other;
    }

    private void expectInserted(int... ids) {
        expect(IntStream.of(ids).mapToObj(id -> "INSERT " + row(id)).toArray(String[]::new));
    }

    private void expect(String... changes) {
        Pipeline.expect(
                pipeline.take(),
                Stream.of(changes).map(change -> TABLE + " " + change).toList());
    }

    private static String insert(int id) {
        return "INSERT INTO " + TABLE + " VALUES (" + id + ", 0)";
    }

    private static String row(int id) {
        return "{\"id\":" + id + ",\"v\":0}";
    }
}
