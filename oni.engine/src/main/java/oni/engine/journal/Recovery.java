package oni.engine.journal;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import oni.disk.Directories;
import oni.engine.io.StateFiles;
import oni.engine.row.Layout;
import oni.engine.transaction.Checkpoint;

/**
 * What a journal's directory holds after a stop of any kind.
 *
 * @param segments oldest first; there is at least one
 * @param length of the last segment, without any torn tail
 */
record Recovery(List<Segment> segments, JournalState state, long length) {
    // Tells a journal whose segments were deleted from one that never had any.
    private static final String MARKER = "README";

    static Recovery of(Path directory) throws IOException {
        // After a crash of the process alone, what is listed here may be only in the cache.
        Directories.sync(directory);
        List<Segment> segments = new ArrayList<>();
        for (Path file : StateFiles.list(directory)) {
            if (Segment.isSegment(file)) {
                segments.add(Segment.read(file));
            }
        }
        Path marker = directory.resolve(MARKER);
        if (segments.isEmpty()) {
            if (Files.exists(marker)) {
                throw new DamagedJournalException(directory, "has lost its segment files");
            }
            segments.add(begin(Segment.fileOf(directory, 1), new JournalState()));
        }
        if (!Files.exists(marker)) {
            String text = "This is a journal of Oni Ripper. Do not change or delete its files.\n";
            StateFiles.replace(marker, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
        }
        dropReplacedJournal(segments);
        checkNoneIsMissing(segments);
        return replay(segments);
    }

    static boolean hasHadSegments(Path directory) throws IOException {
        return Files.exists(directory.resolve(MARKER))
                || StateFiles.list(directory).stream().anyMatch(Segment::isSegment);
    }

    /** Writes the first segment of a new journal. That replaces any journal whose files come before it. */
    static Segment begin(Path file, JournalState state) throws IOException {
        Segment first = new Segment(file, new SecureRandom().nextLong(), 1, 0, state.lastStamp);
        first.create(state.restate());
        return first;
    }

    private static void dropReplacedJournal(List<Segment> segments) throws IOException {
        Segment last = segments.get(segments.size() - 1);
        while (last.baseOffset() == 0 && segments.size() > 1) {
            segments.remove(0).delete();
        }
    }

    private static void checkNoneIsMissing(List<Segment> segments) throws IOException {
        for (int index = 1; index < segments.size(); index++) {
            Segment before = segments.get(index - 1);
            Segment segment = segments.get(index);
            if (segment.journalId() != before.journalId()
                    || segment.baseOffset() != before.baseOffset() + Files.size(before.file())) {
                throw new DamagedJournalException(
                        before.file(), "does not end where " + segment.file().getFileName() + " begins");
            }
        }
    }

    private static Recovery replay(List<Segment> segments) throws IOException {
        Segment last = segments.get(segments.size() - 1);
        JournalState state = new JournalState();
        state.lastSequence = last.firstSequence() - 1;
        state.lastStamp = last.lastStamp();
        try (FrameReader frames = new FrameReader(last.file())) {
            long size = frames.size();
            long whole = frames.position();
            List<Runnable> unit = new ArrayList<>();
            while (frames.next(size)) {
                if (frames.type() != Frames.CHANGES) {
                    unit.add(frames.parse(() -> effect(frames, state)));
                }
                if (!frames.hasMore()) {
                    unit.forEach(Runnable::run);
                    unit.clear();
                    whole = frames.position();
                }
            }
            if (whole < last.readSynced().length()) {
                throw frames.damaged();
            }
            return new Recovery(segments, state, whole);
        }
    }

    private static Runnable effect(FrameReader frame, JournalState state) throws IOException {
        int length = frame.payloadEnd() - frame.payloadAt();
        ByteBuffer buffer = frame.payload();
        DataInputStream stream =
                new DataInputStream(new ByteArrayInputStream(frame.array(), frame.payloadAt(), length));
        switch (frame.type()) {
            case Frames.ENTRY -> {
                EntryHead entry = EntryHead.read(buffer);
                return () -> state.apply(entry);
            }
            case Frames.CHECKPOINT -> {
                Checkpoint checkpoint = StateCodec.checkpoint(buffer);
                return () -> state.setCheckpoint(checkpoint);
            }
            case Frames.LAYOUT -> {
                Layout layout = StateCodec.layout(stream);
                return () -> state.layouts.put(layout.id(), layout);
            }
            case Frames.NOTE -> {
                Map.Entry<String, Map<String, String>> note = StateCodec.note(stream);
                return () -> state.apply(note.getKey(), note.getValue());
            }
            default -> throw new IOException("no such type");
        }
    }
}
