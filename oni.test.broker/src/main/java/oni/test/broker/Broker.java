package oni.test.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** A Kafka broker in a child JVM, which listens on loopback only. It is a whole cluster, unless another joins it. */
public final class Broker implements AutoCloseable {
    /** The user of the secure listener, under SASL PLAIN and SCRAM-SHA-256. */
    public static final String USER = "oni";

    /** That user's password under SCRAM. */
    public static final String SCRAM_PASSWORD = "scram-secret";

    /** That user's password under PLAIN, which is hard to quote. */
    public static final String PLAIN_PASSWORD = "a \"plain\"; se\\cret";

    /** What a lone broker needs for transactions. It creates no topics by itself. */
    public static final Map<String, String> TRANSACTIONAL = Map.of(
            "transaction.state.log.replication.factor", "1",
            "transaction.state.log.min.isr", "1",
            "transaction.state.log.num.partitions", "1",
            "transaction.abort.timed.out.transaction.cleanup.interval.ms", "200",
            "auto.create.topics.enable", "false");

    private static final String HOST = "127.0.0.1";
    private static final List<String> SMALL_JVM = List.of("-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    private final Path directory;
    private final String classPath;
    private final List<String> jvmOptions;
    private final String address;
    private final String secureAddress;
    private final String controller;
    private @Nullable Process process;

    private Broker(Map<String, String> settings, String classPath, List<String> jvmOptions, @Nullable Broker joined)
            throws IOException {
        directory = Files.createTempDirectory("oni-broker");
        this.classPath = classPath;
        this.jvmOptions = jvmOptions;
        try (ServerSocket first = freePort();
                ServerSocket second = freePort();
                ServerSocket third = freePort()) {
            address = HOST + ":" + first.getLocalPort();
            secureAddress = HOST + ":" + second.getLocalPort();
            controller = joined == null ? HOST + ":" + third.getLocalPort() : joined.controller;
        }
        Properties properties = new Properties();
        String listeners = "PLAINTEXT://" + address + ",SECURE://" + secureAddress;
        properties.setProperty("process.roles", joined == null ? "broker,controller" : "broker");
        properties.setProperty("node.id", joined == null ? "1" : "2");
        properties.setProperty("controller.quorum.voters", "1@" + controller);
        properties.setProperty("controller.listener.names", "CONTROLLER");
        properties.setProperty("listeners", joined == null ? listeners + ",CONTROLLER://" + controller : listeners);
        properties.setProperty("advertised.listeners", listeners);
        properties.setProperty(
                "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,SECURE:SASL_SSL,CONTROLLER:PLAINTEXT");
        properties.setProperty("log.dirs", data().toString());
        properties.setProperty("log.cleaner.dedupe.buffer.size", Integer.toString(4 << 20));
        // A killed broker can come back only when its session has ended.
        properties.setProperty("broker.session.timeout.ms", "4000");
        properties.setProperty("broker.heartbeat.interval.ms", "250");
        SecureListener.configure(directory, properties);
        properties.putAll(settings);
        try (Writer out = Files.newBufferedWriter(directory.resolve("server.properties"))) {
            properties.store(out, null);
        }
    }

    /** Starts a broker for tests, with Kafka's defaults but for these settings. */
    public static Broker start(Map<String, String> settings) throws IOException {
        return start(settings, SMALL_JVM);
    }

    /** Starts a broker in a JVM with these options. */
    public static Broker start(Map<String, String> settings, List<String> jvmOptions) throws IOException {
        return started(new Broker(settings, System.getProperty("java.class.path"), jvmOptions, null));
    }

    /** Starts an older release, which unlike the class path's loses no transaction markers when it is killed. */
    public static Broker startSound(Map<String, String> settings) throws IOException {
        try (InputStream jars = Objects.requireNonNull(Broker.class.getResourceAsStream("sound.classpath"))) {
            // The rest of the class path is for BrokerMain. Kafka's classes are found in the older jars first.
            String classPath =
                    new String(jars.readAllBytes(), UTF_8) + File.pathSeparator + System.getProperty("java.class.path");
            return started(new Broker(settings, classPath, SMALL_JVM, null));
        }
    }

    /** Starts node 2 of this broker's cluster. This one is node 1, and stays the only controller. */
    public Broker startSecond(Map<String, String> settings) throws IOException {
        return started(new Broker(settings, classPath, jvmOptions, this));
    }

    private static Broker started(Broker broker) throws IOException {
        try {
            broker.restart();
            return broker;
        } catch (IOException | RuntimeException e) {
            broker.close();
            throw e;
        }
    }

    /** Returns the address of the plain listener. */
    public String address() {
        return address;
    }

    /** Returns the address of the listener that wants TLS and a login. */
    public String secureAddress() {
        return secureAddress;
    }

    /** Returns the PEM file of the secure listener's certificate. */
    public Path certificate() {
        return SecureListener.certificate(directory);
    }

    /** Returns the folder of all that it stores. */
    public Path data() {
        return directory.resolve("data");
    }

    /** Returns a new client, which the caller closes. */
    public Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", address, "retry.backoff.ms", 20));
    }

    /** Creates a topic, and waits until it takes messages. */
    public void createTopic(String name, int partitions, Map<String, String> settings)
            throws ExecutionException, InterruptedException {
        try (Admin admin = admin()) {
            admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(settings)))
                    .all()
                    .get();
        }
        endOffsets(name, partitions);
    }

    /** Returns the sum of a topic's end offsets, which counts transaction markers and aborted messages too. */
    public long endOffsets(String topic, int partitions) throws ExecutionException, InterruptedException {
        Map<TopicPartition, OffsetSpec> ends = IntStream.range(0, partitions)
                .boxed()
                .collect(Collectors.toMap(
                        partition -> new TopicPartition(topic, partition), any -> OffsetSpec.latest()));
        try (Admin admin = admin()) {
            return admin.listOffsets(ends).all().get().values().stream()
                    .mapToLong(end -> end.offset())
                    .sum();
        }
    }

    /** Ends the broker as {@code kill -9} does. */
    public void kill() {
        if (process != null) {
            process.destroyForcibly().onExit().orTimeout(1, TimeUnit.MINUTES).join();
            process = null;
        }
    }

    /** Kills the broker if it runs, starts it on the same ports and data, and waits until it serves. */
    public void restart() throws IOException {
        kill();
        List<String> command = new ArrayList<>(List.of(javaTool("java")));
        command.addAll(jvmOptions);
        command.addAll(List.of(
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-Dorg.slf4j.simpleLogger.log.kafka.server.KafkaRaftServer=info",
                "-Djava.io.tmpdir=" + directory,
                "-cp",
                classPath,
                BrokerMain.class.getName(),
                directory.resolve("server.properties").toString(),
                "SCRAM-SHA-256=[name=" + USER + ",password=" + SCRAM_PASSWORD + "]"));
        File log = directory.resolve("broker.log").toFile();
        Process started = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log)
                .start();
        process = started;
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
        try {
            while (!Files.readString(log.toPath()).contains("Kafka Server started")) {
                if (started.waitFor(50, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
                    throw new IOException("The broker did not start:\n" + Files.readString(log.toPath()));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        kill();
        Utils.delete(directory.toFile());
    }

    static String javaTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    }
}
