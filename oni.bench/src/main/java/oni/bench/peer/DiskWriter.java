package oni.bench.peer;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import oni.disk.Appender;

/**
 * Appends as many bytes as it is asked for to a file, past the page cache, syncs once, and answers with the file's
 * size.
 */
public final class DiskWriter {
    private static final int WRITE_BYTES = 1 << 20;

    private DiskWriter() {}

    public static void main(String[] args) throws Exception {
        byte[] noise = new byte[WRITE_BYTES];
        new SplittableRandom(1).nextBytes(noise);
        Path path = Path.of("written");
        try (FileChannel file = FileChannel.open(path, CREATE_NEW, WRITE);
                Appender appender = new Appender(Executors.defaultThreadFactory(), () -> false)) {
            appender.begin(path, file, 0);
            Dialogue.serve(bytes -> {
                for (long left = bytes; left > 0; left -= WRITE_BYTES) {
                    appender.write(noise, 0, (int) Math.min(left, WRITE_BYTES));
                }
                appender.flush().await();
                file.force(false);
                return file.size();
            });
        }
    }
}
