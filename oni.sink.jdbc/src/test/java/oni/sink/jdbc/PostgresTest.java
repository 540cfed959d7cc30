package oni.sink.jdbc;

import static oni.sink.contract.Samples.CUSTOMER;
import static oni.sink.contract.Samples.customer;
import static oni.sink.contract.Samples.note;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import oni.api.change.Op;
import oni.api.change.Table;
import oni.api.sink.Finding;
import oni.api.sink.Held;
import oni.api.sink.Sink;
import oni.api.sink.SinkException;
import oni.format.sql.Dialect;
import oni.sink.contract.MemoryEntry;
import oni.sink.contract.MemoryRow;
import oni.sink.contract.Sinks;
import oni.sink.contract.Tables;
import oni.test.database.PostgresServer;
import oni.test.database.SharedServers;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedServers.class)
class PostgresTest extends AnyTypedTarget {
    private static final Table ORDERS = Tables.of("orders", "id INTEGER KEY", "customer INTEGER");

    @BeforeEach
    void createDatabase(PostgresServer server) throws SQLException {
        replica = new Replica(server.newDatabase(), Dialect.POSTGRES);
    }

    @Override
    List<String> awkwardSession() {
        return List.of(
                "SET standard_conforming_strings = off",
                "SET intervalstyle = sql_standard",
                "SET datestyle = 'ISO, DMY'");
    }

    @Test
    void appliesWithTriggersAndCascadesOff() throws Exception {
        createTablesWithACascade();
        replica.execute(
                "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE EXCEPTION ''fired''; END'",
                "CREATE TRIGGER audit BEFORE INSERT ON orders FOR EACH ROW EXECUTE FUNCTION fail()");
        replica.deliver(replica.entry().insert(MemoryRow.of(ORDERS, 10, 1)).insert(customer(1, "Ann")));
        replica.deliver(replica.entry().delete(customer(1, "Ann")).delete(MemoryRow.of(ORDERS, 10, 1)));
        assertThat(replica.rows("SELECT count(*) FROM orders")).containsExactly("0");
    }

    @Test
    void needsTheRightToTurnThemOffOnlyWhereThereAreAny() throws Exception {
        createTablesWithACascade();
        String user = "writer_" + replica.settings.get("database");
        replica.execute(
                "CREATE USER " + user,
                "GRANT ALL ON SCHEMA public TO " + user,
                "GRANT ALL ON customer, orders TO " + user);
        replica.settings.put("user", user);
        assertThat(replica.preflight(ORDERS).level()).isEqualTo(Finding.Level.ERROR);
        assertThat(replica.halt(replica.entry().insert(customer(1, "Ann"))))
                .contains("orders_customer_fkey", "session_replication_role");
        replica.deliver(replica.entry().insert(note(1, "no constraints")));

        replica.execute("ALTER ROLE " + user + " SET session_replication_role = replica");
        assertThat(replica.preflight(ORDERS).level()).isEqualTo(Finding.Level.OK);
    }

    @Test
    void noticesADuplicateUnderADeferrableKey() throws Exception {
        replica.execute("CREATE TABLE customer (id int PRIMARY KEY DEFERRABLE INITIALLY DEFERRED, name text)");
        replica.deliver(replica.entry().insert(customer(1, "a")).insert(customer(2, "b")));
        replica.deliver(
                replica.entry().update(customer(1, "a"), customer(2, "a")).update(customer(2, "b"), customer(1, "b")));
        assertThat(replica.halt(replica.entry().insert(customer(1, "c")))).contains("exists already");
        assertThat(replica.rows(CUSTOMERS)).containsExactly("1|b", "2|a");
    }

    @Test
    void changesAKeyWithOneUpdate() throws Exception {
        replica.deliver(replica.entry().insert(customer(1, "Ann")));
        replica.execute(
                "CREATE TABLE seen (op text)",
                "CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql"
                        + " AS 'BEGIN INSERT INTO seen VALUES (TG_OP); RETURN NULL; END'",
                "CREATE TRIGGER audit AFTER INSERT OR UPDATE OR DELETE ON customer"
                        + " FOR EACH ROW EXECUTE FUNCTION note()",
                "ALTER TABLE customer ENABLE ALWAYS TRIGGER audit");
        replica.deliver(replica.entry().update(customer(1, "Ann"), customer(2, "Ann")));
        assertThat(replica.rows("SELECT op FROM seen")).containsExactly("UPDATE");
    }

    @Test
    void replacesANulOnlyWhenToldTo() throws Exception {
        MemoryEntry entry = replica.entry().insert(customer(1, "a\0b"));
        assertThat(replica.halt(entry)).contains("key (id = 1)", "column name", "nul_replacement");
        replica.settings.put("nul_replacement", "\uFFFD");
        replica.deliver(entry);
        assertThat(replica.rows(CUSTOMERS)).containsExactly("1|a\uFFFDb");
    }

    @Test
    void keepsRowValuesOutOfTheServersRefusal() throws Exception {
        replica.execute("CREATE TABLE customer (id int PRIMARY KEY, name uuid)");
        assertThat(replica.halt(replica.entry().insert(customer(1, null)).insert(customer(2, "secret"))))
                .contains("key (id = 2)", "22P02")
                .doesNotContain("secret");
    }

    @Test
    void boundsTheRowsThatWaitForAUniqueValue() throws Exception {
        replica.deliver(replica.entry().inserts(100, id -> customer(id, "n" + id)));
        replica.settings.putAll(Map.of("batch_bytes", 2000, "reorder_bytes", 2000));
        MemoryEntry reversal = replica.entry();
        for (int id = 0; id < 100; id++) {
            reversal.update(customer(id, "n" + id), customer(99 - id, "n" + id));
        }
        assertThat(replica.halt(reversal)).contains("raise reorder_bytes");
        replica.settings.remove("reorder_bytes");
        replica.deliver(reversal);
        assertThat(replica.rows(CUSTOMERS)).hasSize(100).startsWith("0|n99", "1|n98");
    }

    @Test
    void takesALostConnectionForAPassingFault() throws Exception {
        try (Sink sink = replica.open()) {
            Sinks.deliver(sink, replica.entry().insert(customer(1, "Ann")));
            replica.execute("SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
                    + " WHERE application_name = 'oni_ripper' AND datname = current_database()");
            assertThat(catchThrowableOfType(
                            SinkException.class,
                            () -> Sinks.deliver(sink, replica.entry().insert(customer(2, "Bo")))))
                    .matches(SinkException::isPassing);
        }
    }

    @Test
    void waitsForTheOutcomeOfACommitUnderWay() throws Exception {
        replica.deliver(replica.entry().insert(customer(1, "Ann")));
        MemoryEntry inDoubt = replica.entry();
        FutureTask<Held> held = new FutureTask<>(() -> {
            try (Sink sink = replica.open()) {
                return sink.held();
            }
        });
        try (Connection earlier = replica.database.connect();
                Statement statement = earlier.createStatement()) {
            earlier.setAutoCommit(false);
            statement.execute("UPDATE oni_ripper_position SET held = '"
                    + inDoubt.position().encode() + "'");
            new Thread(held).start();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> !replica.rows("SELECT 1 FROM pg_locks WHERE NOT granted")
                            .isEmpty());
            earlier.commit();
        }
        assertThat(held.get()).isEqualTo(new Held.UpTo(inDoubt.position()));
    }

    @Test
    void leavesNoTableOfKeysBehindASync() throws Exception {
        replica.deliver(
                replica.entry().insert(customer(1, "stale")), replica.entry().event(Op.SYNC_BEGIN, CUSTOMER));
        replica.deliver(
                replica.entry().read(customer(1, "read")), replica.entry().event(Op.SYNC_BEGIN, CUSTOMER));
        replica.deliver(
                replica.entry().read(customer(2, "read")), replica.entry().event(Op.SYNC_END, CUSTOMER));
        assertThat(replica.rows(CUSTOMERS)).containsExactly("2|read");
        assertThat(replica.rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"))
                .containsExactlyInAnyOrder("customer", "oni_ripper_position", "oni_ripper_sync");
    }

    @Test
    void altersATableByScript() throws Exception {
        Table wider = Tables.of("customer", "id BIGINT KEY", "added DATE");
        replica.deliver(replica.entry().insert(customer(1, "Ann")));
        apply(replica.entry().schema(CUSTOMER, wider).insert(MemoryRow.of(wider, Long.MAX_VALUE, null)), true);
        assertThat(replica.rows("SELECT * FROM customer ORDER BY id"))
                .containsExactly("1|Ann|null", Long.MAX_VALUE + "|null|null");
    }

    @Test
    void replaysASnapshotByScript() throws Exception {
        replica.deliver(replica.entry().insert(customer(1, "stale")));
        apply(
                replica.entry()
                        .event(Op.SYNC_BEGIN, CUSTOMER)
                        .read(customer(1, "read"))
                        .read(customer(2, "read"))
                        .insert(customer(2, "streamed"))
                        .update(customer(9, "unread"), customer(3, "moved"))
                        .update(customer(4, "unread"), customer(4, "updated"))
                        .read(customer(5, "read after the move"))
                        .update(customer(8, "unread"), customer(5, "moved"))
                        .event(Op.SYNC_END, CUSTOMER),
                true);
        assertThat(replica.rows(CUSTOMERS)).containsExactly("1|read", "2|streamed", "3|moved", "4|updated", "5|moved");
    }

    @Test
    void shiftsTheKeysOfRowsThatDifferOnlyInALargeObjectByScript() throws Exception {
        Table table = Tables.of("doc", "id INTEGER KEY", "body CLOB");
        replica.deliver(replica.entry().inserts(3, id -> MemoryRow.of(table, id, "text " + id)));
        MemoryEntry shift = replica.entry();
        for (int id = 0; id < 3; id++) {
            shift.update(MemoryRow.of(table, id, MemoryRow.NOT_CAPTURED), MemoryRow.of(table, id + 1, "text " + id));
        }

        apply(shift, true);

        assertThat(replica.rows("SELECT * FROM doc ORDER BY id")).containsExactly("1|text 0", "2|text 1", "3|text 2");
    }

    @Test
    void shiftsMoreKeysByScriptThanItHoldsInMemory() throws Exception {
        Table table = Tables.of("doc", "id INTEGER KEY", "body LVARCHAR(30000)");
        String filler = "x".repeat(25_000);
        replica.deliver(replica.entry().inserts(800, id -> MemoryRow.of(table, id, id + filler)));
        MemoryEntry shift = replica.entry();
        for (int id = 0; id < 800; id++) {
            shift.update(MemoryRow.of(table, id, id + filler), MemoryRow.of(table, id + 3, id + filler));
        }

        apply(shift, true);

        assertThat(replica.rows("SELECT count(*) FROM doc WHERE body LIKE (id - 3) || 'x%'"))
                .containsExactly("800");
    }

    @Test
    void swapsKeysThroughASpareValueByScriptWithoutLiftingARow() throws Exception {
        replica.execute(
                "CREATE TABLE customer (id int PRIMARY KEY, name text UNIQUE, remark text)",
                "INSERT INTO customer VALUES (1, 'a', 'first'), (2, 'b', 'second')");

        apply(
                replica.entry()
                        .update(customer(1, "a"), customer(-1, "a"))
                        .update(customer(2, "b"), customer(1, "b"))
                        .update(customer(-1, "a"), customer(2, "a")),
                true);
        apply(
                replica.entry()
                        .update(customer(2, "a"), customer(-1, "spare"))
                        .update(customer(1, "b"), customer(1, "a"))
                        .update(customer(-1, "spare"), customer(3, "b")),
                true);

        assertThat(replica.rows("SELECT * FROM customer ORDER BY id")).containsExactly("1|a|second", "3|b|first");
    }

    private void createTablesWithACascade() throws SQLException {
        replica.execute(
                replica.createTable(CUSTOMER),
                "CREATE TABLE orders (id int PRIMARY KEY, customer int REFERENCES customer ON DELETE CASCADE)");
    }
}
