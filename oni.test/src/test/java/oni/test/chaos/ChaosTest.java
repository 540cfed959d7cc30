package oni.test.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import oni.test.harness.EndToEnd;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A short chaos run. What it leaves is then tampered with, to show that the checker can fail. */
@EnabledOnOs(OS.LINUX)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ChaosTest {
    private final ByteArrayOutputStream report = new ByteArrayOutputStream();
    private Stage stage;
    private boolean passed;

    @BeforeAll
    void run(@TempDir Path directory) throws Exception {
        stage = new Stage(directory, 1);
        List<Fault> faults = new ArrayList<>(List.of(Fault.values()));
        // These take the longest, and other tests have them.
        faults.removeAll(List.of(Fault.TERMINATE, Fault.KILL_WHILE_STARTING, Fault.KILL));
        Collections.shuffle(faults, stage.random);
        passed = Chaos.run(stage, faults, new PrintStream(report, true, UTF_8));
    }

    @AfterAll
    void end() throws Exception {
        stage.close();
    }

    @Test
    @Order(1)
    void nothingIsLostRepeatedReorderedOrSplit() throws IOException {
        String log = Files.readString(stage.directory.resolve("chaos.log"));

        assertThat(passed).as("%s%s", report.toString(UTF_8), log).isTrue();
        assertThat(report.toString(UTF_8)).endsWith("\nlost=0 repeated=0 reordered=0 split=0\n");
    }

    @Test
    @Order(2)
    void theCheckerTellsEachKindOfDifference() throws IOException {
        List<List<JsonNode>> sound = stage.readers.files();
        int at = 1;
        while (!isPlain(sound.get(at)) || !isPlain(sound.get(at + 1))) {
            at++;
        }
        int index = at;
        List<JsonNode> victim = sound.get(index);
        long images = victim.stream()
                .mapToLong(record -> record.has("before") ? 2 : 1)
                .sum();
        List<JsonNode> head = victim.subList(0, victim.size() - 1);
        ObjectNode wrong = victim.get(victim.size() - 1).deepCopy();
        ((ObjectNode) wrong.get("after")).put("amount", "0.01");

        assertThat(check(sound, pieces -> pieces.remove(index))).isEqualTo(new Counts(images, 0, 0, 0));
        assertThat(check(sound, pieces -> pieces.add(victim))).isEqualTo(new Counts(0, images, 0, 0));
        assertThat(check(sound, pieces -> Collections.swap(pieces, index, index + 1)))
                .isEqualTo(new Counts(0, 0, images, 0));
        assertThat(check(sound, pieces -> {
                    pieces.set(index, head);
                    pieces.add(index + 1, victim.subList(head.size(), victim.size()));
                }))
                .isEqualTo(new Counts(0, 0, 0, 1));
        assertThat(check(
                        sound,
                        pieces -> pieces.set(
                                index,
                                Stream.concat(head.stream(), Stream.of(wrong)).toList())))
                .isEqualTo(new Counts(1, 1, 0, 1));
    }

    @Test
    @Order(3)
    void theCheckerCatchesAReplayedTransactionAndACheckpointAheadOfAnOpenOne() throws Exception {
        Path position = stage.directory.resolve("out/.oni-jsonl-w0/.position");
        byte[] earlier = Files.readAllBytes(position);
        Path config = stage.directory.resolve(EndToEnd.CONFIG);
        Files.writeString(config, Files.readString(config).replaceFirst("retain_seconds: \\d+", "retain_seconds: 600"));
        stage.daemon.start();
        stage.workload.commitAroundOpenWork();
        stage.finish();
        stage.readers.takeFiles();

        Files.write(position, earlier);
        appendCheckpoint(stage.servers.source.position());
        stage.daemon.start();
        stage.workload.settle();
        stage.finish();

        List<String> findings = new ArrayList<>();
        Map<String, Counts> counts = stage.check(findings::add);
        assertThat(findings)
                .anyMatch(finding -> finding.startsWith("files: repeated: +posting"))
                .noneMatch(finding -> finding.startsWith("kafka: repeated"));
        assertThat(counts).allSatisfy((sink, own) -> {
            assertThat(own.lost()).as(sink).isPositive();
            assertThat(own.split()).as(sink).isPositive();
        });
    }

    @Test
    @Order(4)
    void theCheckerSeesWhatPostgresAppliedTwiceOrLate() throws Exception {
        Counts before = stage.check(finding -> {}).get("postgres");

        stage.servers.copy.execute(
                "INSERT INTO posting SELECT id, rev, amount FROM posting ORDER BY id LIMIT 1",
                "UPDATE posting SET writer = txid_current() WHERE id = (SELECT min(id) FROM posting)");

        Counts after = stage.check(finding -> {}).get("postgres");
        assertThat(after.repeated()).isEqualTo(before.repeated() + 1);
        assertThat(after.reordered()).isEqualTo(before.reordered() + 1);
    }

    /** Tells whether it has several changes, and none to a table whose copy is compared as well. */
    private static boolean isPlain(List<JsonNode> records) {
        return records.size() > 1
                && records.stream()
                        .allMatch(record -> record.get("table").asText().matches("account|posting"));
    }

    private Counts check(List<List<JsonNode>> sound, Consumer<List<List<JsonNode>>> tampering) {
        List<List<JsonNode>> pieces = new ArrayList<>(sound);
        tampering.accept(pieces);
        return JsonCheck.run(stage.workload.committed(), pieces, finding -> {});
    }

    /** Adds a checkpoint frame to the journal, as docs/journal.md describes it. */
    private void appendCheckpoint(long restartLsn) throws IOException {
        short length = 25;
        ByteBuffer frame = ByteBuffer.allocate(12 + length);
        frame.putInt(0).putInt(length).putShort((short) ~length).put((byte) 3).put((byte) 0);
        frame.putLong(restartLsn);
        CRC32C checksum = new CRC32C();
        checksum.update(frame.array(), 4, frame.capacity() - 4);
        frame.putInt(0, (int) checksum.getValue());
        try (Stream<Path> files = Files.list(stage.daemon.state().resolve("journal/w0"))) {
            Path last = files.filter(file -> file.toString().endsWith(".seg"))
                    .max(Path::compareTo)
                    .orElseThrow();
            Files.write(last, frame.array(), StandardOpenOption.APPEND);
        }
    }
}
