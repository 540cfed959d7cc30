package oni.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.BatchUpdateException;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import oni.simulator.option.Logging;
import org.junit.jupiter.api.Test;

class SqlTest extends WithSimulator {
    private static final String CHILD = "CREATE TABLE child (id INTEGER, parent INTEGER REFERENCES t)";

    @Test
    void queriesJoinGroupAndLimit() throws SQLException {
        db.run(TABLE, CHILD);
        insert(1, 2, 3);
        db.run(
                "INSERT INTO child SELECT id * 10, 1 FROM t",
                "CREATE VIEW big (n) AS SELECT id FROM child WHERE id > 10");
        assertThat(db.rows("SELECT t.id, COUNT(c.id) n, NVL(SUM(c.id), 0) FROM t LEFT JOIN child c ON c.parent = t.id"
                        + " GROUP BY 1 ORDER BY n DESC, 1"))
                .containsExactly("1|3|60", "2|0|0", "3|0|0");
        assertThat(db.rows("SELECT SKIP 1 FIRST 1 id FROM t WHERE id > ? OR (id = ? AND v > ?) ORDER BY id", 1, 1, "a"))
                .containsExactly("2");
        assertThat(db.rows("SELECT n FROM big UNION SELECT id FROM t WHERE id NOT IN"
                        + " (SELECT parent FROM child) ORDER BY 1"))
                .containsExactly("2", "3", "20", "30");
        assertThat(db.rows("SELECT UPPER(v) || id, id / 2, CASE WHEN v MATCHES '[w-y]*' THEN"
                        + " 'yes' END, DATE(0)::INT FROM t"
                        + " WHERE rowid = (SELECT MIN(rowid) FROM t)"))
                .containsExactly("X1|0.5|yes|0");
    }

    @Test
    void sqlThatInformixLacksIsRefused() throws SQLException {
        db.run(TABLE);
        for (String sql : List.of(
                "SELECT id FROM t WHERE (id, v) > (1, 'a')",
                "SELECT id FROM t WHERE v IS DISTINCT FROM 'a'",
                "SELECT id FROM t FETCH FIRST 1 ROWS ONLY",
                "INSERT INTO t VALUES (1, 'a'), (2, 'b')",
                "ALTER TABLE t ALTER COLUMN v SET NOT NULL")) {
            assertThat(db.error(sql)).as(sql).isEqualTo(-201);
        }
        assertThat(db.error("SELECT id FROM t WHERE TRUE")).isEqualTo(-217);
        assertThat(db.error("CREATE TABLE u (at TIMESTAMP)")).isEqualTo(-9628);
        assertThat(db.error("INSERT INTO t VALUES (1, 'a\nb')")).isEqualTo(-282);
        db.run("EXECUTE PROCEDURE ifx_allow_newline('t')", "INSERT INTO t VALUES (1, 'a\nb')");
    }

    @Test
    void disabledIndexesAndConstraintsLetDuplicatesIn() throws SQLException {
        db.run(
                TABLE,
                "CREATE UNIQUE INDEX by_v ON t (v)",
                "SET INDEXES by_v DISABLED",
                "SET CONSTRAINTS FOR t DISABLED");
        insert(1, 1);
        assertThat(db.rows("SELECT objtype, state FROM sysobjstate")).containsExactlyInAnyOrder("C|D", "I|D", "I|D");
        assertThatThrownBy(() -> db.run("SET INDEXES FOR t ENABLED")).hasMessageContaining("by_v");

        db.run("DELETE FROM t", "SET CONSTRAINTS FOR t ENABLED");
        insert(1, 2);
        assertThat(db.error("INSERT INTO t VALUES (2, 'y')")).isEqualTo(-268);
    }

    @Test
    void constraintsAreCheckedAtTheEndOfTheStatement() throws SQLException {
        db.run(TABLE, CHILD, "ALTER TABLE child ADD CONSTRAINT CHECK (id > 0) CONSTRAINT positive");
        insert(1, 2, 3);
        db.run("UPDATE t SET id = id + 1", "INSERT INTO child VALUES (1, 4)");
        assertThat(db.error("INSERT INTO t VALUES (2, 'y')")).isEqualTo(-268);
        assertThat(db.error("INSERT INTO t VALUES (NULL, 'y')")).isEqualTo(-703);
        assertThat(db.error("INSERT INTO child VALUES (1, 1)")).isEqualTo(-691);
        assertThat(db.error("INSERT INTO child VALUES (0, 2)")).isEqualTo(-530);
        assertThat(db.error("DELETE FROM t")).isEqualTo(-692);
        assertThat(db.error("CREATE UNIQUE INDEX i ON t (v)")).isEqualTo(-239);
        assertThat(db.rows("SELECT id FROM t ORDER BY id")).containsExactly("2", "3", "4");
    }

    @Test
    void deferredConstraintsAreCheckedAtCommit() throws SQLException {
        db.run(TABLE, CHILD, "BEGIN WORK", "SET CONSTRAINTS ALL DEFERRED", "INSERT INTO child VALUES (1, 1)");
        insert(1);
        db.run("COMMIT WORK", "BEGIN WORK", "SET CONSTRAINTS ALL DEFERRED", "INSERT INTO child VALUES (2, 2)");
        assertThat(db.error("COMMIT WORK")).isEqualTo(-691);
        assertThat(db.rows("SELECT id FROM child")).containsExactly("1");
    }

    @Test
    void failedBatchLeavesTheConnectionUsable() throws SQLException {
        db.run(TABLE).connection().setAutoCommit(false);
        try (PreparedStatement insert = db.connection().prepareStatement("INSERT INTO t (id) VALUES (?)")) {
            for (int id : new int[] {1, 1, 2}) {
                insert.setInt(1, id);
                insert.addBatch();
            }
            assertThatThrownBy(insert::executeBatch).isInstanceOf(BatchUpdateException.class);
        }
        db.connection().rollback();
        assertThat(db.value("SELECT COUNT(*) FROM t")).isEqualTo("0");
    }

    @Test
    void mergeUpdatesOrInserts() throws SQLException {
        db.run(TABLE);
        insert(1);
        for (int id = 1; id <= 2; id++) {
            db.rows(
                    "MERGE INTO t USING (SELECT ?::INT id, ?::VARCHAR(20) v FROM sysmaster:sysdual) s ON t.id = s.id"
                            + " WHEN MATCHED THEN UPDATE SET v = s.v WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.v)",
                    id,
                    "m");
        }
        assertThat(db.rows("SELECT * FROM t")).containsExactly("1|m", "2|m");
    }

    @Test
    void serialsCountOnFromTheHighestValue() throws SQLException {
        db.run(
                "CREATE TABLE s (id SERIAL(100), v INT DEFAULT 7)",
                "INSERT INTO s (id) VALUES (0); INSERT INTO s VALUES (200, 1)");
        db.run("INSERT INTO s (v) VALUES (2)");
        assertThat(db.value("SELECT DBINFO('sqlca.sqlerrd1') FROM sysmaster:sysdual"))
                .isEqualTo("201");
        assertThat(db.rows("SELECT * FROM s")).containsExactly("100|7", "200|1", "201|2");
        assertThat(db.error("UPDATE s SET id = 1")).isEqualTo(-232);
        assertThat(db.run("DELETE FROM s").value("SELECT serialv, cur_serial8 FROM sysmaster:sysptnhdr"))
                .isEqualTo("202|1");
    }

    @Test
    void alterKeepsTheRowsAndCanBeRolledBack() throws SQLException {
        db.run(TABLE, "INSERT INTO t VALUES (1, '42')", "BEGIN WORK");
        db.run("ALTER TABLE t ADD (n SMALLINT DEFAULT 5 NOT NULL BEFORE v), MODIFY (v DECIMAL(4,1))");
        db.run("RENAME COLUMN t.v TO w", "RENAME TABLE t TO u");
        assertThat(db.rows("SELECT * FROM u WHERE w = 42")).containsExactly("1|5|42.0");
        assertThat(db.run("ALTER TABLE u DROP id").rows("SELECT * FROM u")).containsExactly("5|42.0");
        db.run("DROP TABLE u", "ROLLBACK WORK");
        assertThat(db.rows("SELECT * FROM t")).containsExactly("1|42");
    }

    @Test
    void catalogDescribesTablesKeysAndDefaults() throws SQLException {
        db.run(
                TABLE,
                "CREATE RAW TABLE \"Ann\".\"Odd name\" (a VARCHAR(200,150) DEFAULT 'z', b BOOLEAN NOT NULL,"
                        + " c INT REFERENCES t ON DELETE CASCADE, d DATETIME YEAR TO SECOND)",
                "CREATE UNIQUE INDEX two ON \"Odd name\" (d DESC, a)");
        assertThat(db.rows("SELECT tabid, owner, tabname, tabtype, flags FROM informix.systables WHERE tabid >= 100"))
                .containsExactly("100|informix|t|T|0", "101|Ann|Odd name|T|16");
        assertThat(db.rows(
                        "SELECT c.coltype, c.collength, x.name FROM syscolumns c LEFT JOIN sysxtdtypes x"
                                + " ON x.extended_id = c.extended_id WHERE c.tabid = ? ORDER BY c.colno",
                        101))
                .containsExactly("13|-26936|null", "297|1|boolean", "2|4|null", "10|3594|null");
        assertThat(db.rows("SELECT idxtype, part1, part2, part3 FROM sysindexes WHERE idxname = 'two'"))
                .containsExactly("U|-4|1|0");
        assertThat(db.rows("SELECT k.constrtype, r.ptabid, r.delrule FROM sysconstraints k, sysreferences r"
                        + " WHERE r.constrid = k.constrid"))
                .containsExactly("R|100|C");
        assertThat(db.rows("SELECT colno, type, default FROM sysdefaults")).containsExactly("1|L|z");
    }

    @Test
    void driverFindsItsMetadata() throws SQLException {
        DatabaseMetaData meta = db.run(TABLE, CHILD).connection().getMetaData();
        assertThat(Db.rows(meta.getTables(null, null, "%", new String[] {"TABLE"}), 3))
                .containsExactly("child", "t");
        assertThat(Db.rows(meta.getColumns(null, "informix", "t", "%"), 4, 6, 7, 18))
                .containsExactly("id|integer|10|NO", "v|varchar|20|YES");
        assertThat(Db.rows(meta.getPrimaryKeys(null, "informix", "t"), 4)).containsExactly("id");
        assertThat(Db.rows(meta.getIndexInfo(null, "informix", "t", true, true), 9))
                .containsExactly("id");
        assertThat(Db.rows(meta.getImportedKeys(null, "informix", "child"), 3, 8))
                .containsExactly("t|parent");
    }

    @Test
    void databasesHaveTheirOwnLoggingModes() throws SQLException {
        db.run("CREATE DATABASE plain", TABLE);
        assertThat(db.error("BEGIN WORK")).isEqualTo(-256);
        simulator.createDatabase("strict", Logging.ANSI, "en_US.819");
        Db ansi = new Db(simulator.connect("strict")).run(TABLE, TABLE.replace(" t ", " bob.t "));
        assertThat(ansi.error("INSERT INTO bob.t VALUES (1, ?)", "x".repeat(21)))
                .isEqualTo(-1279);
        assertThat(db.rows("SELECT name, is_logging, is_ansi, dbs_collate FROM"
                        + " sysmaster:sysdatabases, sysmaster:sysdbslocale"
                        + " WHERE name = dbs_dbsname AND name IN ('plain', 'strict') ORDER BY 1"))
                .containsExactly("plain|0|0|en_US.57372", "strict|1|1|en_US.819");
    }

    @Test
    void aDatabaseCanBeDroppedOnceNobodyUsesIt() throws SQLException {
        Db user = Db.of(simulator).run("CREATE DATABASE scratch WITH LOG", TABLE);
        String tables = "SELECT tabname FROM systables WHERE tabid >= 100";
        assertThat(user.rows(tables)).containsExactly("t");
        assertThat(db.error("DROP DATABASE scratch")).isEqualTo(-425);
        user.connection().close();
        db.run("DROP DATABASE scratch", "DROP DATABASE IF EXISTS scratch");
        assertThat(db.error("DROP DATABASE scratch")).isEqualTo(-329);
        assertThat(db.run("CREATE DATABASE scratch").rows(tables)).isEmpty();
    }

    @Test
    void shopTradesWithoutBreakingItsConstraints() throws SQLException {
        try (ShopWorkload shop = ShopWorkload.create(simulator)) {
            Tap tap = new Tap(simulator)
                    .capture("orders", "customer_num")
                    .capture("items", "line,order_num")
                    .activate(0);
            for (int i = 0; i < 40; i++) {
                shop.step();
            }
            assertThat(tap.frames()).extracting(Tap.Frame::kind).contains("INSERT", "AFTER", "DELETE", "DISCARD");
        }
    }
}
