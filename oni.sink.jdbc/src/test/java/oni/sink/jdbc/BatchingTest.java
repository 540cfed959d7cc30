package oni.sink.jdbc;

import static oni.sink.contract.Samples.CUSTOMER;
import static oni.sink.contract.Samples.customer;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import oni.api.change.Op;
import oni.api.change.Table;
import oni.format.sql.Dialect;
import oni.sink.contract.MemoryEntry;
import oni.sink.contract.MemoryRow;
import oni.sink.contract.Tables;
import oni.test.database.PostgresServer;
import oni.test.database.SharedServers;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Ways in which gathering rows into batches is known to corrupt a copy. */
@ExtendWith(SharedServers.class)
class BatchingTest {
    private static final Table ORDERS = Tables.of("orders", "id INTEGER KEY", "customer INTEGER");

    private Replica replica;

    @BeforeEach
    void createDatabase(PostgresServer server) throws SQLException {
        replica = new Replica(server.newDatabase(), Dialect.POSTGRES);
    }

    @Test
    void aKeyThatIsInsertedDeletedAndInsertedInOneBatchEndsAsItsLastRow() throws Exception {
        replica.deliver(
                replica.entry()
                        .insert(customer(1, "first"))
                        .insert(customer(2, "gone"))
                        .delete(customer(1, "first")),
                replica.entry().insert(customer(1, "last")).delete(customer(2, "gone")));

        assertThat(replica.rows(AnyTarget.CUSTOMERS)).containsExactly("1|last");
    }

    @Test
    void aTruncateTakesTheRowsBeforeItInItsBatchAndNoneAfter() throws Exception {
        replica.deliver(
                replica.entry().insert(customer(1, "before")).insert(customer(2, "before")),
                replica.entry().event(Op.TRUNCATE, CUSTOMER),
                replica.entry().insert(customer(2, "after")));

        assertThat(replica.rows(AnyTarget.CUSTOMERS)).containsExactly("2|after");
    }

    @Test
    void aForeignKeyRefusesNoBatchOfParentsAndChildren() throws Exception {
        replica.execute(
                replica.createTable(CUSTOMER),
                "CREATE TABLE orders (id int PRIMARY KEY, customer int REFERENCES customer)");
        replica.deliver(replica.entry().insert(customer(0, "old")));
        MemoryEntry entry = replica.entry();
        for (int id = 1; id <= 50; id++) {
            entry.insert(MemoryRow.of(ORDERS, id, id - 1)).insert(customer(id, "new"));
        }

        replica.deliver(entry.delete(MemoryRow.of(ORDERS, 1, 0)).delete(customer(0, "old")));

        assertThat(replica.rows("SELECT count(*) FROM orders o JOIN customer c ON c.id = o.customer"))
                .containsExactly("49");
    }

    @Test
    void aNullIsNotReplacedByTheColumnsDefaultWhereverItStandsInItsBatch() throws Exception {
        replica.execute("CREATE TABLE customer (id int PRIMARY KEY, name text DEFAULT 'default')");

        replica.deliver(replica.entry()
                .insert(customer(1, null))
                .insert(customer(2, "b"))
                .insert(customer(3, null))
                .insert(customer(4, "d")));
        replica.deliver(replica.entry()
                .update(customer(1, null), customer(1, "a"))
                .update(customer(4, "d"), customer(4, null)));

        assertThat(replica.rows(AnyTarget.CUSTOMERS)).containsExactly("1|a", "2|b", "3|null", "4|null");
    }

    @Test
    void aValueThatWasNotCapturedLeavesTheTargetsAloneAmongRowsThatHaveOne() throws Exception {
        Table docs = Tables.of("docs", "id INTEGER KEY", "version INTEGER", "body CLOB");
        replica.deliver(replica.entry().inserts(3, id -> MemoryRow.of(docs, id, 1, "old")));
        MemoryEntry entry = replica.entry();
        for (int id = 0; id < 3; id++) {
            entry.update(
                    MemoryRow.of(docs, id, 1, MemoryRow.NOT_CAPTURED),
                    MemoryRow.of(docs, id, 2, id == 1 ? MemoryRow.NOT_CAPTURED : "new"));
        }

        replica.deliver(entry);

        assertThat(replica.rows("SELECT * FROM docs ORDER BY id")).containsExactly("0|2|new", "1|2|old", "2|2|new");
    }
}
