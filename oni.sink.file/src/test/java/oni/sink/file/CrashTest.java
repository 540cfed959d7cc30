package oni.sink.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import oni.api.sink.Held;
import oni.api.sink.Sink;
import oni.api.sink.SinkException;
import oni.disk.Directories;
import oni.format.json.JsonWriter;
import oni.sink.contract.MemoryEntry;
import oni.sink.contract.Samples;
import oni.sink.contract.Sinks;
import oni.test.disk.Crashes;
import oni.test.disk.MemoryDisk;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Writes files on a disk that fills up or loses power, while a consumer moves away what it has read. */
class CrashTest {
    private static final int FLUSHES = 3;

    private enum Filling {
        A_FILE_EACH(Rolling.EACH_TRANSACTION),
        ROLLING(new Rolling(1000, Duration.ofHours(1)));

        private final Rolling rolling;

        Filling(Rolling rolling) {
            this.rolling = rolling;
        }

        Crashes crashes() {
            return new Crashes((disk, work) -> live(disk, rolling, work), FLUSHES);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCrashAtAnyStepLeavesEachTransactionInExactlyOneFile(Filling filling) throws Exception {
        int recoveries = filling.crashes().atEveryStep(new MemoryDisk());
        System.out.println(recoveries + " recoveries of " + filling + " after crashes");
        assertThat(recoveries).isGreaterThan(200);
    }

    @ParameterizedTest
    @EnumSource
    void soDoesAFullDiskOrAFailedSync(Filling filling) throws Exception {
        int recoveries = filling.crashes().afterAFaultAtEveryStep();
        System.out.println(recoveries + " recoveries of " + filling + " after faults");
        assertThat(recoveries).isGreaterThan(200);
    }

    @ParameterizedTest
    @CsvSource({"1, .*\\.part", "2, .*position\\.new", "2, .*-w0", "3, .*-w0"})
    void theCheckNoticesOneMissingSync(int nth, String path) {
        assertThatThrownBy(() -> Filling.ROLLING.crashes().atEveryStep(new MemoryDisk().ignoringSync(nth, path)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("After losing");
    }

    private static void live(MemoryDisk disk, Rolling rolling, int flushes) throws IOException, SinkException {
        Path out = disk.path("/data/out");
        Path taken = disk.path("/taken");
        List<Long> visible = ids(out, taken);
        try (Sink sink = new FileTarget(out, "json", JsonWriter::new, rolling).open(Sinks.context(0))) {
            long held = sink.held() instanceof Held.UpTo upTo ? upTo.position().sequence() : 0;
            assertThat(held).isGreaterThanOrEqualTo(disk.promised("held"));
            assertThat(ids(out, taken))
                    .isEqualTo(LongStream.rangeClosed(1, held).boxed().toList())
                    .containsAll(visible);
            disk.promise("held", held);
            for (int flush = 0; flush < flushes; flush++) {
                Sinks.deliver(sink, entry(++held), entry(++held));
                disk.promise("held", held);
                if (flush == 1) {
                    take(out, taken);
                }
            }
        } catch (SinkException e) {
            assertThat(e.isPassing()).as(e.getMessage()).isTrue();
            throw e;
        }
    }

    private static MemoryEntry entry(long sequence) {
        return MemoryEntry.at(sequence).insert(Samples.customer(sequence, "name"));
    }

    private static void take(Path out, Path taken) throws IOException {
        Directories.create(taken);
        for (Path file : Output.files(out)) {
            Files.move(file, taken.resolve(file.getFileName()));
        }
        Directories.sync(taken);
    }

    /** Returns the ids in the order of the files' names, and checks that each file is whole. */
    private static List<Long> ids(Path out, Path taken) throws IOException {
        List<Path> files = new ArrayList<>(Output.files(out));
        files.addAll(Output.files(taken));
        files.sort(Comparator.comparing(Path::getFileName));
        List<Long> ids = new ArrayList<>();
        for (Path file : files) {
            String text = Files.readString(file);
            assertThat(text).matches("(\\{\"txid\"[^\\x00\\n]*]}\\n)+");
            ids.addAll(Output.ids(text, Output.JSON_CUSTOMER));
        }
        return ids;
    }
}
