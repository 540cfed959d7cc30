package oni.engine.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import oni.api.engine.StartOptions;
import oni.api.engine.Status;
import oni.engine.testing.MemoryTarget;
import oni.engine.testing.Rig;
import oni.engine.testing.WithRig;
import oni.test.disk.Crashes;
import oni.test.disk.MemoryDisk;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Cuts the power of a whole engine at each step of a story, and has another go on from the same source into a target
 * that stores its position. It starts too many engines for every build.
 */
@Execution(ExecutionMode.SAME_THREAD)
class EnginePowerLossRun extends WithRig {
    private static final int FIRST_LIFE = Integer.MAX_VALUE;
    private static final int TRANSACTIONS = 8;

    private final List<List<MemoryTarget.Entry>> targetStates = new ArrayList<>(List.of(List.of()));

    private interface Story {
        void tell(Life life) throws Exception;
    }

    @Test
    void everyCommitAfterReadyArrivesOnce() throws Exception {
        rig();
        List<String> all = IntStream.rangeClosed(1, TRANSACTIONS)
                .mapToObj(WithRig::inserted)
                .toList();
        crashAtEveryStep("commits", this::commitOverlapping, life -> {
            if (life.disk.promised("ready") > 0) {
                Rig.eventually(() -> assertThat(life.target.changes()).isEqualTo(all));
                assertThat(life.target.entries()).hasSize(TRANSACTIONS).allMatch(MemoryTarget.Entry::hasBegin);
            }
        });
    }

    @Test
    void aSnapshotEndsInAnEqualCopy() throws Exception {
        rig().set("snapshot", Map.of("mode", "initial", "chunk_rows", 2)).sql(insert(1), insert(2), insert(3));
        crashAtEveryStep(
                "a snapshot",
                life -> rig.sql("DELETE FROM t WHERE id = 1", "UPDATE t SET id = 0 WHERE id = 3", insert(4)),
                this::checkCopy);
    }

    @Test
    void aReleaseHoldsAndAnAcquireMendsItsGap() throws Exception {
        rig().set("snapshot", "initial").sql(insert(1), "CREATE TABLE other (id INTEGER PRIMARY KEY)");
        crashAtEveryStep(
                "a release",
                life -> {
                    life.awaitDelivered();
                    rig.sql(insert(2));
                    life.engine.release("t", Rig.LIMIT);
                    life.disk.promise("released", 1);
                    rig.sql("DELETE FROM t WHERE id = 1", insert(3), "INSERT INTO other VALUES (1)");
                },
                life -> {
                    boolean released = life.engine.status().tables().stream().anyMatch(Status.TableStatus::released);
                    if (life.disk.promised("released") > life.disk.promised("acquiring")) {
                        assertThat(released).as("the release holds").isTrue();
                    }
                    if (released) {
                        life.disk.promise("acquiring", 1);
                        life.engine.acquire("t", Rig.LIMIT);
                    }
                    checkCopy(life);
                    assertThat(life.target.replica("other")).isEqualTo(rig.rows("other"));
                });
    }

    @Test
    void aNewJournalIsWholeOrNotBegunAndEndsInAnEqualCopy() throws Exception {
        rig().set("snapshot", "initial").sql(insert(1), insert(2));
        crashAtEveryStep(
                "-R",
                life -> {
                    life.awaitDelivered();
                    life.engine.stop();
                    rig.sql("DELETE FROM t WHERE id = 1", insert(3));
                    life.start(new StartOptions(true, OptionalLong.empty(), false));
                    rig.sql(insert(4));
                },
                this::checkCopy);
    }

    /** The first life goes through both stories, and each recovery through the second. */
    private void crashAtEveryStep(String name, Story first, Story always) throws InterruptedException {
        Crashes.Program program = (disk, work) -> {
            try (Life life = new Life(rig.config, disk, targetStates)) {
                life.start(StartOptions.RESUME);
                if (work == FIRST_LIFE) {
                    first.tell(life);
                }
                always.tell(life);
                assertThat(life.engine.lastError()).isEmpty();
            }
        };
        int recoveries = new Crashes(program, FIRST_LIFE).atEveryStep(new MemoryDisk());
        System.out.println(recoveries + " recoveries of the engine after crashes during " + name);
        assertThat(recoveries).isGreaterThan(100);
    }

    private void checkCopy(Life life) throws SQLException {
        life.awaitDelivered();
        assertThat(life.target.replica("t"))
                .as(() -> life.target.changes().toString())
                .containsExactlyInAnyOrderElementsOf(rig.rows("t"));
    }

    /** Each even transaction is open while the one before it commits and is delivered. */
    private void commitOverlapping(Life life) throws SQLException {
        life.disk.promise("ready", 1);
        for (int id = 2; id <= TRANSACTIONS; id += 2) {
            try (Connection open = rig.begin(insert(id))) {
                int earlier = id - 1;
                rig.sql(insert(earlier));
                Rig.eventually(() -> assertThat(life.target.changes()).hasSize(earlier));
                open.commit();
            }
        }
    }
}
