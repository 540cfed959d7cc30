package oni.engine.command;

import static oni.engine.testing.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import oni.api.config.Config;
import oni.api.engine.StartOptions;
import oni.api.engine.Status;
import oni.api.sink.Finding;
import oni.api.sink.Finding.Level;
import oni.engine.testing.MemoryTarget;
import oni.engine.testing.Rig;
import oni.engine.testing.WithRig;
import oni.simulator.Simulator;
import org.junit.jupiter.api.Test;

class CommandsTest extends WithRig {
    private static final String ALTER = "ALTER TABLE t ADD extra INTEGER";

    private void switchLogging(int on) throws SQLException {
        try (Connection cdc = rig.server.connect("syscdcv1")) {
            Rig.execute(cdc, "EXECUTE FUNCTION informix.cdc_set_fullrowlogging('stores_demo:informix.t', " + on + ")");
        }
    }

    @Test
    void aReleaseNamesTheOpenTransactionThatBlocksIt() throws SQLException {
        try (Connection open = rig().start().begin(insert(1))) {
            rig.sql(insert(2));
            assertThatThrownBy(() -> rig.engine.release("t", Duration.ofSeconds(4)))
                    .hasMessageContaining("is still open");
            open.commit();
        }

        rig.engine.release("informix.T", Rig.LIMIT);

        rig.sql(ALTER).expect(inserted(2), inserted(1));
    }

    @Test
    void aReleaseWithTheEngineStoppedFirstCapturesWhatWasWritten() throws SQLException {
        rig().start().stop();
        rig.sql(insert(1));

        rig.newEngine().release("t", Rig.LIMIT);

        rig.sql(ALTER, "INSERT INTO t VALUES (2, 'lost', 2)").start();
        assertThat(rig.engine.status().tables()).allMatch(Status.TableStatus::released);
        rig.engine.acquire("t", false, Rig.LIMIT);
        rig.sql("INSERT INTO t VALUES (3, 'x', 3)").expect(inserted(1), "GAP t", "SCHEMA t", "INSERT t [3, x, 3]");
    }

    @Test
    void aTableAlteredBehindOurBackStopsCaptureAndTheRemedyWorks() throws SQLException {
        rig().start().sql(insert(1)).expect(inserted(1));
        rig.stop();
        switchLogging(0);
        rig.sql(insert(2), ALTER);

        assertThatThrownBy(rig::start).hasMessageContaining("oni_ripper release informix.t");

        rig.newEngine().release("t", Rig.LIMIT);
        rig.start().engine.acquire("t", Rig.LIMIT);
        rig.awaitDelivered();
        assertThat(rig.main().replica("t")).containsExactlyInAnyOrderElementsOf(rig.rows("t"));
    }

    @Test
    void controlFilesAreDeletedWhenDoneOrLeaveTheReason() throws Exception {
        Path control = temp.resolve("control");
        rig().set("source.control_dir", control).start();

        Files.createFile(control.resolve("release_t"));
        Files.createFile(control.resolve("release_nothing"));

        eventually(() -> assertThat(control).isDirectoryNotContaining("regex:.*release_(t|nothing)"));
        assertThat(control.resolve("release_nothing.failed")).content().contains("No table nothing");
        rig.sql(ALTER);
        Files.createFile(control.resolve("acquire_t"));
        eventually(() -> assertThat(rig.main().changes()).contains("SCHEMA t"));
    }

    @Test
    void aReloadAddsAndRemovesTablesAndTargetsAndABadOneChangesNothing() throws SQLException {
        rig().sql("CREATE TABLE u (id INTEGER PRIMARY KEY)")
                .set("source.tables", List.of("t"))
                .start();
        rig.sql(insert(1), "INSERT INTO u VALUES (1)").expect(inserted(1));
        Config more = rig.config.target("second", "memory", Map.of());
        assertThatThrownBy(() -> rig.engine.reload(more.table("missing"))).hasMessageContaining("matches no table");
        assertThatThrownBy(() -> rig.engine.reload(more.target("third", "memroy", Map.of())))
                .hasMessageContaining("no sink provides");
        assertThatThrownBy(() -> rig.engine.reload(more.with("source.port", 1))).hasMessageContaining("cannot change");
        assertThat(rig.engine.status().sinks()).hasSize(1);

        rig.engine.reload(more.with("source.tables", List.of("u")));

        rig.sql(insert(2), ALTER, "INSERT INTO u VALUES (2)").awaitDelivered();
        assertThat(rig.main().changes()).containsExactly(inserted(1), "INSERT u [2]");
        assertThat(rig.target("second").changes()).containsExactly("INSERT u [2]");
    }

    @Test
    void aTransactionThatIsOpenAsATableJoinsIsFlaggedWhicheverTableItWritesNext() throws SQLException {
        rig().sql("CREATE TABLE u (id INTEGER PRIMARY KEY)")
                .set("source.tables", List.of("t"))
                .start();
        try (Connection open = rig.begin("INSERT INTO u VALUES (1)")) {
            rig.set("source.tables", List.of("t", "u")).reload();
            Rig.execute(open, insert(1));
            open.commit();
        }

        rig.expect(inserted(1));
        assertThat(rig.main().entries().get(0).hasBegin()).isFalse();
    }

    @Test
    void aSinkThatIsRenamedWhileItIsBehindFirstGetsItsBacklog() throws Exception {
        Semaphore gate = new Semaphore(0);
        rig().start().main().guard = change -> gate.acquireUninterruptibly();
        rig.sql(insert(1), insert(2), insert(3));
        eventually(() -> assertThat(rig.sink("main").backlogEntries()).isEqualTo(3));

        CompletableFuture<Void> reload = CompletableFuture.runAsync(
                rig.set("targets", List.of(Map.of("name", "renamed", "mode", "memory")))::reload);
        eventually(() -> assertThat(rig.engine.status().sinks()).hasSize(2));
        gate.release(3);
        reload.join();

        rig.sql(insert(4)).awaitDelivered();
        assertThat(rig.main().changes()).containsExactly(inserted(1), inserted(2), inserted(3));
        assertThat(rig.target("renamed").changes()).containsExactly(inserted(4));
    }

    @Test
    void aNewTableIsReportedAndIsCapturedAtOnceOnlyOnRequest() throws SQLException {
        rig().start().sql("CREATE TABLE u (id INTEGER PRIMARY KEY)");
        eventually(() -> assertThat(rig.log).anyMatch(line -> line.contains("The new table informix.u")));
        rig.sql("ALTER TABLE u ADD b INTEGER");

        rig.set("source.capture_new_tables", true).set("snapshot", "initial").reload();

        rig.sql("CREATE TABLE v (id INTEGER PRIMARY KEY)", "INSERT INTO v VALUES (1)");
        eventually(() -> assertThat(rig.main().replica("v")).containsExactly(Map.of("id", "1")));
    }

    @Test
    void everyTableGetsAWorkerAndKeepsIt() throws SQLException {
        rig().set("threading", Map.of("split_transactions", true, "max_threads", 2, "sessions_per_thread", 1));
        rig.sql("CREATE TABLE u (id INTEGER)", "CREATE TABLE v (id INTEGER)").start();
        List<Status.TableStatus> first = rig.engine.status().tables();
        try (Connection all = rig.begin(insert(1), "INSERT INTO u VALUES (1)", "INSERT INTO v VALUES (1)")) {
            all.commit();
        }

        rig.sql("CREATE TABLE a (id INTEGER)").start().awaitDelivered();

        assertThat(rig.engine.status().tables()).hasSize(4).containsAll(first);
        assertThat(rig.main().entries()).extracting(MemoryTarget.Entry::worker).containsExactlyInAnyOrder(0, 1);
        assertThat(rig.main().changes()).containsExactlyInAnyOrder(inserted(1), "INSERT u [1]", "INSERT v [1]");
        assertThatThrownBy(rig.set("threading", Map.of())::start).hasMessageContaining("split_transactions");
        rig.start(new StartOptions(true, OptionalLong.empty(), true));
        assertThat(rig.engine.status().tables()).hasSize(4).allMatch(table -> table.workerId() == 0);
    }

    @Test
    void teardownSwitchesOffOnlyTheLoggingThatWeSwitchedOn() throws SQLException {
        rig().sql("CREATE TABLE u (id INTEGER)");
        switchLogging(1);
        rig.start();
        assertThatThrownBy(rig.engine::teardown).hasMessageContaining("Stop it");

        assertThat(rig.newEngine().teardown()).containsExactly("informix.u");

        rig.sql("DROP TABLE u");
        assertThatThrownBy(() -> rig.sql(ALTER)).isInstanceOf(SQLException.class);
    }

    @Test
    void thePreflightReportsEachTableAndChangesNothing() throws SQLException {
        rig().sql(
                        "CREATE TABLE keyless (id INTEGER)",
                        "CREATE RAW TABLE fast (id INTEGER)",
                        "CREATE TABLE doc (body TEXT)",
                        "CREATE TABLE indexed (id INTEGER NOT NULL UNIQUE)");

        List<Finding> findings = rig.newEngine().preflight();

        assertThat(findings)
                .extracting(Finding::subject, Finding::level)
                .contains(
                        tuple("rights", Level.OK),
                        tuple("logging mode", Level.OK),
                        tuple("log headroom", Level.OK),
                        tuple("table informix.t", Level.OK),
                        tuple("table informix.indexed", Level.OK),
                        tuple("table informix.keyless", Level.WARNING),
                        tuple("table informix.fast", Level.ERROR),
                        tuple("table informix.doc", Level.ERROR),
                        tuple("full row logging", Level.WARNING),
                        tuple("target main", Level.OK));
        assertThat(temp.resolve("state")).doesNotExist();
        rig.sql(ALTER);
    }

    @Test
    void twoEnginesShareAJvmButNotAJournal() throws SQLException {
        rig().set("state_file", temp.resolve("position")).start();
        try (Rig second = new Rig(temp.resolve("second"), Simulator.start());
                Rig intruder = new Rig(temp.resolve("state"), Simulator.start())) {
            second.sql(TABLE).start().sql(insert(2)).expect(inserted(2));
            assertThatThrownBy(intruder::start).hasMessageContaining("in use by another");
        }

        rig.sql(insert(1)).expect(inserted(1));
        rig.stop();
        assertThat(temp.resolve("position"))
                .content()
                .contains(
                        "last_committed_lsn=0x" + Long.toHexString(rig.worker().lastCommitLsn()));
    }
}
