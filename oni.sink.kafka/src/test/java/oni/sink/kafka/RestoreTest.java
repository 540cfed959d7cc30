package oni.sink.kafka;

import static oni.sink.kafka.Scene.entry;
import static oni.sink.kafka.Scene.fault;
import static oni.sink.kafka.Scene.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import oni.api.sink.Held;
import oni.api.sink.Sink;
import oni.api.sink.SinkException;
import oni.sink.contract.Sinks;
import oni.test.broker.Broker;
import oni.test.broker.SharedBroker;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** After a passing fault the engine opens the sink again, and compares what it holds with the journal. */
class RestoreTest {
    @Test
    void aClusterRestoredUnderAnOpenSinkTakesNothingUntilItsPositionIsReadAgain(@TempDir Path backup) throws Exception {
        try (Broker broker = Broker.start(Broker.TRANSACTIONAL)) {
            Scene known = new Scene(broker).withTopic();
            Scene unknown = new Scene(broker).withTopic();
            try (Sink behind = known.open()) {
                Sinks.deliver(behind, entry(1));
                copy(broker.data(), backup.resolve("data"));
                Sinks.deliver(behind, entry(2));
                try (Sink forgotten = unknown.open()) {
                    Sinks.deliver(forgotten, entry(1));
                    broker.kill();
                    Utils.delete(broker.data().toFile());
                    copy(backup.resolve("data"), broker.data());
                    broker.restart();
                    assertPasses(behind);
                    assertPasses(forgotten);
                }
            }
            assertHolds(known, new Held.UpTo(entry(1).position()), 1L);
            assertHolds(unknown, new Held.Nothing());
        }
    }

    @Test
    @ExtendWith(SharedBroker.class)
    void soDoTopicsThatAreCreatedAnew(Broker broker) throws Exception {
        Scene scene = new Scene(broker).withTopic();
        String positions = scene.topic + "-positions";
        try (Sink sink = scene.with("position_topic", positions).open();
                Admin admin = broker.admin()) {
            Sinks.deliver(sink, entry(1));
            admin.deleteTopics(List.of(scene.topic, positions)).all().get();
            patiently().until(() -> !admin.listTopics().names().get().contains(positions));
            scene.withTopic();
            broker.createTopic(positions, 1, Map.of("cleanup.policy", "compact"));
            assertPasses(sink);
        }
        assertHolds(scene, new Held.Nothing());
    }

    private static void assertPasses(Sink sink) {
        assertThat(fault(() -> Sinks.deliver(sink, entry(3)))).matches(SinkException::isPassing);
    }

    private static void assertHolds(Scene scene, Held held, Long... ids) throws SinkException {
        try (Sink sink = scene.open()) {
            assertThat(sink.held()).isEqualTo(held);
        }
        assertThat(scene.customerIds()).containsExactly(ids);
    }

    /** Leaves out the indexes, which are large and which a broker rebuilds, and checkpoints that come and go. */
    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> walk = Files.walk(from)) {
            for (Path path : walk.toList()) {
                if (!path.toString().endsWith("index") && !path.toString().endsWith(".tmp")) {
                    Files.copy(path, to.resolve(from.relativize(path)));
                }
            }
        }
    }
}
