package oni.engine.journal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import oni.api.change.Bytes;
import oni.disk.Appender;
import oni.engine.io.StateFiles;
import oni.engine.transaction.Chunks;

/** Appends frames to the newest segment, through a buffer. Only {@link #sync} may run beside the other methods. */
final class SegmentWriter {
    private static final int WRITE_AT_BYTES = 256 << 10;

    private final Segment segment;
    private final FileChannel channel;
    private final Bytes buffer;
    private final Appender appender;
    private long syncs;

    /**
     * Cuts the file to the given length, and syncs it. The empty buffer and the appender pass from writer to writer.
     */
    SegmentWriter(Segment segment, long length, Bytes buffer, Appender appender) throws IOException {
        this.appender = appender;
        this.segment = segment;
        this.buffer = buffer;
        Segment.Synced synced = segment.readSynced();
        syncs = synced.turn() + 1L;
        channel = FileChannel.open(segment.file(), StandardOpenOption.READ, StandardOpenOption.WRITE);
        try {
            channel.truncate(length);
            writeAgain(synced.length(), length);
            sync(length);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
        appender.begin(segment.file(), channel, length);
    }

    /** After a failed sync, the system goes on showing pages that it will never store unless they are written again. */
    private void writeAgain(long from, long to) throws IOException {
        byte[] bytes = buffer.reserve(WRITE_AT_BYTES);
        for (long at = from; at < to; at += WRITE_AT_BYTES) {
            int count = (int) Math.min(WRITE_AT_BYTES, to - at);
            StateFiles.read(channel, at, bytes, 0, count);
            StateFiles.write(channel, at, bytes, count);
        }
    }

    Segment segment() {
        return segment;
    }

    long length() {
        return appender.length() + buffer.length();
    }

    void appendState(int type, byte[] payload, boolean more) {
        Frames.append(buffer, type, payload, more);
    }

    void appendEntry(EntryHead head, Chunks changes) throws IOException {
        int frame = Frames.open(buffer, Frames.ENTRY);
        head.appendTo(buffer);
        changes.rewind();
        boolean more = changes.nextChunk();
        while (true) {
            if (more) {
                buffer.append(changes.array(), changes.start(), changes.end() - changes.start());
                more = changes.nextChunk();
            }
            Frames.seal(buffer, frame, more);
            if (buffer.length() >= WRITE_AT_BYTES) {
                passOn();
            }
            if (!more) {
                return;
            }
            frame = Frames.open(buffer, Frames.CHANGES);
        }
    }

    /** Takes back a unit that could not be finished. */
    void cutTo(long length) throws IOException {
        if (length < appender.length()) {
            appender.flush().await();
            channel.truncate(length);
            // Otherwise a power cut might leave its first frames, and after them the last ones of the next unit.
            channel.force(false);
            appender.rewindTo(length);
        }
        buffer.setLength((int) (length - appender.length()));
    }

    Appender.Pending writeOut() throws IOException {
        passOn();
        return appender.flush();
    }

    /** Makes the file durable up to a length that has been written out. */
    void sync(long length) throws IOException {
        channel.force(false);
        Segment.writeSyncedLength(channel, length, syncs++);
    }

    private void passOn() throws IOException {
        try {
            appender.write(buffer.array(), 0, buffer.length());
        } catch (RuntimeException | Error partWritten) {
            // Such as a lack of native memory. Only a failure of this kind is final, and so bars later syncs.
            throw new IOException(partWritten);
        }
        buffer.setLength(0);
    }
}
