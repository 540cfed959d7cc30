package oni.sink.jdbc;

import static oni.sink.contract.Samples.CUSTOMER;
import static oni.sink.contract.Samples.customer;
import static oni.sink.contract.Samples.note;
import static oni.sink.jdbc.AnyTarget.CUSTOMERS;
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

/** When a row that holds another's unique value may be deleted, and when not. */
@ExtendWith(SharedServers.class)
class EvictionTest {
    private static final Table NARROW = Tables.of("item", "id INTEGER KEY", "code INTEGER");
    private static final Table WIDE = Tables.of("item", "id INTEGER KEY", "code INTEGER", "added INTEGER");

    private Replica replica;

    @BeforeEach
    void createDatabase(PostgresServer server) throws SQLException {
        replica = new Replica(server.newDatabase(), Dialect.POSTGRES);
        replica.execute("CREATE TABLE customer (id int PRIMARY KEY, name text UNIQUE)");
    }

    @Test
    void keepsARowThatMovesToTheKeyOfAnEvictedOneInALargeTransaction() throws Exception {
        replica.settings.put("batch_bytes", 1024);
        replica.deliver(replica.entry()
                .event(Op.SYNC_BEGIN, CUSTOMER)
                .read(customer(1, "a"))
                .read(customer(2, "b")));
        // This chunk is ahead of the stream.
        replica.deliver(replica.entry().read(customer(9, "b")));
        replica.deliver(
                replica.entry()
                        .update(customer(1, "a"), customer(2, "a"))
                        .inserts(9, id -> note(id, "fills the batch"))
                        .update(customer(2, "b"), customer(9, "b")),
                replica.entry().event(Op.SYNC_END, CUSTOMER));

        assertThat(replica.rows(CUSTOMERS)).containsExactly("2|a", "9|b");
    }

    @Test
    void evictsNoRowThatHasValuesOfTheTargetsOwn() throws Exception {
        replica.execute("ALTER TABLE customer ADD remark text", "INSERT INTO customer VALUES (2, 'Ann', 'only here')");

        assertThat(replica.halt(replica.entry().event(Op.SYNC_BEGIN, CUSTOMER).read(customer(1, "Ann"))))
                .contains("drop the index until it ends");
    }

    @Test
    void evictsNothingAfterAGapSinceNoSnapshotNeedFollow() throws Exception {
        replica.deliver(
                replica.entry().insert(customer(1, "Bob")), replica.entry().event(Op.GAP, CUSTOMER));

        assertThat(replica.halt(replica.entry().insert(customer(2, "Bob")))).contains("unique index");
        assertThat(replica.rows(CUSTOMERS)).containsExactly("1|Bob");
    }

    @Test
    void appliesWhatASnapshotReadBeforeAGapCutItShort() throws Exception {
        replica.deliver(
                replica.entry().insert(customer(1, "Bob")), replica.entry().event(Op.SYNC_BEGIN, CUSTOMER));

        replica.deliver(
                replica.entry().read(customer(2, "Bob")), replica.entry().event(Op.GAP, CUSTOMER));

        assertThat(replica.rows(CUSTOMERS)).containsExactly("2|Bob");
    }

    @Test
    void deletesRowsThatDifferFromTheirOldImagesAfterAGap() throws Exception {
        addAColumnDuringAGap();

        replica.deliver(purge());

        assertThat(replica.rows("SELECT count(*) FROM item")).containsExactly("0");
    }

    @Test
    void leavesNoDeletedRowBehindASnapshotWhetherItReadTheRowOrNot() throws Exception {
        addAColumnDuringAGap();
        MemoryEntry chunk = replica.entry().event(Op.SYNC_BEGIN, WIDE);
        for (int id = 0; id < 100; id += 2) {
            chunk.read(MemoryRow.of(WIDE, id, id, 7));
        }

        replica.deliver(chunk, purge(), replica.entry().event(Op.SYNC_END, WIDE));

        assertThat(replica.rows("SELECT count(*) FROM item")).containsExactly("0");
    }

    @Test
    void fillsAnEmptyTableWithoutTheRightToCreateOne() throws Exception {
        replica.deliver(replica.entry().insert(note(1, "makes the sink's own tables")));
        String user = "filler_" + replica.settings.get("database");
        replica.execute(
                "CREATE USER " + user,
                "REVOKE CREATE ON SCHEMA public FROM PUBLIC",
                "GRANT ALL ON ALL TABLES IN SCHEMA public TO " + user);
        replica.settings.put("user", user);

        replica.deliver(replica.entry()
                .event(Op.SYNC_BEGIN, CUSTOMER)
                .read(customer(1, "Ann"))
                .event(Op.SYNC_END, CUSTOMER));

        assertThat(replica.rows(CUSTOMERS)).containsExactly("1|Ann");
        assertThat(replica.halt(replica.entry().event(Op.SYNC_BEGIN, CUSTOMER))).contains("cannot be created");
    }

    /** The source's rows get the column's default, and the target's get NULL. */
    private void addAColumnDuringAGap() throws Exception {
        replica.execute("CREATE TABLE item (id int PRIMARY KEY, code int UNIQUE)");
        replica.deliver(
                replica.entry().inserts(100, id -> MemoryRow.of(NARROW, id, id)),
                replica.entry().event(Op.GAP, WIDE).schema(NARROW, WIDE));
        replica.settings.put("batch_bytes", 1024);
    }

    private MemoryEntry purge() {
        MemoryEntry purge = replica.entry();
        for (int id = 0; id < 100; id++) {
            purge.delete(MemoryRow.of(WIDE, id, id, 7));
        }
        return purge;
    }
}
