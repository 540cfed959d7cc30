package oni.engine.journal;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.regex.Pattern;
import oni.api.change.Bytes;
import oni.api.engine.OniException;
import oni.disk.Directories;
import oni.engine.io.StateFiles;

/**
 * One file of the journal, as its header describes it.
 *
 * <pre>
 * "ONIJ" 4, version 4, journal id 8, first sequence 8, base offset 8, last stamp 8, CRC-32C of these 4
 * twice: synced length 8, its CRC-32C 4
 * frames: all state so far, then what happened since
 * </pre>
 *
 * The synced length is written after each sync, so it never overstates. It tells a torn tail, which lies beyond it,
 * from damage, which does not. Its two copies take turns, so that one outlasts a torn write.
 *
 * @param baseOffset the total length of all earlier segments, deleted ones included
 * @param lastStamp that of the entry before the first
 */
record Segment(Path file, long journalId, long firstSequence, long baseOffset, long lastStamp) {
    static final int HEADER_BYTES = 68;

    private static final int MAGIC = 0x4f4e494a;
    private static final int VERSION = 1;
    private static final int FIELD_BYTES = 40;
    private static final int SLOTS_AT = 44;
    private static final int SLOT_BYTES = 12;
    private static final Pattern NAME = Pattern.compile("[0-9]{12}\\.seg");

    static boolean isSegment(Path file) {
        return NAME.matcher(file.getFileName().toString()).matches();
    }

    static Path fileOf(Path directory, long number) {
        return directory.resolve(String.format(Locale.ROOT, "%012d.seg", number));
    }

    /** Returns the name for the segment after this one. */
    Path nextFile() {
        return fileOf(file.resolveSibling(""), Long.parseLong(file.getFileName().toString(), 0, 12, 10) + 1);
    }

    static Segment read(Path file) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(readHeader(file));
        if (header.getInt() != MAGIC
                || header.getInt(FIELD_BYTES) != StateFiles.checksum(header.array(), 0, FIELD_BYTES)) {
            throw new DamagedJournalException(file, "has a header that fails its checksum");
        }
        int version = header.getInt();
        if (version != VERSION) {
            throw new OniException(file + " is in journal format " + version + ", and this release reads format "
                    + VERSION + ". Run the release that wrote it, or a later one.");
        }
        return new Segment(file, header.getLong(), header.getLong(), header.getLong(), header.getLong());
    }

    /** Creates the file, whole or not at all, with the given frames. */
    void create(Bytes frames) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).putInt(MAGIC).putInt(VERSION);
        header.putLong(journalId).putLong(firstSequence).putLong(baseOffset).putLong(lastStamp);
        header.putInt(StateFiles.checksum(header.array(), 0, FIELD_BYTES));
        byte[] slot = slot(HEADER_BYTES + (long) frames.length());
        header.put(slot).put(slot);
        StateFiles.replace(file, out -> {
            out.write(header.array());
            out.write(frames.array(), 0, frames.length());
        });
    }

    void delete() throws IOException {
        Files.delete(file);
        // Otherwise a power cut might undo this delete but not a later change, and leave a hole.
        Directories.sync(file.resolveSibling(""));
    }

    /** The larger of the intact synced lengths, and which copy has it. */
    record Synced(long length, int turn) {}

    Synced readSynced() throws IOException {
        ByteBuffer header = ByteBuffer.wrap(readHeader(file));
        Synced synced = new Synced(-1, 0);
        for (int turn = 0; turn < 2; turn++) {
            int at = SLOTS_AT + turn * SLOT_BYTES;
            if (header.getInt(at + Long.BYTES) == StateFiles.checksum(header.array(), at, Long.BYTES)
                    && header.getLong(at) > synced.length()) {
                synced = new Synced(header.getLong(at), turn);
            }
        }
        if (synced.length() < HEADER_BYTES) {
            throw new DamagedJournalException(file, "has a synced length that fails its checksum");
        }
        return synced;
    }

    static void writeSyncedLength(FileChannel channel, long length, long turn) throws IOException {
        StateFiles.write(channel, SLOTS_AT + (turn & 1) * SLOT_BYTES, slot(length), SLOT_BYTES);
    }

    private static byte[] slot(long length) {
        ByteBuffer slot = ByteBuffer.allocate(SLOT_BYTES).putLong(length);
        return slot.putInt(StateFiles.checksum(slot.array(), 0, Long.BYTES)).array();
    }

    private static byte[] readHeader(Path file) throws IOException {
        byte[] header = new byte[HEADER_BYTES];
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
            StateFiles.read(channel, 0, header, 0, HEADER_BYTES);
        } catch (EOFException e) {
            throw new DamagedJournalException(file, "is shorter than its header");
        }
        return header;
    }
}
