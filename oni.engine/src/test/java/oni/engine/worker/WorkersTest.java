package oni.engine.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import oni.api.change.Position;
import oni.api.engine.StartOptions;
import oni.api.engine.Status;
import oni.engine.testing.Rig;
import oni.engine.testing.WithRig;
import org.junit.jupiter.api.Test;

class WorkersTest extends WithRig {
    private Rig split(String... tables) throws SQLException {
        return rig().sql("CREATE TABLE u (id INTEGER PRIMARY KEY)")
                .set("source.tables", List.of(tables))
                .set("threading", Map.of("split_transactions", true, "sessions_per_thread", 1));
    }

    @Test
    void aPausedSinkGetsNothingFromAWorkerThatIsAddedLater() throws SQLException {
        split("t").start().engine.pause("main");
        rig.set("source.tables", List.of("t", "u")).reload();
        rig.sql("INSERT INTO u VALUES (1)");

        Rig.eventually(() -> assertThat(rig.engine.status().sinks().get(1))
                .matches(sink -> sink.state() == Status.SinkState.PAUSED && sink.backlogEntries() > 0));
        assertThat(rig.main().changes()).isEmpty();
        rig.engine.resume("main", false);
        rig.expect("INSERT u [1]");
    }

    @Test
    void adoptingAtAFirstStartCoversEveryWorker() throws SQLException {
        split("t", "u").main().positions.putAll(Map.of(0, new Position(7, 1, 1), 1, new Position(8, 1, 1)));

        rig.start(new StartOptions(false, OptionalLong.empty(), true));
        rig.sql(insert(1), "INSERT INTO u VALUES (1)").awaitDelivered();

        assertThat(rig.main().changes()).containsExactlyInAnyOrder(inserted(1), "INSERT u [1]");
    }

    @Test
    void aTableThatIsAcquiredSeveralTimesAtOnceGetsOneWorker() throws SQLException {
        split().start().sql("CREATE TABLE v (id INTEGER PRIMARY KEY)");

        Runnable acquire = () -> rig.engine.acquire("v", false, Rig.LIMIT);
        Stream.generate(() -> CompletableFuture.runAsync(acquire, task -> new Thread(task).start()))
                .limit(4)
                .toList()
                .forEach(CompletableFuture::join);
        rig.sql("INSERT INTO v VALUES (1)").awaitDelivered();

        assertThat(rig.main().changes()).containsOnlyOnce("INSERT v [1]");
    }

    @Test
    void aWorkerWithoutTablesIsNotDroppedWhileItHasABacklog() throws SQLException {
        split("t", "u").start().engine.pause("main");
        rig.sql("INSERT INTO u VALUES (1)");
        Rig.eventually(() ->
                assertThat(rig.engine.status().sinks().get(1).backlogEntries()).isPositive());
        rig.set("source.tables", List.of("t")).reload();
        Rig.eventually(() -> assertThat(rig.engine.status().tables()).hasSize(1));

        assertThatThrownBy(rig.set("threading.split_transactions", false)::start)
                .hasMessageContainingAll("main", "split_transactions: true");
        rig.set("threading.split_transactions", true).start().engine.resume("main", false);
        rig.awaitDelivered();
        rig.set("threading.split_transactions", false).start();
        assertThat(rig.main().changes()).containsExactly("INSERT u [1]");
    }
}
