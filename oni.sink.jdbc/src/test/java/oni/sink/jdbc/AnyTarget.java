package oni.sink.jdbc;

import static oni.sink.contract.Samples.CUSTOMER;
import static oni.sink.contract.Samples.NOTE;
import static oni.sink.contract.Samples.customer;
import static oni.sink.contract.Samples.note;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import oni.api.change.Op;
import oni.api.change.Row;
import oni.api.change.Table;
import oni.api.sink.Sink;
import oni.api.sink.SinkException;
import oni.api.sink.SinkFactory;
import oni.api.sink.TableExtras;
import oni.sink.contract.MemoryEntry;
import oni.sink.contract.MemoryRow;
import oni.sink.contract.SinkContract;
import oni.sink.contract.Sinks;
import oni.sink.contract.Tables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the sink does on every kind of target. A subclass gives each test an empty one. */
abstract class AnyTarget extends SinkContract {
    static final String CUSTOMERS = "SELECT id, name FROM customer ORDER BY id";

    Replica replica;

    @Override
    protected SinkFactory factory() {
        return replica.mode();
    }

    @Override
    protected Map<String, ?> settings() {
        return replica.settings;
    }

    @Override
    protected List<Long> customerIds() throws SQLException {
        if (replica.preflight(CUSTOMER).message().equals("will be created")) {
            return List.of();
        }
        return replica.rows("SELECT id FROM customer ORDER BY id").stream()
                .map(Long::valueOf)
                .toList();
    }

    @Override
    protected boolean storesPosition() {
        return true;
    }

    @ParameterizedTest
    @CsvSource({"20000000, halt", "2000, halt", "20000000, overwrite", "2000, overwrite"})
    void followsStatementsThatShiftAndSwapUniqueValues(int batchBytes, String onConflict) throws Exception {
        replica.settings.putAll(Map.of("batch_bytes", batchBytes, "on_conflict", onConflict));
        replica.deliver(replica.entry().event(Op.TRUNCATE, Shuffler.TABLE));
        replica.execute("CREATE UNIQUE INDEX seat_code ON seat (code)");
        Shuffler source = new Shuffler(batchBytes + onConflict.length(), false);
        try (Sink sink = replica.open()) {
            for (int round = 0; round < Integer.getInteger("oni.test.rounds", 6); round++) {
                for (int count = 0; count <= round % 6; count++) {
                    sink.write(source.transaction(replica.entry()));
                }
                Sinks.deliver(sink);
                assertThat(replica.rows("SELECT * FROM seat ORDER BY id")).isEqualTo(source.rows());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"20000000, false", "2000, false", "20000000, true", "2000, true"})
    void convergesWhenChunksRunAheadOfTheStream(int batchBytes, boolean uniqueCode) throws Exception {
        replica.deliver(replica.entry().event(Op.TRUNCATE, Shuffler.TABLE));
        if (uniqueCode) {
            replica.execute("CREATE UNIQUE INDEX seat_code ON seat (code)");
        }
        replica.settings.put("batch_bytes", batchBytes);
        Shuffler source = new Shuffler(batchBytes, true);
        Random random = new Random(batchBytes);
        int[] bounds = {Integer.MIN_VALUE, 10, 25, Integer.MAX_VALUE};
        try (Sink sink = replica.open()) {
            for (int round = 0; round < Integer.getInteger("oni.test.rounds", 3); round++) {
                source.transaction(MemoryEntry.at(0));
                sink.write(replica.entry().event(Op.GAP, Shuffler.TABLE).event(Op.SYNC_BEGIN, Shuffler.TABLE));
                for (int chunk = 0; chunk < 3; chunk++) {
                    MemoryEntry read = replica.entry();
                    List<MemoryEntry> older = Stream.generate(() -> source.transaction(replica.entry()))
                            .limit(random.nextInt(3))
                            .toList();
                    sink.write(source.chunk(read, bounds[chunk], bounds[chunk + 1]));
                    for (MemoryEntry entry : older) {
                        if (random.nextBoolean()) {
                            Sinks.deliver(sink);
                        }
                        sink.write(entry);
                    }
                }
                Sinks.deliver(sink, replica.entry().event(Op.SYNC_END, Shuffler.TABLE));
                assertThat(replica.rows("SELECT * FROM seat ORDER BY id"))
                        .as("round %s", round)
                        .isEqualTo(source.rows());
            }
        }
    }

    @Test
    void movesTheTargetsOwnColumnsWithARowWhoseKeyChanges() throws Exception {
        replica.deliver(replica.entry().inserts(3, id -> customer(id, "same")));
        replica.execute("ALTER TABLE customer ADD extra INTEGER", "UPDATE customer SET extra = id + 100");
        MemoryEntry shift = replica.entry();
        for (int id = 0; id < 3; id++) {
            shift.update(customer(id, "same"), customer(id + 1, "same"));
        }
        replica.deliver(shift, replica.entry().update(customer(3, "same"), customer(3, "new")));
        assertThat(replica.rows("SELECT * FROM customer ORDER BY id"))
                .containsExactly("1|same|100", "2|same|101", "3|new|102");
    }

    @Test
    void changesExactlyOneOfSeveralEqualRowsInATableWithoutAKey() throws Exception {
        replica.deliver(replica.entry()
                .inserts(3, index -> note(1, null))
                .insert(note(2, "A"))
                .insert(note(2, "a "))
                .insert(note(2, "a")));
        replica.deliver(replica.entry()
                .delete(note(1, null))
                .update(note(1, null), note(1, "x"))
                .delete(note(2, "a")));
        assertThat(replica.rows("SELECT * FROM note")).containsExactlyInAnyOrder("1|null", "1|x", "2|A", "2|a ");
    }

    @Test
    void haltsWhereTheCopyHasDivergedAndChangesNothing() throws Exception {
        replica.deliver(replica.entry().insert(customer(1, "Ann")).insert(note(1, "a")));
        MemoryEntry duplicate = replica.entry().inserts(9, id -> customer(id, "secret"));
        assertThat(replica.halt(duplicate))
                .containsIgnoringCase("customer, key (id = 1), at position " + duplicate.position())
                .contains("exists already", "on_conflict: overwrite")
                .doesNotContain("secret");
        MemoryEntry missing = replica.entry()
                .update(customer(1, "Ann"), customer(1, "Anne"))
                .update(customer(7, "x"), customer(7, "y"));
        assertThat(replica.halt(missing)).contains("key (id = 7)", "is missing");
        MemoryEntry gone = replica.entry().event(Op.TRUNCATE, NOTE).delete(customer(20, "x"));
        assertThat(replica.halt(gone)).contains("key (id = 20)", "is missing");
        assertThat(replica.halt(replica.entry().delete(note(1, "b")))).contains("is missing");
        assertThat(replica.rows(CUSTOMERS)).containsExactly("1|Ann");
        assertThat(replica.rows("SELECT * FROM note")).containsExactly("1|a");

        replica.settings.put("on_conflict", "overwrite");
        replica.deliver(missing, gone, replica.entry().insert(customer(1, "Eve")));
        assertThat(replica.rows(CUSTOMERS)).containsExactly("1|Eve", "7|y");
    }

    @Test
    void fencesTheEarlierOfTwoWriters() throws Exception {
        MemoryEntry entry = replica.entry().insert(note(1, "once"));
        try (Sink earlier = replica.open()) {
            replica.deliver(entry);
            SinkException fault = catchThrowableOfType(SinkException.class, () -> Sinks.deliver(earlier, entry));
            assertThat(fault).hasMessageContaining("Another writer").matches(SinkException::isUnusable);
        }
        assertThat(replica.rows("SELECT * FROM note")).containsExactly("1|once");
    }

    @Test
    void writesNothingOnceTheCopyIsCutOver() throws Exception {
        Table table = Tables.of("t", "id INTEGER KEY");
        TableExtras extras = new TableExtras(table, List.of(), List.of(), List.of(), List.of(), List.of());
        String finish = Sinks.configure(replica.mode(), replica.settings)
                .ddl()
                .orElseThrow()
                .finish(List.of(extras));
        try (Sink running = replica.open()) {
            Sinks.deliver(running, replica.entry().insert(customer(1, "Ann")));
            replica.execute(finish.lines()
                    .filter(line -> line.startsWith("UPDATE"))
                    .map(line -> line.replace(";", ""))
                    .toArray(String[]::new));
            assertThat(catchThrowableOfType(
                            SinkException.class,
                            () -> Sinks.deliver(running, replica.entry().event(Op.TRUNCATE, CUSTOMER))))
                    .hasMessageContaining("cut over");
        }
        SinkException refusal = catchThrowableOfType(SinkException.class, replica::open);
        assertThat(refusal).hasMessageContaining("cut over").matches(SinkException::isUnusable);
        assertThat(replica.rows(CUSTOMERS)).containsExactly("1|Ann");

        replica.execute(refusal.getMessage().substring(refusal.getMessage().indexOf("UPDATE")));
        replica.deliver(replica.entry().insert(customer(2, "Bo")));
    }

    @Test
    void convergesOnASnapshotAndSweepsWhatItDidNotSeeAcrossRestarts() throws Exception {
        replica.deliver(replica.entry().inserts(5, id -> customer(id, "stale")).insert(note(1, "stale")));
        replica.deliver(replica.entry().event(Op.GAP, CUSTOMER));
        replica.deliver(replica.entry().delete(customer(50, "never seen")).insert(customer(0, "again")));
        replica.deliver(replica.entry().event(Op.SYNC_BEGIN, CUSTOMER));
        replica.deliver(
                replica.entry().read(customer(1, "read")).read(customer(9, "read")),
                replica.entry().update(customer(2, "unknown"), customer(2, "streamed")));
        replica.deliver(
                replica.entry().update(customer(7, "missing"), customer(8, "moved")),
                replica.entry().read(customer(3, "read")),
                replica.entry().delete(customer(3, "read")));
        replica.deliver(
                replica.entry().event(Op.SYNC_END, CUSTOMER),
                replica.entry().event(Op.SYNC_BEGIN, NOTE).read(note(2, "read")).event(Op.SYNC_END, NOTE));
        assertThat(replica.rows(CUSTOMERS)).containsExactly("1|read", "2|streamed", "8|moved", "9|read");
        assertThat(replica.rows("SELECT * FROM note")).containsExactly("2|read");
        assertThat(replica.halt(replica.entry().delete(customer(50, "x")))).contains("is missing");
    }

    @Test
    void evictsAStaleRowThatHoldsAUniqueValue() throws Exception {
        replica.deliver(replica.entry().inserts(4, id -> customer(id, "n" + id)).insert(customer(9, null)));
        replica.execute("CREATE UNIQUE INDEX customer_name ON customer (name)");

        replica.deliver(
                replica.entry().event(Op.SYNC_BEGIN, CUSTOMER), replica.entry().insert(customer(7, "n0")));
        replica.deliver(replica.entry().read(customer(1, "n2")));
        replica.deliver(
                replica.entry().read(customer(2, "n3")).read(customer(7, "n0")).read(customer(8, null)));
        replica.deliver(
                replica.entry().delete(customer(7, "n0")), replica.entry().event(Op.SYNC_END, CUSTOMER));

        assertThat(replica.rows(CUSTOMERS)).containsExactly("1|n2", "2|n3", "8|null");
        assertThat(replica.halt(replica.entry().insert(customer(5, "n2")))).contains("unique index");
    }

    @Test
    void neverEndsASnapshotThatLostRowsToAnIndexOfTheTargetsOwn() throws Exception {
        replica.deliver(replica.entry().event(Op.TRUNCATE, CUSTOMER));
        replica.execute("CREATE UNIQUE INDEX customer_name ON customer (name)");
        replica.deliver(replica.entry()
                .event(Op.SYNC_BEGIN, CUSTOMER)
                .read(customer(1, "same"))
                .read(customer(2, "same")));
        MemoryEntry end = replica.entry().event(Op.SYNC_END, CUSTOMER);

        assertThat(replica.halt(end)).contains("lacks rows", "Drop that index");

        replica.deliver(
                replica.entry().event(Op.TRUNCATE, CUSTOMER), replica.entry().event(Op.SYNC_END, CUSTOMER));
    }

    @Test
    void addsAndWidensColumnsButDestroysNothing() throws Exception {
        Table first = Tables.of("item", "id SMALLINT KEY", "name VARCHAR(3) NOT NULL", "n SMALLINT");
        Table wider = Tables.of("item", "id INTEGER KEY", "name VARCHAR(9)", "n BIGINT", "added INTEGER");
        Row big = MemoryRow.of(wider, 2, "123456789", Long.MAX_VALUE, 5);
        replica.deliver(
                replica.entry().insert(MemoryRow.of(first, 1, "abc", 1)),
                replica.entry().event(Op.GAP, wider).schema(first, wider),
                replica.entry().insert(big).insert(MemoryRow.of(wider, 3, null, null, null)));

        Table dropped = Tables.of("item", "id INTEGER KEY", "name VARCHAR(99)", "n BIGINT");
        assertThat(replica.halt(replica.entry().schema(wider, dropped))).containsIgnoringCase("column added");
        Table retyped = Tables.of("item", "id INTEGER KEY", "name VARCHAR(9)", "n DATE", "added INTEGER");
        assertThat(replica.halt(replica.entry().schema(wider, retyped))).contains("might destroy data");
        assertThat(replica.rows("SELECT * FROM item ORDER BY id"))
                .containsExactly("1|abc|1|null", "2|123456789|" + Long.MAX_VALUE + "|5", "3|null|null|null");
    }
}
