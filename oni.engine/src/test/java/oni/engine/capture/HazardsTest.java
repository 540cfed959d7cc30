package oni.engine.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.informix.jdbc.IfxDriver;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import oni.api.config.Config;
import oni.api.sink.Finding;
import oni.engine.testing.MemoryTarget;
import oni.engine.testing.Rig;
import oni.engine.testing.WithRig;
import oni.simulator.Simulator;
import oni.simulator.option.Logging;
import oni.simulator.option.Switch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Situations in which capture from Informix is known to go wrong. */
class HazardsTest extends WithRig {
    @Test
    void aStopBeforeTheFirstChangeLosesNothingAndLeavesFullRowLoggingOn() throws SQLException {
        rig(Switch.PARTIAL_UPDATE_IMAGES, Switch.EMPTY_TRANSACTIONS_OMITTED)
                .start()
                .stop();

        assertThatThrownBy(() -> rig.sql("ALTER TABLE t ADD n INTEGER"))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getErrorCode()).isEqualTo(-19816));
        rig.sql(insert(1), "UPDATE t SET id = 2").start().awaitDelivered();

        assertThat(rig.main().changes()).hasSize(2);
        assertThat(rig.main().replica("t")).isEqualTo(rig.rows("t"));
    }

    @Test
    void warnsBeforeTheServerOverwritesTheStartOfAnOpenTransaction() throws SQLException {
        rig = new Rig(temp, Simulator.builder().logs(8, 1 << 20).start()).sql(TABLE);
        rig.start();

        try (Connection open = rig.begin(insert(1))) {
            for (int log = 0; log < 7; log++) {
                rig.server.switchLog();
            }
            Rig.eventually(() -> assertThat(rig.log).anyMatch(line -> line.contains("of the log space is left")));
            assertThat(rig.worker().logHeadroom().orElseThrow()).isBetween(0.1, 0.25);
            open.commit();
        }
        rig.expect(inserted(1));
    }

    @Test
    void thePreflightWarnsOfAColumnAfterACollection() throws SQLException {
        rig().sql("CREATE TABLE c (id INTEGER PRIMARY KEY, tags SET(INTEGER NOT NULL), late INTEGER)");
        rig.set("source.tables", List.of(Map.of("name", "c", "skip_unsupported_columns", true)));

        assertThat(rig.newEngine().preflight())
                .filteredOn(finding -> finding.level() == Finding.Level.WARNING)
                .anyMatch(finding -> finding.message().startsWith("column late comes after a collection"));
    }

    @ParameterizedTest
    @EnumSource(names = {"TABSCHEMA_REPEATED", "TABSCHEMA_OTHER_SPELLING"})
    void capturesReadsAndReleasesATableWithDelimitedNames(Switch variant) throws SQLException {
        String name = "Größe je \"Stück\"";
        String quoted = '"' + name.replace("\"", "\"\"") + '"';
        rig(variant).sql("CREATE TABLE " + quoted + " (\"Key No\" INTEGER PRIMARY KEY, \"select\" VARCHAR(9))");

        rig.start().sql("INSERT INTO " + quoted + " VALUES (1, '👹')").expect("INSERT " + name + " [1, 👹]");
        rig.engine.snapshot(Optional.of(name), Optional.empty());
        rig.awaitDelivered();
        rig.engine.release(name, Rig.LIMIT);

        assertThat(rig.main().changes()).contains("READ " + name + " [1, 👹]");
        rig.sql("DROP TABLE " + quoted);
    }

    @Test
    void transactionsThatShareANumberAreToldApartAcrossARestart() throws SQLException {
        rig().start().sql(insert(1)).expect(inserted(1));
        rig.stop();
        try (Connection undone = rig.begin(insert(2))) {
            undone.rollback();
        }

        rig.sql(insert(3), insert(4)).start().expect(inserted(1), inserted(3), inserted(4));

        List<MemoryTarget.Entry> entries = rig.main().entries();
        assertThat(entries)
                .extracting(MemoryTarget.Entry::txid)
                .containsOnly(entries.get(0).txid());
        assertThat(entries)
                .extracting(entry -> entry.position().commitLsn())
                .doesNotHaveDuplicates()
                .isSorted();
    }

    @Test
    void readsThatBringNothingOrPartOfARecordAreNoFault() throws SQLException {
        rig(Switch.IDLE_READ_EMPTY, Switch.READS_CUT_ANYWHERE).start().awaitDelivered();

        rig.sql(insert(1), insert(2)).expect(inserted(1), inserted(2));

        assertThat(rig.worker().reconnects()).isZero();
    }

    @Test
    void theNullOfEveryTypeIsNullInTheStreamAndInASnapshot() throws SQLException {
        List<String> types = List.of(
                "BOOLEAN",
                "SMALLINT",
                "INTEGER",
                "BIGINT",
                "INT8",
                "SMALLFLOAT",
                "FLOAT",
                "DECIMAL(9,2)",
                "DECIMAL(16)",
                "MONEY(8,2)",
                "CHAR(3)",
                "NCHAR(3)",
                "VARCHAR(9,4)",
                "NVARCHAR(9)",
                "LVARCHAR",
                "DATE",
                "DATETIME YEAR TO FRACTION(5)",
                "INTERVAL DAY TO SECOND",
                "INTERVAL YEAR TO MONTH",
                "BLOB",
                "CLOB");
        String columns = types.stream()
                .map(type -> "c" + types.indexOf(type) + " " + type)
                .collect(Collectors.joining(", "));
        rig().sql("CREATE TABLE n (id INTEGER PRIMARY KEY, " + columns + ")").start();
        String row = " n [1" + ", null".repeat(types.size()) + "]";

        rig.sql("INSERT INTO n (id) VALUES (1)").expect("INSERT" + row);
        rig.engine.snapshot(Optional.of("n"), Optional.empty());

        rig.expect("INSERT" + row, "SYNC_BEGIN n", "READ" + row, "SYNC_END n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"DBMONEY=,;DBDATE=DMY4/", "DELIMIDENT=n"})
    void valuesAndNamesDependOnNoSettingOfTheClientAndNoDefaultOfAColumn(String settings) throws SQLException {
        rig();
        Properties withoutDelimident = new Properties();
        withoutDelimident.putAll(Map.of("user", Simulator.USER, "password", Simulator.PASSWORD));
        try (Connection writer = new IfxDriver().connect(rig.server.url(Simulator.DATABASE), withoutDelimident)) {
            Rig.execute(
                    writer,
                    "CREATE TABLE Price (Amount DECIMAL(6,2) DEFAULT 1.5, Since DATE, Fee MONEY(6,2) DEFAULT 0.25,"
                            + " Note VARCHAR(9) DEFAULT \"text\", PRIMARY KEY (Amount, Since))",
                    "INSERT INTO Price (Since) VALUES (MDY(1, 2, 2026))",
                    "INSERT INTO Price (Since) VALUES (MDY(2, 1, 2026))");
            rig.config = Config.create(temp.resolve("by-url"))
                    .with(
                            "source.url",
                            "jdbc:informix-sqli://" + Simulator.HOST + ":" + rig.server.port() + "/"
                                    + Simulator.DATABASE + ":" + settings)
                    .login(Simulator.USER, Simulator.PASSWORD)
                    .table("Price")
                    .target("main", "memory", Map.of());
            rig.set("snapshot", Map.of("mode", "initial", "chunk_rows", 1))
                    .start()
                    .awaitDelivered();
            Rig.execute(writer, "INSERT INTO Price (Amount, Since) VALUES (1234.56, MDY(3, 4, 2026))");
        }

        rig.expect(
                "SYNC_BEGIN price",
                "READ price [1.50, 2026-01-02, 0.25, text]",
                "READ price [1.50, 2026-02-01, 0.25, text]",
                "SYNC_END price",
                "INSERT price [1234.56, 2026-03-04, 0.25, text]");
    }

    @Test
    void thePreflightWarnsThatBufferedLoggingHoldsCommitsBack() throws SQLException {
        rig().server.createDatabase("buffered", Logging.BUFFERED, "en_US.utf8");

        assertThat(rig.use("buffered").sql(TABLE).newEngine().preflight())
                .filteredOn(finding -> finding.level() == Finding.Level.WARNING)
                .anyMatch(finding -> finding.message().startsWith("buffered: a commit is seen only when"));
    }
}
