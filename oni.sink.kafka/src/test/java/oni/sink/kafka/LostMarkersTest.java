package oni.sink.kafka;

import static oni.sink.kafka.Scene.entry;
import static oni.sink.kafka.Scene.fault;
import static oni.sink.kafka.Scene.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import oni.api.sink.Held;
import oni.api.sink.Sink;
import oni.api.sink.SinkException;
import oni.sink.contract.Sinks;
import oni.test.broker.Broker;
import org.apache.kafka.clients.admin.AbortTransactionSpec;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** Needs a release of Kafka that has KAFKA-20734: a partition without a leader gets no transaction marker. */
class LostMarkersTest {
    @Test
    void aLostCommitOrAbortHaltsUntilAnOperatorAbortsAndNothingIsLost() throws Exception {
        try (Broker coordinator = Broker.start(Broker.TRANSACTIONAL);
                Admin admin = coordinator.admin()) {
            Scene committed = scene(coordinator);
            Scene aborted = scene(coordinator);
            // The transaction log and the position topic come to be while there is only the first broker.
            committed.open().close();
            try (Broker leader = coordinator.startSecond(Broker.TRANSACTIONAL)) {
                try (Sink committing = inMidTransaction(committed, admin)) {
                    Sink aborting = inMidTransaction(aborted, admin);
                    leader.kill();
                    patiently()
                            .until(() -> admin.describeCluster().nodes().get().size() == 1);
                    CompletableFuture<SinkException> flush =
                            CompletableFuture.supplyAsync(() -> fault(committing::flush));
                    admin.fenceProducers(List.of(id(aborted))).all().get();
                    aborting.close();
                    patiently()
                            .until(() -> admin.describeTransactions(List.of(id(committed)))
                                            .description(id(committed))
                                            .get()
                                            .state()
                                    == TransactionState.COMPLETE_COMMIT);
                    leader.restart();
                    assertNamesTheRemedy(committed, flush.get(2, TimeUnit.MINUTES));
                }
                haltsAndIsMended(committed, admin);
                haltsAndIsMended(aborted, admin);
            }
        }
    }

    private static Scene scene(Broker broker) {
        Scene scene = new Scene(broker);
        return scene.with("identity", scene.topic).with("flush_timeout_ms", 120_000);
    }

    private static String id(Scene scene) {
        return scene.topic + ":w0";
    }

    private static void assertNamesTheRemedy(Scene scene, SinkException fault) {
        assertThat(fault)
                .hasMessageContainingAll("--topic " + scene.topic + " --partition 0 --start-offset 2", "--adopt")
                .matches(SinkException::isUnusable);
    }

    private static Sink inMidTransaction(Scene scene, Admin admin) throws Exception {
        admin.createTopics(List.of(new NewTopic(scene.topic, Map.of(0, List.of(2)))))
                .all()
                .get();
        scene.broker.endOffsets(scene.topic, 1);
        Sink sink = scene.open();
        Sinks.deliver(sink, entry(1));
        sink.write(entry(2));
        // The first message, its marker and the second.
        patiently().until(() -> scene.broker.endOffsets(scene.topic, 1) == 3);
        return sink;
    }

    private static void haltsAndIsMended(Scene scene, Admin admin) throws Exception {
        assertNamesTheRemedy(scene, fault(scene::open));
        TopicPartition partition = new TopicPartition(scene.topic, 0);
        ProducerState hanging = admin.describeProducers(List.of(partition))
                .partitionResult(partition)
                .get()
                .activeProducers()
                .get(0);
        admin.abortTransaction(new AbortTransactionSpec(
                        partition,
                        hanging.producerId(),
                        (short) hanging.producerEpoch(),
                        hanging.coordinatorEpoch().orElse(0)))
                .all()
                .get();
        try (Sink sink = scene.open()) {
            assertThat(sink.held()).isEqualTo(new Held.Nothing());
            Sinks.deliver(sink, entry(2), entry(3));
        }
        assertThat(scene.customerIds()).containsExactly(1L, 2L, 3L);
    }
}
