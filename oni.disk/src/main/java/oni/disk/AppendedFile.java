package oni.disk;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Writes to a file through the page cache, or whole blocks of it past the cache. No page is written both ways. */
final class AppendedFile implements Closeable {
    /** A multiple of every common page size. */
    static final int BLOCK_BYTES = 64 << 10;

    private final Path path;
    private final FileChannel cached;
    private @Nullable FileChannel direct;
    private boolean triedDirect;
    private boolean closed;

    AppendedFile(Path path, FileChannel cached) {
        this.path = path;
        this.cached = cached;
    }

    void write(ByteBuffer bytes, long position) throws IOException {
        write(cached, bytes, position);
    }

    /** Takes bytes that lie as far into a block of native memory as their position does into one of the file. */
    void writePastCache(ByteBuffer bytes, long position) throws IOException {
        int count = bytes.remaining();
        int head = Math.min(count, Math.floorMod(-position, BLOCK_BYTES));
        int tail = count - (count - head) % BLOCK_BYTES;
        int at = bytes.position();
        write(bytes.slice(at, head), position);
        ByteBuffer blocks = bytes.slice(at + head, tail - head);
        if (blocks.hasRemaining()) {
            // A disk that fills up may cut this write short inside a block, where no direct write can go on.
            int written = direct().write(blocks, position + head);
            write(blocks, position + head + written);
        }
        write(bytes.slice(at + tail, count - tail), position + tail);
    }

    /** Returns once no write is under way. Later ones fail. */
    @Override
    public synchronized void close() throws IOException {
        closed = true;
        try (cached) {
            if (direct != null) {
                direct.close();
            }
        }
    }

    private synchronized FileChannel direct() {
        if (!triedDirect && !closed) {
            triedDirect = true;
            try {
                if (BLOCK_BYTES % Files.getFileStore(path).getBlockSize() == 0) {
                    direct = FileChannel.open(path, StandardOpenOption.WRITE, directOption());
                }
            } catch (IOException | UnsupportedOperationException | ReflectiveOperationException noDirectIo) {
                return cached;
            }
        }
        return direct == null ? cached : direct;
    }

    // By reflection, since javac's warning about this class cannot be suppressed.
    private static OpenOption directOption() throws ReflectiveOperationException {
        return (OpenOption) ClassLoader.getPlatformClassLoader()
                .loadClass("com.sun.nio.file.ExtendedOpenOption")
                .getField("DIRECT")
                .get(null);
    }

    private static void write(FileChannel channel, ByteBuffer bytes, long position) throws IOException {
        for (long at = position; bytes.hasRemaining(); ) {
            at += channel.write(bytes, at);
        }
    }
}
