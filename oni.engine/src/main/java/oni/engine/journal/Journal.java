package oni.engine.journal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import oni.api.engine.OniException;
import oni.engine.io.StateFiles;
import oni.engine.row.Layout;
import oni.engine.transaction.Begin;
import oni.engine.transaction.Checkpoint;
import oni.engine.transaction.Chunks;
import oni.engine.transaction.Header;
import org.jspecify.annotations.Nullable;

/**
 * One worker's entries, checkpoint, layouts and notes. Any thread may read and put notes; only threads that are never
 * interrupted may append. Cursors see only what has been synced. The caller holds the {@link DirectoryLock}.
 */
public final class Journal implements AutoCloseable {
    private final Path directory;
    private final JournalState state;
    private final Segments segments;
    private final GroupCommit writer;

    private Journal(Path directory, Recovery recovered, long segmentBytes, Consumer<OniException> onFailure)
            throws IOException {
        this.directory = directory;
        state = recovered.state();
        segments = new Segments(recovered.segments());
        writer = new GroupCommit(recovered, segments, segmentBytes, onFailure);
    }

    /**
     * Opens the journal in a directory, or begins one there.
     *
     * @param segmentBytes the size at which a new segment begins
     * @param onFailure is told, once, that a write or sync has failed, which is final
     */
    public static Journal open(Path directory, long segmentBytes, Consumer<OniException> onFailure) throws IOException {
        StateFiles.createDirectory(directory);
        return new Journal(directory, Recovery.of(directory), segmentBytes, onFailure);
    }

    /** Tells whether a journal was ever begun in the directory, and has left any trace. */
    public static boolean existsIn(Path directory) throws IOException {
        return Recovery.hasHadSegments(directory);
    }

    /** Closes this journal and puts a new one in its place, with a new id and only the given notes. */
    public void replace(Map<String, Map<String, String>> notes) throws IOException {
        close();
        JournalState fresh = new JournalState();
        fresh.lastStamp = state.lastStamp;
        notes.forEach(fresh::apply);
        Recovery.begin(writer.newestSegment().nextFile(), fresh);
    }

    public long id() {
        return segments.oldest().journalId();
    }

    /** Adds a transaction, and with it the checkpoint after it. It is stored by the next {@link #flush()} or sooner. */
    public void append(Header header, @Nullable Begin oldestOpen, Chunks changes) {
        writer.append(header, oldestOpen, changes, "", Map.of());
    }

    /**
     * Adds an entry of the engine's own making, together with notes that are stored if and only if it is.
     *
     * @param audience the sinks that get it, with commas between their names, or empty for all
     */
    public void appendOwn(Header header, Chunks changes, String audience, Map<String, Map<String, String>> notes) {
        writer.append(header, null, changes, audience, notes);
    }

    /**
     * Moves the checkpoint. A move alone causes no sync; it is stored with whatever comes next, or by a {@link
     * #sync()}.
     */
    public void advance(Checkpoint checkpoint) {
        writer.advance(checkpoint);
    }

    /** Runs several appends with no other thread's between them, and returns the place before the first. */
    public Mark uninterrupted(Runnable appends) {
        return writer.uninterrupted(appends);
    }

    /** Says whether later entries are to be marked as written while a snapshot is unfinished. */
    public void setDuringSnapshot(boolean unfinished) {
        writer.duringSnapshot = unfinished;
    }

    public @Nullable Checkpoint checkpoint() {
        return writer.checkpoint();
    }

    /** Returns the checkpoint that a crash would fall back to. */
    public @Nullable Checkpoint durableCheckpoint() {
        return writer.durableCheckpoint();
    }

    /** Has all that was added so far synced in the background. */
    public void flush() {
        writer.requestSync();
    }

    /** Returns once all that was added so far is synced. */
    public void sync() {
        writer.awaitSync();
    }

    /** Returns the end of what is synced. */
    public Mark durable() {
        return writer.durable();
    }

    /** Returns the end of what was added. */
    public Mark appended() {
        return writer.appended();
    }

    /** Returns the stored layout of that shape, which is added if it is new. */
    public synchronized Layout define(Layout.Shape shape) {
        for (Layout known : state.layouts.values()) {
            if (known.table().name().equals(shape.table().name())
                    && known.shape().equals(shape)) {
                return known;
            }
        }
        Layout layout = new Layout(state.layouts.keySet().stream().reduce(0, Math::max) + 1, shape);
        state.layouts.put(layout.id(), layout);
        writer.enqueue(Frames.LAYOUT, StateCodec.encode(layout));
        return layout;
    }

    public Layout layout(int id) {
        return Objects.requireNonNull(state.layouts.get(id), "a layout is stored before its first use");
    }

    /** Sets a small record of state, or removes it if there are no fields. It is synced in the background. */
    public synchronized void put(String key, Map<String, String> fields) {
        if (!fields.equals(note(key))) {
            state.apply(key, fields);
            writer.enqueue(Frames.NOTE, StateCodec.encode(key, fields));
        }
    }

    /** Returns the fields of a note, or none. */
    public Map<String, String> note(String key) {
        return state.notes.getOrDefault(key, Map.of());
    }

    /** Returns the notes whose keys start with the prefix. */
    public SortedMap<String, Map<String, String>> notes(String prefix) {
        return new TreeMap<>(state.notes.subMap(prefix, prefix + Character.MAX_VALUE));
    }

    /** Returns the sequence number of the oldest entry that is still on disk, or would be. */
    public long oldestSequence() {
        return segments.oldest().firstSequence();
    }

    /** Opens a cursor whose first entry has the given sequence number, which is not below {@link #oldestSequence()}. */
    public Cursor read(long sequence, int workerId, IntFunction<Optional<String>> users) throws IOException {
        Segment segment = segments.holding(sequence);
        if (segment == null) {
            throw new DamagedJournalException(directory, "has lost the segment that holds entry " + sequence);
        }
        return new Cursor(
                writer::durable, writer.readOffset, state.layouts, segments, segment, sequence, workerId, users);
    }

    /** Runs the listener, on the syncing thread, whenever new entries can be read. */
    public void addListener(Runnable listener) {
        writer.listeners.add(listener);
    }

    public void removeListener(Runnable listener) {
        writer.listeners.remove(listener);
    }

    /** Deletes the segments that end by that entry, but keeps them for a time while the journal is within a size. */
    public void deleteThrough(long sequence, Duration retain, long maxBytes) throws IOException {
        segments.deleteThrough(sequence, retain, durable().offset() - maxBytes);
    }

    public long sizeOnDisk() {
        return durable().offset() - segments.oldest().baseOffset();
    }

    public long freeDiskBytes() throws IOException {
        return Files.getFileStore(directory).getUsableSpace();
    }

    /** Syncs what was added, unless the journal has failed. It is safe to repeat. */
    @Override
    public void close() {
        writer.close();
    }
}
