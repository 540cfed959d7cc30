package oni.engine.capture;

import static oni.engine.testing.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import oni.api.engine.Status.CaptureState;
import oni.engine.testing.Rig;
import oni.engine.testing.WithRig;
import oni.simulator.option.Switch;
import org.junit.jupiter.api.Test;

/** Rewinds of the source that no captured change reveals. */
class RewindTest extends WithRig {
    private static final String OTHER = "CREATE TABLE other (id INTEGER PRIMARY KEY)";
    private static final long COMMIT_BYTES = 40;
    private static final int SEVERAL_PAGES = 60;

    @Test
    void withAHeartbeatARewindBeforeTheFirstChangeStopsCapture() throws SQLException {
        rig(Switch.EMPTY_TRANSACTIONS_OMITTED).sql("CREATE TABLE beats (journal_id BIGINT PRIMARY KEY, beat BIGINT)");
        long before = rig.server.position();
        rig.set("source.heartbeat_table", "beats")
                .set("source.heartbeat_seconds", 3600)
                .start();
        eventually(() -> assertThat(rig.rows("beats")).hasSize(1));
        long beaten = rig.server.position();
        eventually(() -> assertThat(beaten - rig.worker().restartLsn()).isLessThan(COMMIT_BYTES));
        rig.stop();

        rig.server.rewindTo(before);
        fill(1, SEVERAL_PAGES);

        assertThatThrownBy(rig::start).hasMessageContaining("rewound");
    }

    @Test
    void aRewindOfTheLastCommitBeforeAReleaseStopsCapture() throws SQLException {
        rig(Switch.EMPTY_TRANSACTIONS_OMITTED)
                .sql(OTHER)
                .set("logging.debug_trace", true)
                .start();
        long before = rig.server.position();
        rig.sql("INSERT INTO other VALUES (1)", "INSERT INTO other VALUES (2)");
        rig.engine.release("other", Rig.LIMIT);
        eventually(() -> assertThat(rig.log)
                .filteredOn(line -> line.startsWith("[SESSION]"))
                .hasSize(2));
        rig.awaitDelivered();
        rig.stop();

        rig.server.rewindTo(before);
        fill(1, 5);

        assertThatThrownBy(rig::start).hasMessageContaining("rewound");
        assertThat(rig.main().changes()).hasSize(2);
    }

    @Test
    void beforeTheFirstChangeALogThatWasFilledAnewStopsCapture() throws SQLException {
        long before = rig(Switch.EMPTY_TRANSACTIONS_OMITTED).server.position();
        rig.sql(insert(1)).server.switchLog();
        rig.sql(insert(2)).start().stop();

        rewindLater(before);
        rig.sql(insert(3)).server.switchLog();
        fill(4, SEVERAL_PAGES);

        assertThatThrownBy(rig::start).hasMessageContainingAll("rewound", "a log was filled anew");
    }

    @Test
    void aRewindToBeforeATableWasAcquiredStopsCapture() throws SQLException {
        rig(Switch.EMPTY_TRANSACTIONS_OMITTED).sql(OTHER).start();
        rig.engine.release("t", Rig.LIMIT);
        rig.sql("INSERT INTO other VALUES (1)").expect("INSERT other [1]");
        long before = rig.server.position();
        fill(1, SEVERAL_PAGES);
        rig.engine.acquire("t", Rig.LIMIT);
        rig.awaitDelivered();
        rig.stop();

        rewindLater(before);
        assertThatThrownBy(rig::start).hasMessageContainingAll("rewound", "its log ends before");
        fill(101, 100 + SEVERAL_PAGES);
        rig.run = rig.newEngine().start();
        assertThat(rig.failure()).hasMessageContainingAll("rewound", "a commit was written anew");
    }

    @Test
    void aRestartThatNothingVouchesForIsReportedOnceAndOneAfterACommitIsNot() throws SQLException {
        rig(Switch.EMPTY_TRANSACTIONS_OMITTED).start();
        restartSource();
        eventually(() -> assertThat(rig.log).anyMatch(line -> line.startsWith("[REWIND]")));
        rig.start().sql(insert(1)).expect(inserted(1));

        restartSource();
        rig.sql(insert(2)).expect(inserted(1), inserted(2));

        assertThat(rig.log).filteredOn(line -> line.startsWith("[REWIND]")).hasSize(1);
    }

    @Test
    void aSnapshotThatRanAheadOfTheStreamStartsOver() throws SQLException {
        rig().set("snapshot", Map.of("chunk_rows", 5, "max_rows_per_second", 10));
        fill(11, 30);
        rig.set("buffering.memory_max_bytes", 0).start().sql(insert(31)).expect(inserted(31));
        rig.main().down = true;
        rig.sql(insert(32));
        eventually(() -> assertThat(rig.worker().state()).isEqualTo(CaptureState.SUSPENDED));
        long before = rig.server.position();
        rig.sql(insert(1));
        rig.engine.snapshot(Optional.of("t"), Optional.empty());
        eventually(
                () -> assertThat(rig.engine.status().snapshots().get(0).rows()).isPositive());
        rig.stop();

        rig.server.rewindTo(before);
        rig.main().down = false;
        rig.set("snapshot", Map.of("chunk_rows", 100)).start().awaitDelivered();

        assertThat(rig.main().changes()).contains("READ t [1, x]").doesNotContain(inserted(1));
        assertThat(rig.main().replica("t")).containsExactlyInAnyOrderElementsOf(rig.rows("t"));
    }

    private void fill(int first, int last) throws SQLException {
        rig.sql(IntStream.rangeClosed(first, last).mapToObj(WithRig::insert).toArray(String[]::new));
    }

    private void restartSource() {
        rig.server.stop();
        rig.server.resume();
    }

    /** Takes as long as the quickest failover, since times within two seconds of each other prove nothing. */
    private void rewindLater(long position) {
        long later = Instant.now().getEpochSecond() + 3;
        eventually(() -> assertThat(Instant.now().getEpochSecond()).isGreaterThanOrEqualTo(later));
        rig.server.rewindTo(position);
    }
}
