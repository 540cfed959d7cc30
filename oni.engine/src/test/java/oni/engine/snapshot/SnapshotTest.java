package oni.engine.snapshot;

import static oni.engine.testing.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import oni.api.change.Op;
import oni.api.engine.StartOptions;
import oni.api.engine.Status;
import oni.engine.testing.MemoryTarget;
import oni.engine.testing.Rig;
import oni.engine.testing.WithRig;
import oni.simulator.option.Logging;
import oni.simulator.option.Switch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest extends WithRig {
    private void fill(int rows) throws SQLException {
        rig.sql(IntStream.rangeClosed(1, rows).mapToObj(WithRig::insert).toArray(String[]::new));
    }

    private void assertEqualCopy(String sink, String table) throws SQLException {
        rig.awaitDelivered();
        assertThat(rig.target(sink).replica(table)).containsExactlyInAnyOrderElementsOf(rig.rows(table));
    }

    private long count(String sink, Op op) {
        return rig.target(sink).seen().stream()
                .filter(change -> change.op() == op)
                .count();
    }

    /** Keeps writing: inserts, updates, key changes, deletes and rollbacks, each of which may meet a duplicate key. */
    private CompletableFuture<Void> churn(long seed, AtomicBoolean stop) {
        return CompletableFuture.runAsync(
                () -> {
                    Random random = new Random(seed);
                    try (Connection connection = rig.begin()) {
                        while (!stop.get()) {
                            writeSome(connection, random);
                        }
                    } catch (SQLException e) {
                        throw new AssertionError(e);
                    }
                },
                task -> new Thread(task).start());
    }

    private static void writeSome(Connection connection, Random random) throws SQLException {
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            int id = random.nextInt(400);
            try {
                Rig.execute(
                        connection,
                        switch (random.nextInt(4)) {
                            case 0 -> insert(id);
                            case 1 -> "UPDATE t SET note = '" + random.nextInt() + "' WHERE id = " + id;
                            case 2 -> "UPDATE t SET id = " + random.nextInt(400) + " WHERE id = " + id;
                            default -> "DELETE FROM t WHERE id = " + id;
                        });
            } catch (SQLException duplicate) {
                assertThat(duplicate.getErrorCode()).isIn(-268, -239, -346);
            }
        }
        if (random.nextInt(5) == 0) {
            connection.rollback();
        } else {
            connection.commit();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void convergesUnderWritersAcrossARestart(long seed) throws SQLException {
        rig().set("snapshot", Map.of("mode", "initial", "chunk_rows", 20, "max_rows_per_second", 150));
        fill(300);
        AtomicBoolean stop = new AtomicBoolean();
        CompletableFuture<Void> writer = churn(seed, stop);
        try {
            rig.start();
            eventually(() -> assertThat(count("main", Op.READ)).isGreaterThan(30));
            rig.start();
            eventually(() -> assertThat(count("main", Op.SYNC_END)).isOne());
        } finally {
            stop.set(true);
        }
        writer.join();

        assertEqualCopy("main", "t");
        rig.sql(insert(1000)).awaitDelivered();
        List<MemoryTarget.Entry> entries = rig.main().entries();
        assertThat(entries.stream()
                        .skip(1)
                        .takeWhile(entry -> entry.changes().get(0).op() != Op.SYNC_END))
                .allMatch(MemoryTarget.Entry::duringSnapshot);
        assertThat(entries.get(entries.size() - 1).duringSnapshot()).isFalse();
        assertThat(count("main", Op.SYNC_BEGIN)).isOne();
        assertThat(rig.main().seen().stream()
                        .filter(change -> change.op() == Op.READ)
                        .map(change -> change.after().get("id")))
                .as("it resumes at the last chunk")
                .doesNotHaveDuplicates();
    }

    @Test
    void waitsForATransactionThatWasOpenAtTheStartEvenWhereReadersPassLocks() throws SQLException {
        rig(Switch.USE_LAST_COMMITTED).set("snapshot", "initial");
        fill(3);
        try (Connection open =
                rig.begin("UPDATE t SET note = 'early' WHERE id = 2", "DELETE FROM t WHERE id = 3", insert(4))) {
            rig.start();
            eventually(() -> assertThat(rig.engine.status().snapshots())
                    .extracting(Status.Snapshot::total)
                    .doesNotContain(-1L));
            Rig.execute(open, insert(5));
            open.commit();
        }

        assertEqualCopy("main", "t");
    }

    @Test
    void leavesOutARowThatTheStreamChangedWhileItsChunkWasRead() throws SQLException {
        rig().start();
        fill(3000);
        try (Connection blocker = rig.begin("UPDATE t SET note = 'locked' WHERE id = 3000")) {
            rig.set("logging.debug_sql", true).reload();
            rig.engine.snapshot(Optional.of("t"), Optional.empty());
            eventually(() -> assertThat(rig.log).anyMatch(line -> line.contains("SELECT FIRST 20000")));
            rig.sql("UPDATE t SET note = 'newer' WHERE id = 1");
            eventually(() -> assertThat(rig.main().changes()).contains("UPDATE t [1, newer]"));
            blocker.rollback();
        }

        assertEqualCopy("main", "t");
        assertThat(count("main", Op.READ)).isEqualTo(2999);
    }

    @Test
    void readsAChunkAgainIfKeysWereShiftedOntoOneAnotherMeanwhile() throws SQLException {
        rig().set("logging.debug_sql", true).start();
        fill(3000);
        try (Connection blocker = rig.begin("UPDATE t SET note = 'locked' WHERE id = 3000")) {
            rig.sql("DELETE FROM t WHERE id = 3").engine.snapshot(Optional.of("t"), Optional.empty());
            eventually(() -> assertThat(rig.log).anyMatch(line -> line.contains("SELECT FIRST 20000")));
            rig.sql("UPDATE t SET id = id + 1 WHERE id <= 2");
            eventually(() -> assertThat(rig.main().changes()).contains("UPDATE t [3, x]"));
            blocker.rollback();
        }

        rig.awaitDelivered();

        assertThat(rig.main().changes()).contains("READ t [2, x]");
    }

    @Test
    void givesTheSameValuesAsTheStreamAndPagesByAKeyOfEveryType() throws SQLException {
        rig().sql("CREATE TABLE v (a SMALLINT, b INT8, c DECIMAL(32,4), d DATE, e DATETIME YEAR TO FRACTION(5),"
                + " f INTERVAL DAY(9) TO FRACTION(3), g CHAR(6), h VARCHAR(9), i FLOAT, id SERIAL, j"
                + " SMALLFLOAT, k BOOLEAN,"
                + " l LVARCHAR, m MONEY(6,2), n DECIMAL(8), o DATETIME HOUR TO MINUTE, p INTERVAL YEAR(9) TO MONTH,"
                + " q DATETIME FRACTION TO FRACTION(2), r BLOB, s CLOB, PRIMARY KEY (a, b, c, d, e, f, g, h, i, id))");
        rig.set("snapshot.chunk_rows", 1).start();
        String key = "-32767, -9223372036854775807, -9999999999999999999999999999.9999, MDY(10, 4, 1582),"
                + " DATETIME(0001-01-01 00:00:00.00001) YEAR TO FRACTION(5),"
                + " INTERVAL(-999999999 23:59:59.999) DAY(9) TO FRACTION(3), ' ż', 'a' || CHR(0) || ' ', 0.1, 0";
        try (Connection connection = rig.connect();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO v VALUES (" + key + ", 0.1, 't',"
                        + " '😀', 1.5, 1.25E-100, DATETIME(00:05) HOUR TO MINUTE,"
                        + " INTERVAL(99999999-11) YEAR(9) TO MONTH, DATETIME(.07) FRACTION TO FRACTION(2), ?, ?)")) {
            insert.setBytes(1, new byte[] {0, -1});
            insert.setString(2, "żółw");
            insert.execute();
        }
        rig.sql(
                "INSERT INTO v (a, b, c, d, e, f, g, h, i, id) VALUES (" + key + ")",
                "INSERT INTO v (a, b, c, d, e, f, g, h, i, id, l) VALUES (" + key.replace("1582", "9999") + ", '')");
        rig.awaitDelivered();
        List<Map<String, String>> streamed =
                rig.main().seen().stream().map(MemoryTarget.Seen::after).toList();

        rig.engine.snapshot(Optional.of("v"), Optional.empty());

        rig.awaitDelivered();
        assertThat(rig.main().seen().stream()
                        .filter(change -> change.op() == Op.READ)
                        .map(MemoryTarget.Seen::after))
                .hasSize(3)
                .containsExactlyElementsOf(streamed);
    }

    @Test
    void aTargetAddedLaterGetsASnapshotThatTheOthersDoNot() throws SQLException {
        rig().set("snapshot", "initial");
        fill(200);
        rig.start().awaitDelivered();
        AtomicBoolean stop = new AtomicBoolean();
        CompletableFuture<Void> writer = churn(3, stop);
        try {
            rig.config = rig.config.target("late", "memory", Map.of());
            rig.reload();
            eventually(() -> assertThat(count("late", Op.SYNC_END)).isOne());
        } finally {
            stop.set(true);
        }
        writer.join();

        assertEqualCopy("late", "t");
        assertEqualCopy("main", "t");
        assertThat(count("main", Op.SYNC_BEGIN)).isOne();
    }

    @Test
    void aKeylessTableNeedsConsentAndComesAsOneTransaction() throws SQLException {
        rig().sql("CREATE TABLE k (n INTEGER)", "INSERT INTO k VALUES (1)", "INSERT INTO k VALUES (1)");
        rig.config = rig.config.table("k");
        assertThatThrownBy(rig.set("snapshot", "initial")::start).hasMessageContaining("lock_keyless_tables");

        rig.set("snapshot", Map.of("mode", "initial", "lock_keyless_tables", true))
                .start()
                .awaitDelivered();

        rig.sql("INSERT INTO k VALUES (2)")
                .expect("GAP k", "SYNC_BEGIN k", "READ k [1]", "READ k [1]", "SYNC_END k", "INSERT k [2]");
        assertThat(rig.main().entries()).hasSize(3);
    }

    @Test
    void aRedactionThatIsAddedInMidSnapshotAppliesToTheRestOfIt() throws SQLException {
        rig().set("snapshot", Map.of("mode", "initial", "chunk_rows", 5, "max_rows_per_second", 5));
        fill(200);
        rig.start();
        eventually(() -> assertThat(count("main", Op.READ)).isPositive());

        rig.set(
                        "source.tables",
                        List.of(Map.of("name", "t", "transform", List.of(Map.of("column", "note", "op", "redact")))))
                .reload();
        rig.set("snapshot.max_rows_per_second", 0).reload();

        rig.awaitDelivered();
        assertThat(rig.main().changes()).contains("READ t [200, null]").doesNotContain("READ t [200, x]");
    }

    @Test
    void isHeldUpOnASecondaryUntilThatBecomesThePrimary() throws SQLException {
        rig().set("snapshot", "initial").sql(insert(1)).server.setSecondary(true);
        rig.start();
        eventually(() -> assertThat(rig.engine.status().snapshots())
                .anyMatch(job -> job.problem().contains("is a secondary")));
        assertThat(count("main", Op.READ)).isZero();

        rig.server.setSecondary(false);

        assertEqualCopy("main", "t");
    }

    @Test
    void aNewHashSecretHasTheTableReadAgainAndTheSameOneDoesNot() throws SQLException {
        rig().set("source.tables", hashedKey("one")).start().sql(insert(1), insert(2));
        rig.start().awaitDelivered();
        List<Map<String, String>> before = rig.main().replica("t");
        assertThat(count("main", Op.SYNC_BEGIN)).isZero();

        rig.set("source.tables", hashedKey("two")).reload();
        rig.sql("UPDATE t SET note = 'x' WHERE id = 1").awaitDelivered();
        assertThat(rig.main().replica("t")).hasSize(2).doesNotContainAnyElementsOf(before);

        rig.set("source.tables", hashedKey("one")).start().awaitDelivered();
        assertThat(rig.main().replica("t")).containsExactlyInAnyOrderElementsOf(before);
        assertThat(count("main", Op.SYNC_BEGIN)).isEqualTo(2);
    }

    private static List<Map<String, Object>> hashedKey(String secret) {
        return List.of(
                Map.of("name", "t", "transform", List.of(Map.of("column", "id", "op", "hash", "secret", secret))));
    }

    @Test
    void aLostPositionIsMendedByANewJournal() throws SQLException {
        rig().set("snapshot", "initial");
        fill(5);
        rig.start().awaitDelivered();
        rig.stop();
        rig.sql("DELETE FROM t WHERE id = 2", insert(6)).server.wrapLog();
        assertThatThrownBy(rig::start).hasMessageContaining("Start with -R");

        rig.start(new StartOptions(true, OptionalLong.empty(), false));

        assertEqualCopy("main", "t");
        assertThat(count("main", Op.GAP)).isOne();
    }

    @Test
    void underBufferedLoggingItEndsOnlyAfterTheChangesThatItHasRead() throws SQLException {
        rig().server.createDatabase("buffered", Logging.BUFFERED, "en_US.utf8");
        rig.use("buffered").sql(TABLE).start();
        fill(3);
        rig.engine.snapshot(Optional.empty(), Optional.empty());
        eventually(() -> assertThat(count("main", Op.READ)).isEqualTo(3));
        assertThat(count("main", Op.INSERT)).isZero();

        rig.set("source.heartbeat_table", "beats").reload();

        assertEqualCopy("main", "t");
    }

    @Test
    void leavesHalfOfTheJournalToTheStream() throws SQLException {
        rig().set("snapshot", Map.of("mode", "initial", "chunk_rows", 10)).set("buffering.disk_max_bytes", 16_384);
        fill(500);
        rig.main().down = true;
        rig.start();
        eventually(() -> assertThat(rig.sink("main").backlogBytes()).isGreaterThanOrEqualTo(8192));

        rig.sql(insert(501));

        eventually(() -> assertThat(rig.worker().transactions()).isOne());
        assertThat(rig.sink("main").backlogBytes()).isLessThan(10_000);
        rig.main().down = false;
        assertEqualCopy("main", "t");
    }
}
