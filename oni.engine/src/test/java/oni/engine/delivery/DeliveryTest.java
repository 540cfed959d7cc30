package oni.engine.delivery;

import static oni.engine.testing.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import oni.api.change.ChangeCursor;
import oni.api.engine.Status.CaptureState;
import oni.api.engine.Status.SinkState;
import oni.api.sink.SinkException;
import oni.engine.testing.WithRig;
import oni.simulator.option.GeneratedLog;
import oni.simulator.option.RowShape;
import org.junit.jupiter.api.Test;

class DeliveryTest extends WithRig {
    private void insertAll(int from, int through) throws SQLException {
        rig.sql(IntStream.rangeClosed(from, through).mapToObj(WithRig::insert).toArray(String[]::new));
    }

    private static String[] insertedAll(int through) {
        return IntStream.rangeClosed(1, through).mapToObj(WithRig::inserted).toArray(String[]::new);
    }

    @Test
    void aSinkThatIsDownOrHangsHoldsUpOnlyItself() throws SQLException {
        rig().config = rig.config.target("down", "memory", Map.of()).target("hung", "memory", Map.of());
        CountDownLatch never = new CountDownLatch(1);
        rig.target("down").down = true;
        rig.target("hung").guard = change -> {
            try {
                never.await();
            } catch (InterruptedException e) {
                throw SinkException.passing("interrupted", e);
            }
        };
        rig.start();
        insertAll(1, 3);

        rig.expect(insertedAll(3));
        assertThat(rig.awaitSink("down", SinkState.BUFFERING).backlogEntries()).isEqualTo(3);
        assertThatThrownBy(() -> rig.engine.awaitDelivered(Duration.ofSeconds(3)))
                .hasMessageContaining("timed out");
        rig.target("down").down = false;
        never.countDown();
        rig.awaitDelivered();

        assertThat(rig.target("down").changes()).containsExactly(insertedAll(3));
        assertThat(rig.target("hung").changes()).containsExactly(insertedAll(3));
        eventually(() -> assertThat(rig.log).anyMatch(line -> line.startsWith("[DRAIN] down: complete (3 tx)")));
    }

    @Test
    void haltsAtTheOneRefusedTransactionOfABatchUntilItIsSkipped() throws Exception {
        rig().start().engine.pause("main");
        rig.main().guard = change -> {
            if (change.after().get("id").equals("37")) {
                throw SinkException.permanent("duplicate key", null);
            }
        };
        insertAll(1, 60);
        eventually(() -> assertThat(rig.sink("main").backlogEntries()).isEqualTo(60));
        rig.start().awaitSink("main", SinkState.PAUSED);
        rig.engine.resume("main", false);

        assertThat(rig.awaitSink("main", SinkState.HALTED).problem()).contains(":37, commit", "duplicate key");
        assertThat(rig.main().changes()).containsExactly(insertedAll(36));
        assertThat(rig.engine.status().isReady()).isFalse();

        assertThat(Files.readString(rig.engine.skip("main").get(0))).contains("\"id\":37");
        rig.start().awaitDelivered();

        assertThat(rig.main().changes())
                .hasSize(59)
                .doesNotContain(inserted(37))
                .doesNotHaveDuplicates();
    }

    @Test
    void aBacklogIsFlushedEveryFewMegabytesUnlessTheSinkNamesAnInterval() throws SQLException {
        GeneratedLog backlog = GeneratedLog.of(300).withRows(RowShape.LONG_TEXT).withRowsPerTransaction(10);
        rig().server.createTables(backlog);
        rig.config = rig.config.table("bench1").target("patient", "memory", Map.of());
        rig.target("patient").flushInterval = Duration.ofHours(1);
        rig.start().engine.pause("main");
        rig.engine.pause("patient");
        rig.server.append(backlog);
        eventually(() -> assertThat(rig.sink("main").backlogEntries()).isEqualTo(30));

        rig.engine.resume("main", false);
        rig.engine.resume("patient", false);
        rig.awaitDelivered();

        assertThat(rig.main().flushes).hasValueGreaterThan(1);
        assertThat(rig.target("patient").flushes).hasValue(1);
        assertThat(rig.target("patient").entries()).hasSize(30);
        assertThat(rig.log).noneMatch(line -> line.startsWith("[DRAIN]"));
    }

    @Test
    void aFullJournalPausesCaptureAndDropsNothing() throws SQLException {
        rig().set("buffering.disk_max_bytes", 4096).start().main().down = true;
        insertAll(1, 100);
        eventually(() -> assertThat(rig.worker().state()).isEqualTo(CaptureState.SUSPENDED));
        rig.awaitSink("main", SinkState.SUSPENDED);
        eventually(() -> assertThat(rig.log).anyMatch(line -> line.startsWith("[CRITICAL] The journal is full")));
        long held = rig.sink("main").backlogEntries();
        insertAll(101, 120);
        assertThat(rig.sink("main").backlogEntries()).isEqualTo(held);

        rig.main().down = false;

        rig.expect(insertedAll(120));
        eventually(() -> assertThat(rig.worker().journalBytes()).isLessThan(4096));
    }

    @Test
    void withoutABufferCaptureWaitsForTheSink() throws SQLException {
        rig().set("buffering.memory_max_bytes", 0).start().awaitSink("main", SinkState.OFF);
        rig.main().down = true;

        rig.sql(insert(1));

        eventually(() -> assertThat(rig.worker().state()).isEqualTo(CaptureState.SUSPENDED));
        rig.sql(insert(2)).main().down = false;
        rig.expect(insertedAll(2));
    }

    @Test
    void theBacklogWaitsWhileNoBundleProvidesTheMode() throws SQLException {
        rig().start().sql(insert(1)).expect(inserted(1));

        rig.sinks.remove(rig.factory);

        assertThat(rig.main().openSinks).hasValue(0);
        rig.sql(insert(2)).start().awaitSink("main", SinkState.BUFFERING);
        rig.sinks.add(rig.newFactory());
        rig.expect(insertedAll(2));
    }

    @Test
    void aRestoredTargetCatchesUpWhileItsEntriesAreRetained() throws SQLException {
        rig().set("buffering.retain_seconds", 3600).start();
        insertAll(1, 5);
        rig.expect(insertedAll(5));
        rig.stop();

        rig.main().restore(2);

        rig.start().expect(insertedAll(5));
    }

    @Test
    void aTargetRestoredFromTooFarBackHaltsUntilItIsReadAgain() throws SQLException {
        rig().set("buffering.disk_max_bytes", 4096).start();
        insertAll(1, 60);
        rig.expect(insertedAll(60));
        eventually(() -> assertThat(rig.worker().journalBytes()).isLessThan(3000));
        rig.sql("DELETE FROM t WHERE id = 1").awaitDelivered();
        rig.stop();

        rig.main().restore(2);

        assertThat(rig.start().awaitSink("main", SinkState.HALTED).problem()).contains("already deleted", "snapshot");
        rig.engine.snapshot(Optional.empty(), Optional.of("main"));
        rig.awaitDelivered();
        assertThat(rig.main().replica("t")).containsExactlyInAnyOrderElementsOf(rig.rows("t"));
    }

    @Test
    void aDetachedSinkGivesUpItsBacklogAndResumesAtTheNewestEntry() throws SQLException {
        rig().start().sql(insert(1)).expect(inserted(1));
        rig.main().down = true;
        rig.sql(insert(2));
        eventually(() -> assertThat(rig.sink("main").backlogEntries()).isOne());

        rig.engine.detach("main");

        rig.sql(insert(3)).awaitDelivered();
        rig.main().down = false;
        rig.engine.resume("main", false);
        rig.sql(insert(4)).expect(inserted(1), inserted(4));
    }

    @Test
    void aSinkThatLeavesTheConfigKeepsItsBacklog() throws SQLException {
        rig().start().main().down = true;
        rig.sql(insert(1));
        eventually(() -> assertThat(rig.sink("main").backlogEntries()).isOne());

        rig.set("targets", List.of(Map.of("name", "mian", "mode", "memory"))).start();

        assertThat(rig.awaitSink("main", SinkState.BUFFERING).problem()).contains("no longer in the config");
        rig.main().down = false;
        rig.set("targets", List.of(Map.of("name", "main", "mode", "memory"))).reload();
        rig.expect(inserted(1));
        assertThat(rig.engine.status().sinks()).hasSize(1);
    }

    @Test
    void aFailingHandlerStopsTheEngineAndGetsThatTransactionAgain() throws SQLException {
        rig().set("targets", List.of());
        List<String> handled = new CopyOnWriteArrayList<>();
        rig.newEngine().onTransaction(transaction -> {
            ChangeCursor change = transaction.changes();
            change.next();
            handled.add(change.sql());
            if (handled.size() == 2) {
                throw new IllegalStateException("not now");
            }
        });
        rig.run = rig.engine.start();
        rig.run.ready().join();
        insertAll(1, 3);
        assertThat(rig.failure()).hasMessageContaining("not now");

        rig.engine.start();
        rig.awaitDelivered();

        assertThat(handled).extracting(sql -> sql.replaceAll("\\D", "")).containsExactly("1", "2", "2", "3");
        assertThat(rig.engine.lastError()).isEmpty();
    }
}
