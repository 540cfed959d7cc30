package oni.sink.jdbc;

import static oni.sink.contract.Samples.customer;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import oni.api.change.Op;
import oni.api.change.Row;
import oni.api.change.Table;
import oni.api.change.TimeValue;
import oni.format.sql.Dialect;
import oni.format.sql.Naming;
import oni.format.sql.ScriptWriter;
import oni.sink.contract.MemoryEntry;
import oni.sink.contract.MemoryRow;
import oni.sink.contract.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values arrive exactly or not at all, through the sink and through the SQL of the file sink. */
abstract class AnyTypedTarget extends AnyTarget {
    /** Returns settings under which careless literals would mean something else. */
    List<String> awkwardSession() {
        return List.of();
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, false", "true, true", "false, true"})
    void holdsTheExtremesOfEveryType(boolean keyed, boolean asScript) throws Exception {
        // Informix has no literal for a large object.
        Extremes extremes = new Extremes(replica.dialect, keyed, !(asScript && replica.dialect == Dialect.INFORMIX));
        replica.deliver(replica.entry().event(Op.TRUNCATE, extremes.table));
        List<Row> rows = extremes.rows();
        List<Row> rotated = extremes.rotated();
        MemoryEntry inserts = replica.entry();
        MemoryEntry updates = replica.entry();
        MemoryEntry withoutLobs = replica.entry();
        MemoryEntry deletes = replica.entry();
        for (int index = 0; index < rows.size(); index++) {
            Row later = extremes.asBeforeImage(rotated.get(index));
            inserts.insert(rows.get(index));
            updates.update(extremes.asBeforeImage(rows.get(index)), rotated.get(index));
            withoutLobs.update(later, later);
            deletes.delete(later);
        }
        apply(inserts, asScript);
        extremes.assertHeldBy(replica, rows);
        ReadingBack.assertGives(replica, extremes.table, rows);
        apply(updates, asScript);
        apply(withoutLobs, asScript);
        extremes.assertHeldBy(replica, rotated);
        apply(deletes, asScript);
        extremes.assertHeldBy(replica, List.of());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void replaysShiftedAndSwappedKeysByScript(boolean duringSnapshot) throws Exception {
        replica.deliver(replica.entry().event(Op.TRUNCATE, Shuffler.TABLE));
        Shuffler source = new Shuffler(1, false).withoutDeferredKeys();
        for (int round = 0; round < Integer.getInteger("oni.test.rounds", 12); round++) {
            MemoryEntry entry = source.transaction(replica.entry());
            apply(duringSnapshot ? entry.inMidSnapshot() : entry, true);
            assertThat(replica.rows("SELECT * FROM seat ORDER BY id"))
                    .as("round %s", round)
                    .isEqualTo(source.rows());
        }
    }

    @Test
    void quotesAwkwardNames() throws Exception {
        Table table = Tables.of("Or\"d`er; --", "select INTEGER KEY", "a ? 'b' VARCHAR(9)");
        replica.deliver(replica.entry().insert(MemoryRow.of(table, 1, "x")).insert(MemoryRow.of(table, 2, "y")));
        replica.deliver(replica.entry()
                .update(MemoryRow.of(table, 1, "x"), MemoryRow.of(table, 3, "z"))
                .delete(MemoryRow.of(table, 2, "y")));
        assertThat(replica.rows("SELECT * FROM " + replica.dialect.quote(table.name())))
                .containsExactly("3|z");
    }

    @Test
    void refusesWhatANarrowerTableWouldAlter() throws Exception {
        Table narrow = Tables.of(
                "t", "id INTEGER KEY", "s VARCHAR(3)", "d DECIMAL(6,1)", "f SMALLFLOAT", "at DATETIME YEAR TO SECOND");
        Table wide = Tables.of(
                "t", "id INTEGER KEY", "s VARCHAR(12)", "d DECIMAL(9,2)", "f FLOAT", "at DATETIME YEAR TO FRACTION(3)");
        replica.deliver(replica.entry().event(Op.TRUNCATE, narrow));
        Row fits = MemoryRow.of(wide, 1, "abc", new BigDecimal("1.50"), 0.5, noon(0));
        replica.deliver(replica.entry().insert(fits));
        assertRefused(fits, "s", "abc" + " ".repeat(9), "too long");
        assertRefused(fits, "d", new BigDecimal("1.55"), "rounded away");
        assertRefused(fits, "d", new BigDecimal("1234567.00"), "the target refuses the row");
        assertRefused(fits, "f", 0.1, "rounded away");
        assertRefused(fits, "at", noon(1_000_000), "rounded away");
        assertThat(replica.rows("SELECT s, d FROM t")).containsExactly("abc|1.5");
    }

    @Test
    void mapsNames() throws Exception {
        replica.settings.put("schema", "elsewhere");
        replica.settings.put("tables", Map.of("informix.customer", "client"));
        replica.deliver(replica.entry().insert(customer(1, "Ann")));
        assertThat(replica.rows("SELECT * FROM elsewhere.client")).containsExactly("1|Ann");
    }

    private void assertRefused(Row fits, String column, Object value, String reason) {
        assertThat(replica.halt(replica.entry().update(fits, MemoryRow.with(fits, column, value))))
                .contains("key (id = 1)", reason)
                .doesNotContain(value.toString());
    }

    private static TimeValue noon(int nanos) {
        return new TimeValue(false, 2026, 1, 2, 12, 0, 0, nanos);
    }

    void apply(MemoryEntry entry, boolean asScript) throws Exception {
        if (!asScript) {
            replica.deliver(entry);
            return;
        }
        ByteArrayOutputStream script = new ByteArrayOutputStream();
        ScriptWriter writer = new ScriptWriter(replica.dialect, Naming.UNCHANGED, script);
        writer.write(entry);
        writer.flush();
        try (Connection connection = replica.database.connect();
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (String setting : awkwardSession()) {
                statement.execute(setting);
            }
            for (String line : script.toString(StandardCharsets.UTF_8).lines().toList()) {
                if (!line.startsWith("--")) {
                    statement.execute(line);
                }
            }
        }
    }
}
