package oni.format.sql;

import static oni.sink.contract.Samples.customer;
import static oni.sink.contract.Samples.note;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import oni.api.change.ChangeCursor;
import oni.api.change.Op;
import oni.api.change.Row;
import oni.api.change.Table;
import oni.sink.contract.MemoryEntry;
import oni.sink.contract.MemoryRow;
import oni.sink.contract.Samples;
import oni.sink.contract.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The text of statements. The JDBC sink's tests run them on servers. */
class SqlWriterTest {
    @Test
    void writesAScriptThatIsOneTransaction() throws IOException {
        MemoryEntry entry = MemoryEntry.at(1)
                .by("ann\nDROP TABLE t;")
                .insert(customer(7, "O'Hara"))
                .update(customer(7, "O'Hara"), customer(7, null))
                .update(customer(7, null), customer(8, ""))
                .delete(customer(8, ""))
                .event(Op.TRUNCATE, Samples.NOTE);
        assertThat(script(entry)).isEqualTo("""
                -- User: ann?DROP TABLE t; (1001)
                -- Started: 2026-04-27T14:49:35Z
                -- Committed: 2026-04-27T14:49:36Z
                -- Begin LSN: 0x100000000
                -- Commit LSN: 0x100000006
                -- Records: 5
                BEGIN WORK;
                -- LSN 0x100000001
                INSERT INTO informix.customer (id, name) VALUES (7, 'O''Hara');
                -- LSN 0x100000002
                UPDATE informix.customer SET name = NULL WHERE id = 7;
                -- LSN 0x100000003
                UPDATE informix.customer SET id = 8, name = '' WHERE id = 7;
                -- LSN 0x100000004
                DELETE FROM informix.customer WHERE id = 8;
                -- LSN 0x100000005
                DELETE FROM informix.note;
                COMMIT WORK;
                """);
    }

    @Test
    void movesARowOutOfTheWayBeforeAnotherTakesItsKey() throws IOException {
        MemoryEntry shift =
                MemoryEntry.at(1).update(customer(1, "a"), customer(2, "a")).update(customer(2, "b"), customer(3, "b"));

        assertThat(script(shift)).endsWith("""
                BEGIN WORK;
                -- LSN 0x100000002
                UPDATE informix.customer SET id = 3, name = 'b' WHERE id = 2;
                -- LSN 0x100000001
                UPDATE informix.customer SET id = 2, name = 'a' WHERE id = 1;
                COMMIT WORK;
                """);
    }

    @Test
    void rollsBackATransactionThatWasStillOpen() throws IOException {
        assertThat(script(MemoryEntry.at(1).withoutCommit().insert(customer(1, "a"))))
                .endsWith("ROLLBACK WORK;\n")
                .doesNotContain("COMMIT");
    }

    @Test
    void spellsEveryTypeForInformixWithoutRelyingOnTheEnvironment() {
        assertThat(statement(Dialect.INFORMIX, MemoryEntry.at(1).insert(Samples.everyType(1))))
                .contains(
                        "1234567890123456789012345678.9010, 0.000125, -99.90, 't', 'pad'",
                        "MDY(7,29,2026)",
                        "DATETIME(2024-06-15 13:45:52.12345) YEAR TO FRACTION(5)",
                        "DATETIME(00:34:56) HOUR TO SECOND",
                        "DATETIME(2026-07) YEAR TO MONTH",
                        "INTERVAL(3-07) YEAR(4) TO MONTH",
                        "INTERVAL(-12 03:04:05.678) DAY(3) TO FRACTION(3)",
                        "X'0001feff'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            INFORMIX # '''\\&$' || CHR(10)
            POSTGRES # E'''\\134&$\\012'
            MARIADB  # _utf8mb4 X'275c26240a'
            DB2      # '''\\&$' || CHR(10)
            ORACLE   # '''\\' || CHR(38) || '$' || CHR(10)
            MSSQL    # N'''\\&' + NCHAR(36) + NCHAR(10)
            """)
    void keepsTextAsText(Dialect dialect, String literal) {
        assertThat(statement(dialect, MemoryEntry.at(1).insert(customer(1, "'\\&$\n"))))
                .endsWith("VALUES (1, " + literal + ")");
    }

    @Test
    void refusesWhatADialectCannotHoldWithoutShowingIt() {
        assertThatThrownBy(() -> statement(Dialect.POSTGRES, MemoryEntry.at(1).insert(customer(1, "secret\0"))))
                .isInstanceOf(UnfitException.class)
                .hasMessageContainingAll("informix.customer", "column name", "NUL")
                .hasMessageNotContaining("secret");
        assertThatThrownBy(() -> statement(Dialect.ORACLE, MemoryEntry.at(1).insert(customer(1, ""))))
                .hasMessageContaining("empty string");
        Row nan = MemoryRow.with(Samples.everyType(1), "c_float", Double.NaN);
        assertThatThrownBy(() -> statement(Dialect.MYSQL, MemoryEntry.at(1).insert(nan)))
                .hasMessageContaining("NaN");
    }

    @Test
    void leavesAloneWhatWasNotCapturedAndSerialsThatInformixWouldNotUpdate() {
        Row row = Samples.withoutLobs(Samples.everyType(1));
        assertThat(statement(Dialect.INFORMIX, MemoryEntry.at(1).update(row, row)))
                .contains("c_int8 = ")
                .doesNotContain("c_blob", "c_clob", "c_serial8");
    }

    @Test
    void neverLetsAnInformixColumnPassForAFunctionOrAString() {
        Table table = Tables.of("t", "user INTEGER KEY", "My \"col\" INTEGER KEY");
        assertThat(statement(Dialect.INFORMIX, MemoryEntry.at(1).delete(MemoryRow.of(table, 1, 2))))
                .isEqualTo("DELETE FROM informix.t WHERE t.user = 1 AND t.\"My \"\"col\"\"\" = 2");
    }

    @Test
    void changesOneOfSeveralEqualRows() {
        assertThat(statement(Dialect.MSSQL, MemoryEntry.at(1).delete(note(1, null))))
                .isEqualTo("DELETE TOP (1) FROM [note] WHERE [id] = 1 AND [body] IS NULL");
    }

    @Test
    void hasNoStatementForAChangeWithoutRows() {
        assertThat(statement(Dialect.INFORMIX, MemoryEntry.at(1).event(Op.GAP, Samples.NOTE)))
                .isEmpty();
    }

    @Test
    void aScriptThatStartsInMidSnapshotDoesNotCountOnARowBeingThere() throws IOException {
        MemoryEntry update = MemoryEntry.at(1).update(Samples.customer(1, "a"), Samples.customer(1, "b"));
        assertThat(script(update)).contains("UPDATE").doesNotContain("INSERT");

        assertThat(script(update.inMidSnapshot())).contains("DELETE", "INSERT");
    }

    private static String statement(Dialect dialect, MemoryEntry entry) {
        ChangeCursor change = entry.changes();
        change.next();
        return new SqlWriter(dialect).statement(change);
    }

    static String script(MemoryEntry entry) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ScriptWriter writer = new ScriptWriter(Dialect.INFORMIX, Naming.UNCHANGED, out);
        writer.write(entry);
        writer.flush();
        return out.toString(StandardCharsets.UTF_8);
    }
}
