package oni.format.sql;

import static oni.format.sql.SqlWriterTest.script;
import static oni.sink.contract.Samples.CUSTOMER;
import static oni.sink.contract.Samples.customer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import oni.api.change.Op;
import oni.api.change.Table;
import oni.sink.contract.MemoryEntry;
import oni.sink.contract.MemoryRow;
import oni.sink.contract.Tables;
import org.junit.jupiter.api.Test;

/** Scripts in which a key passes from one row to another. */
class MovedKeysTest {
    private static final Table DOC = Tables.of("doc", "id INTEGER KEY", "body LVARCHAR(30000)");
    private static final String FILLER = "x".repeat(25_000);

    private final MemoryEntry afterAGap =
            MemoryEntry.at(1).event(Op.GAP, CUSTOMER).event(Op.GAP, DOC);

    @Test
    void namesOnlyTheFirstAndTheLastOfTheUpdatesThatItFolds() throws IOException {
        MemoryEntry shift = MemoryEntry.at(1);
        for (int id = 1; id <= 9; id++) {
            shift.update(customer(id, "same"), customer(id + 1, "same"));
        }

        assertThat(script(shift)).endsWith("""
                BEGIN WORK;
                -- LSN 0x100000001 to 0x100000009
                UPDATE informix.customer SET id = 10, name = 'same' WHERE id = 1;
                COMMIT WORK;
                """);
    }

    @Test
    void refusesToDeleteANewRowInPlaceOfTheOneThatHadItsKey() {
        assertRefused(afterAGap.insert(customer(2, "secret")).delete(customer(2, "old")));
    }

    @Test
    void refusesToWriteOneNewRowOverAnother() {
        assertRefused(
                afterAGap.insert(customer(2, "secret")).insert(customer(2, "b")).delete(customer(2, "b")));
    }

    @Test
    void refusesAShiftThatAnInsertCutsInTwo() {
        assertRefused(afterAGap
                .update(customer(1, "secret"), customer(2, "secret"))
                .insert(customer(9, "z"))
                .update(customer(2, "b"), customer(3, "b")));
    }

    @Test
    void refusesAShiftThatItHadToWriteBeforeAKeyWasLeft() {
        for (int id = 0; id < 800; id++) {
            afterAGap.update(MemoryRow.of(DOC, id, id + FILLER), MemoryRow.of(DOC, 799 - id, id + FILLER));
        }
        assertRefused(afterAGap);
    }

    @Test
    void writesALargeShiftInKeyOrderAfterAGap() throws IOException {
        for (int id = 0; id < 800; id++) {
            afterAGap.update(MemoryRow.of(DOC, id, id + FILLER), MemoryRow.of(DOC, id + 1, id + FILLER));
        }
        assertThat(script(afterAGap)
                        .lines()
                        .filter(line -> line.startsWith("INSERT"))
                        .count())
                .isEqualTo(800);
    }

    @Test
    void followsOneRowThroughSeveralChangesAfterAGap() throws IOException {
        afterAGap
                .insert(customer(1, "a"))
                .update(customer(1, "a"), customer(1, "b"))
                .update(customer(1, "b"), customer(2, "b"))
                .update(customer(2, "b"), customer(3, "b"))
                .insert(customer(1, "c"))
                .delete(customer(3, "b"))
                .event(Op.TRUNCATE, CUSTOMER)
                .insert(customer(1, "d"));

        assertThat(script(afterAGap)).endsWith("VALUES (1, 'd');\nCOMMIT WORK;\n");
    }

    @Test
    void refusesOnlyAShiftOnceItHasWrittenMoreRowsThanItRemembers() throws IOException {
        afterAGap.inserts(250_001, id -> customer(id, "a")).delete(customer(-9, "old"));
        assertThat(script(afterAGap).endsWith("COMMIT WORK;\n")).isTrue();

        assertRefused(
                afterAGap.update(customer(-3, "a"), customer(-2, "a")).update(customer(-2, "b"), customer(-1, "b")));
    }

    private static void assertRefused(MemoryEntry entry) {
        assertThatThrownBy(() -> script(entry))
                .isInstanceOf(UnfitException.class)
                .hasMessageContainingAll("lose a row", "oni_ripper snapshot informix.")
                .hasMessageNotContaining("secret");
    }
}
