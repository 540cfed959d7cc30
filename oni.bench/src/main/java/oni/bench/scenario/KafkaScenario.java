package oni.bench.scenario;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import oni.bench.harness.Child;
import oni.bench.harness.Daemon;
import oni.bench.harness.Report;
import oni.bench.harness.Sample;
import oni.bench.harness.Scenario;
import oni.bench.harness.Setup;
import oni.bench.harness.Side;
import oni.bench.harness.Tally;
import oni.bench.harness.Trial;
import oni.bench.peer.BareProducer;
import oni.simulator.option.GeneratedLog;
import oni.test.broker.Broker;
import oni.test.broker.Message;

/**
 * Driver, journal and exactly-once delivery under default settings, against a bare producer that sends the daemon's own
 * messages ready-made. Each trial has a fresh broker on this machine.
 */
public final class KafkaScenario implements Scenario {
    static final String TOPIC = "bench";

    private static final int PARTITIONS = 4;
    private static final int READY_MADE = 10_000;

    private final String format;
    private final long changeCount;
    private final List<Integer> transactionSizes;

    public KafkaScenario(String format, long changeCount, List<Integer> transactionSizes) {
        this.format = format;
        this.changeCount = changeCount;
        this.transactionSizes = transactionSizes;
    }

    @Override
    public void run(Setup setup, Report report) throws Exception {
        for (int rows : transactionSizes) {
            GeneratedLog log = GeneratedLog.of(setup.scaled(changeCount)).withRowsPerTransaction(rows);
            List<String> readyMade = new ArrayList<>();
            report.compare(
                    setup,
                    rows + "-row transactions",
                    new Side("Oni Ripper, source to Kafka", trial -> daemon(trial, log, readyMade)),
                    new Side("A bare producer", trial -> bareProducer(trial, log, readyMade)));
        }
    }

    static Broker broker() throws Exception {
        Broker broker = Broker.start(Broker.TRANSACTIONAL, Trial.ROOMY_JVM);
        broker.createTopic(TOPIC, PARTITIONS, Map.of());
        return broker;
    }

    static String target(Broker broker, String format) {
        return "target: {mode: kafka, kafka: {brokers: '" + broker.address() + "', topic: " + TOPIC + ", format: "
                + format + ", tombstones: false}}";
    }

    private Sample daemon(Trial trial, GeneratedLog log, List<String> readyMade) throws Exception {
        try (Broker broker = broker()) {
            Daemon daemon = trial.daemon(log, target(broker, format));
            Sample sample = trial.stream(log, daemon.process(), daemon::awaitDelivered);
            daemon.stop();
            readyMade.clear();
            AtomicLong transactions = new AtomicLong();
            AtomicLong changes = new AtomicLong();
            AtomicLong keySum = new AtomicLong();
            Message.readEach(broker, TOPIC, message -> {
                String key = String.valueOf(message.key());
                transactions.addAndGet(message.position().endsWith(":0:0") ? 1 : 0);
                keySum.addAndGet(
                        Long.parseLong(key, key.lastIndexOf(':') + 1, key.indexOf('}', key.lastIndexOf(':')), 10));
                // From all over the topic, so that they spread over the partitions as the whole does.
                if (changes.getAndIncrement() % Math.max(1, trial.logged().changes() / READY_MADE) == 0) {
                    readyMade.add(message.position() + "\t" + key + "\t" + message.value());
                }
            });
            trial.logged().check(new Tally(transactions.get(), changes.get(), keySum.get()));
            return sample;
        }
    }

    private static Sample bareProducer(Trial trial, GeneratedLog log, List<String> readyMade) throws Exception {
        try (Broker broker = broker()) {
            Collections.shuffle(readyMade, new Random(1));
            Path messages = Files.write(trial.dir().resolve("messages"), readyMade);
            Child peer = trial.java(Trial.ROOMY_JVM, BareProducer.class, broker.address(), TOPIC, messages);
            peer.answer();
            AtomicLong sent = new AtomicLong();
            Sample sample =
                    trial.stream(log, peer, logged -> peer.ask(logged.changes() - sent.getAndSet(logged.changes())));
            if (broker.endOffsets(TOPIC, PARTITIONS) != sent.get()) {
                throw new IOException("The bare producer did not deliver all its " + sent + " messages");
            }
            return sample;
        }
    }
}
