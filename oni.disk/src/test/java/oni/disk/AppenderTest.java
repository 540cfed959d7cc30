package oni.disk;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import oni.test.disk.MemoryDisk;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AppenderTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aFileHoldsWhatWasAppendedWhateverTheSizesOfThePieces(long seed, @TempDir Path directory) throws IOException {
        Random random = new Random(seed);
        Random readers = new Random(-seed);
        try (Appender appender = appender(() -> readers.nextInt(4) == 0)) {
            for (int number = 0; number < 3; number++) {
                Path file = Files.write(directory.resolve("file" + number), piece(random, 70_000));
                ByteArrayOutputStream expected = new ByteArrayOutputStream();
                expected.write(Files.readAllBytes(file));
                appender.begin(file, FileChannel.open(file, WRITE), expected.size());
                for (int step = 0; step < 25; step++) {
                    byte[] piece = piece(random, 1 << random.nextInt(14, 23));
                    int skipped = random.nextInt(piece.length + 1) / 8;
                    appender.write(piece, skipped, piece.length - skipped);
                    expected.write(piece, skipped, piece.length - skipped);
                    assertThat(appender.length()).isEqualTo(expected.size());
                    if (random.nextInt(4) == 0) {
                        appender.flush().await();
                        assertHolds(file, expected.toByteArray());
                    }
                }
                appender.finish();
                assertHolds(file, expected.toByteArray());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6})
    void noWriteFollowsOneThatFailedAndNoLaterFlushSucceeds(int goodWrites) throws IOException {
        MemoryDisk disk = new MemoryDisk();
        Path file = disk.path("/file");
        byte[] bytes = new byte[8 << 20];
        Arrays.fill(bytes, (byte) 1);
        try (Appender appender = appender(() -> false)) {
            appender.begin(file, FileChannel.open(file, CREATE, WRITE), 0);
            disk.failAfter(goodWrites, false);

            assertThatThrownBy(() -> {
                        appender.write(bytes, 0, bytes.length);
                        appender.flush().await();
                    })
                    .hasMessage(MemoryDisk.FAULT);

            assertThatThrownBy(() -> appender.flush().await()).hasMessage(MemoryDisk.FAULT);
            assertThat(Files.size(file)).isLessThan((goodWrites + 1L) << 20);
            assertHolds(file, Arrays.copyOf(bytes, (int) Files.size(file)));
        }
    }

    private static Appender appender(BooleanSupplier readSoon) {
        return new Appender(Executors.defaultThreadFactory(), readSoon);
    }

    private static byte[] piece(Random random, int bound) {
        byte[] piece = new byte[random.nextInt(bound)];
        random.nextBytes(piece);
        return piece;
    }

    private static void assertHolds(Path file, byte[] expected) throws IOException {
        assertThat(Arrays.mismatch(Files.readAllBytes(file), expected)).isEqualTo(-1);
    }
}
