package oni.engine.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import oni.api.change.Bytes;
import oni.api.change.ChangeCursor;
import oni.api.change.Row;
import oni.api.engine.OniException;
import oni.engine.io.StateFiles;
import oni.engine.row.Layout;
import oni.engine.testing.Frugal;
import oni.engine.testing.Layouts;
import oni.engine.transaction.Begin;
import oni.engine.transaction.Header;
import oni.test.disk.MemoryDisk;

/** Takes any bytes for a segment, as they are and with their checksums put right. Jazzer runs it too. */
public final class JournalFuzz {
    private JournalFuzz() {}

    public static void fuzzerTestOneInput(byte[] segment) throws IOException {
        read(segment);
        read(withValidChecksums(segment));
    }

    /** Writes the input to start from into a directory. */
    public static void main(String[] arguments) throws IOException {
        Files.write(Path.of(arguments[0], "seed"), sample());
    }

    /** Returns a segment with every type of frame. */
    static byte[] sample() throws IOException {
        Path directory = new MemoryDisk().path("/w0");
        try (Journal journal = Journal.open(directory, 1 << 20, failure -> {})) {
            Layout layout = journal.define(Layouts.of("id bigint, note varchar(9), price decimal(5,2), picture blob")
                    .shape());
            Begin begin = new Begin(10, 5, 100, 1001, true);
            journal.append(new Header(begin, true, 15, 100, 2), begin, new Rows(layout, 1, 1, "one", 2));
            journal.advance(journal.checkpoint().withLastCommitAbsent(true));
            journal.appendOwn(
                    Header.own(100, 1), new Rows(layout, 2, 1, "two", 1), "a,b", Map.of("key", Map.of("a", "b")));
        }
        return Files.readAllBytes(Segment.fileOf(directory, 1));
    }

    static byte[] withValidChecksums(byte[] segment) {
        if (segment.length < Segment.HEADER_BYTES) {
            return segment;
        }
        ByteBuffer header = ByteBuffer.wrap(segment.clone());
        header.putInt(40, StateFiles.checksum(segment, 0, 40)).putInt(52, StateFiles.checksum(segment, 44, 8));
        Bytes sealed = new Bytes(segment.length);
        sealed.append(header.array(), 0, Segment.HEADER_BYTES);
        for (int at = sealed.length(); at + Frames.HEADER_BYTES <= segment.length; at = sealed.length()) {
            int length = Math.min(header.getInt(at + 4) & 0xffff, segment.length - at - Frames.HEADER_BYTES);
            sealed.append(segment, at, Frames.HEADER_BYTES + length);
            Frames.seal(sealed, at, Frames.hasMore(segment, at));
        }
        return sealed.toArray();
    }

    /** Returns the error, which names the file, or an empty string. */
    static String read(byte[] segment) throws IOException {
        Path directory = Files.createDirectory(new MemoryDisk().path("/w0"));
        Path file = Files.write(Segment.fileOf(directory, 1), segment);
        String error = Frugal.on(segment.length, () -> readEntries(Recovery.of(directory)));
        if (!error.isEmpty()) {
            assertThat(error).contains(file.toString()).containsAnyOf("at byte", "header", "length", "format");
        }
        return error;
    }

    private static void readEntries(Recovery recovered) throws IOException {
        Segment segment = recovered.segments().get(0);
        Mark end = new Mark(recovered.state().lastSequence, segment.baseOffset() + recovered.length());
        Segments segments = new Segments(recovered.segments());
        try (Cursor cursor = new Cursor(
                () -> end,
                new AtomicLong(),
                recovered.state().layouts,
                segments,
                segment,
                segment.firstSequence(),
                0,
                user -> Optional.empty())) {
            for (StoredEntry entry = cursor.next(); entry != null; entry = cursor.next()) {
                for (ChangeCursor changes = entry.changes(); changes.next(); ) {
                    assertThat(changes.op()).isNotNull();
                    readValues(changes);
                }
                cursor.finishEntry();
            }
        }
    }

    /** Rows are not checked again. If one cannot be read, delivery halts the sink and names the entry's position. */
    private static void readValues(ChangeCursor change) {
        try {
            Row row = change.after();
            for (int column = 0;
                    row != null && column < change.table().columns().size();
                    column++) {
                row.get(column);
            }
        } catch (RuntimeException unreadable) {
            assertThat(unreadable).isNotInstanceOf(OniException.class);
        }
    }
}
