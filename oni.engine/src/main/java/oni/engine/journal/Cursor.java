package oni.engine.journal;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import oni.engine.row.Layout;
import oni.engine.transaction.ChangeFormat;
import oni.engine.transaction.ChangeReader;
import oni.engine.transaction.Chunks;
import oni.engine.transaction.TransactionView;
import org.jspecify.annotations.Nullable;

/** Reads synced entries in order, for one thread. */
public final class Cursor implements Closeable {
    private static final int REPORT_BYTES = 1 << 20;

    private final Supplier<Mark> durable;
    private final AtomicLong readOffset;
    private final Map<Integer, Layout> layouts;
    private final Segments segments;
    private final TransactionView.Reading reading;
    private final EntryChunks chunks = new EntryChunks();

    private final IntPredicate isLayout = this::isLayout;
    private long wanted;
    private Segment segment;
    private FrameReader frames;
    private long limit;
    private long nextReport;
    private int lastLayoutId = -1;

    Cursor(
            Supplier<Mark> durable,
            AtomicLong readOffset,
            Map<Integer, Layout> layouts,
            Segments segments,
            Segment segment,
            long firstWanted,
            int workerId,
            IntFunction<Optional<String>> users)
            throws IOException {
        this.durable = durable;
        this.readOffset = readOffset;
        this.layouts = layouts;
        this.segments = segments;
        this.segment = segment;
        wanted = firstWanted;
        reading = new TransactionView.Reading(
                workerId, new ChangeReader(id -> Objects.requireNonNull(layouts.get(id))), users);
        frames = new FrameReader(segment.file());
    }

    /** Returns the next entry, or null if no more is synced yet. */
    public @Nullable StoredEntry next() throws IOException {
        while (frames.position() < limit || extend()) {
            long position = frames.position();
            readFrame();
            if (frames.type() == Frames.ENTRY) {
                ByteBuffer payload = frames.payload();
                EntryHead head = frames.parse(() -> EntryHead.read(payload));
                if (head.sequence() > wanted) {
                    throw new DamagedJournalException(
                            segment.file(), "goes on without entry " + wanted + " at byte " + position);
                }
                if (head.sequence() == wanted) {
                    wanted++;
                    chunks.begin(position, payload.position() - frames.payloadAt());
                    return new StoredEntry(segment.journalId(), head, chunks, reading);
                }
            }
        }
        return null;
    }

    /** Moves past what is left of the current entry, and returns the journal's offset at its end. */
    public long finishEntry() throws IOException {
        while (frames.hasMore()) {
            readFrame();
        }
        return segment.baseOffset() + frames.position();
    }

    @Override
    public void close() throws IOException {
        frames.close();
    }

    private boolean isLayout(int id) {
        if (id != lastLayoutId && layouts.containsKey(id)) {
            lastLayoutId = id;
        }
        return id == lastLayoutId && id >= 0;
    }

    private void readFrame() throws IOException {
        if (!frames.next(limit)) {
            throw frames.damaged();
        }
        long offset = segment.baseOffset() + frames.position();
        if (offset >= nextReport) {
            readOffset.accumulateAndGet(offset, Math::max);
            nextReport = offset + REPORT_BYTES;
        }
    }

    /** Looks for more to read, in this segment or the next. */
    private boolean extend() throws IOException {
        while (true) {
            // In this order: a segment is listed before anything in it counts as durable.
            long synced = durable.get().offset();
            Segment next = segments.after(segment);
            boolean sealed = next != null && next.baseOffset() <= synced;
            long end = next != null && sealed ? next.baseOffset() : synced;
            // The next in the list may be a later one, if this cursor idled while segments without entries went.
            limit = Math.min(end - segment.baseOffset(), sealed ? frames.size() : Long.MAX_VALUE);
            if (frames.position() < limit) {
                return true;
            }
            if (next == null || !sealed) {
                return false;
            }
            frames.close();
            frames = new FrameReader(next.file());
            segment = next;
        }
    }

    private final class EntryChunks implements Chunks {
        private long firstFramePosition;
        private long firstFrameEnd;
        private int headBytes;
        private int start;
        private boolean beforeFirst;

        void begin(long framePosition, int entryHeadBytes) {
            firstFramePosition = framePosition;
            firstFrameEnd = frames.position();
            headBytes = entryHeadBytes;
        }

        @Override
        public void rewind() {
            beforeFirst = true;
        }

        @Override
        public boolean nextChunk() {
            try {
                if (beforeFirst) {
                    beforeFirst = false;
                    if (frames.position() != firstFrameEnd) {
                        frames.seek(firstFramePosition);
                        readFrame();
                    }
                    start = frames.payloadAt() + headBytes;
                } else if (frames.hasMore()) {
                    readFrame();
                    start = frames.payloadAt();
                } else {
                    return false;
                }
                if (!ChangeFormat.areWhole(array(), start, end(), isLayout)) {
                    throw frames.malformed();
                }
                return true;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public byte[] array() {
            return frames.array();
        }

        @Override
        public int start() {
            return start;
        }

        @Override
        public int end() {
            return frames.payloadEnd();
        }
    }
}
