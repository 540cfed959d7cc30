package oni.engine.journal;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import oni.engine.io.StateFiles;

/** Reads the frames of one segment through a window, and checks each. */
final class FrameReader implements Closeable {
    private static final int WINDOW_BYTES = 256 << 10;

    private final Path file;
    private final FileChannel channel;
    private byte[] window = new byte[WINDOW_BYTES];
    private ByteBuffer view = ByteBuffer.wrap(window);
    private long windowPosition;
    private int windowLength;

    private long position = Segment.HEADER_BYTES;
    private int frameAt;
    private int payloadLength;

    FrameReader(Path file) throws IOException {
        this.file = file;
        channel = FileChannel.open(file, StandardOpenOption.READ);
    }

    /** Returns the position in the file of the next frame. */
    long position() {
        return position;
    }

    void seek(long framePosition) {
        position = framePosition;
    }

    long size() throws IOException {
        return channel.size();
    }

    /**
     * Reads the next frame, and returns false if no intact one ends by the limit. Nothing past the limit is read, since
     * the writer may still take that back.
     */
    boolean next(long limit) throws IOException {
        if (limit - position < Frames.HEADER_BYTES) {
            return false;
        }
        int at = fill(Frames.HEADER_BYTES, limit);
        int length = Frames.payloadLength(window, at);
        if (length < 0 || length > Math.min(limit - position, Integer.MAX_VALUE - 64) - Frames.HEADER_BYTES) {
            return false;
        }
        at = fill(Frames.HEADER_BYTES + length, limit);
        if (!Frames.isIntact(window, at, length)) {
            return false;
        }
        frameAt = at;
        payloadLength = length;
        position += Frames.HEADER_BYTES + length;
        return true;
    }

    int type() {
        return Frames.type(window, frameAt);
    }

    boolean hasMore() {
        return Frames.hasMore(window, frameAt);
    }

    byte[] array() {
        return window;
    }

    /** Returns a view that lasts until the next call. */
    ByteBuffer payload() {
        return view.limit(payloadEnd()).position(payloadAt());
    }

    int payloadAt() {
        return frameAt + Frames.HEADER_BYTES;
    }

    int payloadEnd() {
        return payloadAt() + payloadLength;
    }

    /** Reads the current frame's payload from memory, and fails in any way if that is malformed. */
    @FunctionalInterface
    interface Parser<T> {
        T parse() throws IOException;
    }

    <T> T parse(Parser<T> parser) {
        try {
            return parser.parse();
        } catch (IOException | RuntimeException e) {
            throw malformed();
        }
    }

    /** For a frame that has passed its checksum, and yet is not what a journal writes. */
    DamagedJournalException malformed() {
        return new DamagedJournalException(
                file, "has a malformed frame at byte " + (position - Frames.HEADER_BYTES - payloadLength));
    }

    DamagedJournalException damaged() {
        return new DamagedJournalException(file, "fails its checksum at byte " + position);
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    /** Brings that many bytes from the position into the window, and returns where they start. */
    private int fill(int needed, long limit) throws IOException {
        long skipped = position - windowPosition;
        if (skipped >= 0 && skipped + needed <= windowLength) {
            return (int) skipped;
        }
        int kept = skipped >= 0 && skipped < windowLength ? windowLength - (int) skipped : 0;
        byte[] target = needed > window.length ? new byte[needed + Math.min(needed >> 3, 63)] : window;
        System.arraycopy(window, windowLength - kept, target, 0, kept);
        if (target != window) {
            window = target;
            view = ByteBuffer.wrap(window);
        }
        windowPosition = position;
        windowLength = kept;
        int wanted = (int) Math.min(Math.max(needed, WINDOW_BYTES), limit - position);
        StateFiles.read(channel, position + kept, window, kept, wanted - kept);
        windowLength = wanted;
        return 0;
    }
}
