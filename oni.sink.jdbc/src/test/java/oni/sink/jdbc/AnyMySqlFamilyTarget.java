package oni.sink.jdbc;

import static oni.sink.contract.Samples.CUSTOMER;
import static oni.sink.contract.Samples.customer;
import static org.assertj.core.api.Assertions.assertThat;

import oni.api.change.Table;
import oni.sink.contract.MemoryRow;
import oni.sink.contract.Tables;
import org.junit.jupiter.api.Test;

/** What MySQL and MariaDB have in common. */
abstract class AnyMySqlFamilyTarget extends AnyTypedTarget {
    @Test
    void appliesWithCascadesOff() throws Exception {
        Table orders = Tables.of("orders", "id INTEGER KEY", "customer INTEGER");
        replica.execute(
                replica.createTable(CUSTOMER),
                "CREATE TABLE orders (id int PRIMARY KEY, customer int,"
                        + " FOREIGN KEY (customer) REFERENCES customer (id) ON DELETE CASCADE)");
        replica.deliver(replica.entry().insert(MemoryRow.of(orders, 10, 1)).insert(customer(1, "Ann")));
        replica.deliver(replica.entry().delete(customer(1, "Ann")).delete(MemoryRow.of(orders, 10, 1)));
        assertThat(replica.rows("SELECT count(*) FROM orders")).containsExactly("0");
    }

    @Test
    void refusesATriggerUnlessItStandsAside() throws Exception {
        String trigger = "CREATE TRIGGER shout BEFORE INSERT ON customer FOR EACH ROW ";
        replica.execute(replica.createTable(CUSTOMER), trigger + "SET NEW.name = upper(NEW.name)");
        assertThat(replica.halt(replica.entry().insert(customer(1, "Ann")))).contains("trigger shout", "@oni_ripper");
        replica.execute(
                "DROP TRIGGER shout", trigger + "IF @oni_ripper IS NULL THEN SET NEW.name = upper(NEW.name); END IF");
        replica.deliver(replica.entry().insert(customer(1, "Ann")));
        assertThat(replica.rows(CUSTOMERS)).containsExactly("1|Ann");
    }

    @Test
    void refusesATableWithoutTransactions() throws Exception {
        replica.execute("CREATE TABLE customer (id int PRIMARY KEY, name text) ENGINE=MyISAM");
        assertThat(replica.preflight(CUSTOMER).message()).contains("MyISAM", "InnoDB");
    }

    @Test
    void neverLetsACollationMergeKeys() throws Exception {
        Table made = Tables.of("made", "k VARCHAR(9) KEY", "n INTEGER");
        replica.deliver(replica.entry().insert(MemoryRow.of(made, "a", 1)).insert(MemoryRow.of(made, "A", 2)));
        assertThat(replica.rows("SELECT * FROM made")).containsExactlyInAnyOrder("a|1", "A|2");

        Table given = Tables.of("given", "k VARCHAR(9) KEY", "n INTEGER");
        replica.execute("CREATE TABLE given (k varchar(9) PRIMARY KEY, n int)");
        replica.settings.put("on_conflict", "overwrite");
        replica.deliver(replica.entry().insert(MemoryRow.of(given, "a", 1)));
        assertThat(replica.halt(replica.entry().insert(MemoryRow.of(given, "A", 2))))
                .contains("key (k = A)", "collation");
        assertThat(replica.rows("SELECT * FROM given")).containsExactly("a|1");
    }
}
