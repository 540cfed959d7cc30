package oni.engine.journal;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import oni.api.change.Bytes;
import oni.api.engine.OniException;
import oni.disk.Appender;
import oni.engine.io.StateFiles;
import oni.engine.io.Threads;
import oni.engine.transaction.Begin;
import oni.engine.transaction.Checkpoint;
import oni.engine.transaction.Chunks;
import oni.engine.transaction.Header;
import org.jspecify.annotations.Nullable;

/**
 * The journal's writing side. The appending thread only writes; a thread of our own syncs whatever has gathered
 * meanwhile, so that a slow disk makes the groups larger and not the pipeline slower.
 *
 * <p>Other threads only enqueue, and never touch the file: an interrupt of theirs would close it.
 */
final class GroupCommit {
    private static final Duration SYNC_LIMIT = Duration.ofMinutes(10);
    // What lies further ahead of every cursor is a backlog, and is kept out of the page cache.
    private static final long CACHED_BYTES = 256 << 20;
    // Groups this large mean that capture is catching up, when fewer syncs are worth more than a few milliseconds.
    private static final long BULK_BYTES = 192 << 10;
    private static final Duration BULK_PAUSE = Duration.ofMillis(10);
    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(30);

    final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    /** How far the foremost cursor has read, roughly. */
    final AtomicLong readOffset = new AtomicLong();

    volatile boolean duringSnapshot;

    private final JournalState state;
    private final Segments segments;
    private final long segmentBytes;
    private final Consumer<OniException> onFailure;
    private final Thread syncer = Threads.create("journal", this::syncUntilClosed);
    private final Queue<Consumer<SegmentWriter>> pending = new ConcurrentLinkedQueue<>();
    private final AtomicReference<@Nullable OniException> failure = new AtomicReference<>();
    private final AtomicLong requested = new AtomicLong();

    // Guards the next five fields and the state. Whenever it is free, the writer stands at the end of a unit.
    private final ReentrantLock lock = new ReentrantLock();
    private final Bytes buffer = new Bytes(512 << 10);
    private final Appender appender = new Appender(task -> Threads.create("journal-write", task), this::isReadSoon);
    private SegmentWriter writer;
    private long headLength;
    private boolean checkpointMoved;

    private volatile long served;
    private volatile Mark durable;
    private volatile @Nullable Checkpoint durableCheckpoint;
    private volatile boolean closing;

    GroupCommit(Recovery recovered, Segments segments, long segmentBytes, Consumer<OniException> onFailure)
            throws IOException {
        this.segments = segments;
        this.segmentBytes = segmentBytes;
        this.onFailure = onFailure;
        state = recovered.state();
        writer = new SegmentWriter(
                recovered.segments().get(recovered.segments().size() - 1), recovered.length(), buffer, appender);
        durable = new Mark(state.lastSequence, writer.segment().baseOffset() + recovered.length());
        durableCheckpoint = state.checkpoint();
        syncer.start();
    }

    void append(
            Header header,
            @Nullable Begin oldestOpen,
            Chunks changes,
            String audience,
            Map<String, Map<String, String>> notes) {
        lock.lock();
        try {
            checkUsable();
            takePending();
            long start = writer.length();
            long stamp = Math.max(header.commitTime() * 1_000_000, state.lastStamp + 1);
            EntryHead head = new EntryHead(state.lastSequence + 1, stamp, header, oldestOpen, audience, duringSnapshot);
            try {
                notes.forEach((key, fields) -> writer.appendState(Frames.NOTE, StateCodec.encode(key, fields), true));
                writer.appendEntry(head, changes);
            } catch (RuntimeException | Error unfinished) {
                writer.cutTo(start);
                throw unfinished;
            }
            notes.forEach(state::apply);
            state.apply(head);
            checkpointMoved &= header.commitLsn() == 0;
        } catch (IOException e) {
            throw fail(e);
        } finally {
            lock.unlock();
        }
    }

    Mark uninterrupted(Runnable appends) {
        lock.lock();
        try {
            Mark before = appended();
            appends.run();
            return before;
        } finally {
            lock.unlock();
        }
    }

    void advance(Checkpoint checkpoint) {
        lock.lock();
        try {
            state.setCheckpoint(checkpoint);
            checkpointMoved = true;
        } finally {
            lock.unlock();
        }
    }

    @Nullable
    Checkpoint checkpoint() {
        lock.lock();
        try {
            return state.checkpoint();
        } finally {
            lock.unlock();
        }
    }

    Mark appended() {
        lock.lock();
        try {
            return new Mark(state.lastSequence, writer.segment().baseOffset() + writer.length());
        } finally {
            lock.unlock();
        }
    }

    Mark durable() {
        return durable;
    }

    @Nullable
    Checkpoint durableCheckpoint() {
        return durableCheckpoint;
    }

    /** Only for use after {@link #close()}. */
    Segment newestSegment() {
        return writer.segment();
    }

    void enqueue(int type, byte[] payload) {
        pending.add(target -> target.appendState(type, payload, false));
        requestSync();
    }

    long requestSync() {
        long ticket = requested.incrementAndGet();
        LockSupport.unpark(syncer);
        return ticket;
    }

    void awaitSync() {
        long ticket = requestSync();
        if (!Threads.await(() -> served >= ticket || !syncer.isAlive(), SYNC_LIMIT)) {
            throw fail(new IOException("a sync has not finished in " + SYNC_LIMIT.toMinutes() + " minutes"));
        }
        if (served < ticket) {
            checkUsable();
        }
    }

    void close() {
        closing = true;
        requestSync();
        Threads.join(syncer, CLOSE_LIMIT);
    }

    private void syncUntilClosed() {
        try {
            try {
                boolean last = false;
                while (!last && failure.get() == null) {
                    last = closing;
                    long ticket = requested.get();
                    if (ticket == served && !last) {
                        LockSupport.park(this);
                    } else {
                        long from = durable.offset();
                        syncOnce();
                        served = ticket;
                        if (durable.offset() - from >= BULK_BYTES) {
                            Thread.sleep(BULK_PAUSE.toMillis());
                        }
                    }
                }
            } finally {
                appender.close();
            }
        } catch (IOException e) {
            fail(e);
        } catch (InterruptedException | RuntimeException | Error e) {
            fail(new IOException(e));
        }
    }

    private void syncOnce() throws IOException {
        Mark mark;
        Checkpoint checkpoint;
        Appender.Pending writes;
        lock.lock();
        try {
            if (failure.get() != null) {
                throw new IOException("an earlier write failed");
            }
            takePending();
            checkpoint = state.checkpoint();
            if (checkpointMoved && checkpoint != null) {
                writer.appendState(Frames.CHECKPOINT, StateCodec.encode(checkpoint), false);
                checkpointMoved = false;
            }
            writes = writer.writeOut();
            if (writer.length() - headLength >= segmentBytes) {
                writes.await();
                roll();
            }
            mark = appended();
        } finally {
            lock.unlock();
        }
        if (!mark.equals(durable)) {
            writes.await();
            writer.sync(mark.offset() - writer.segment().baseOffset());
            boolean newEntries = mark.sequence() > durable.sequence();
            durableCheckpoint = checkpoint;
            durable = mark;
            if (newEntries) {
                listeners.forEach(Runnable::run);
            }
        }
    }

    private void roll() throws IOException {
        Segment full = writer.segment();
        writer.sync(writer.length());
        appender.finish();
        Segment next = new Segment(
                full.nextFile(),
                full.journalId(),
                state.lastSequence + 1,
                appended().offset(),
                state.lastStamp);
        next.create(state.restate());
        headLength = Files.size(next.file());
        writer = new SegmentWriter(next, headLength, buffer, appender);
        segments.add(next);
    }

    private boolean isReadSoon() {
        return writer.segment().baseOffset() + writer.length() - readOffset.get() < CACHED_BYTES;
    }

    private void takePending() {
        for (Consumer<SegmentWriter> frame = pending.poll(); frame != null; frame = pending.poll()) {
            frame.accept(writer);
        }
    }

    private void checkUsable() {
        OniException failed = failure.get();
        if (failed != null) {
            throw failed;
        }
        if (closing) {
            throw new OniException("The journal is closed, since the engine has stopped.");
        }
    }

    /** After a failed sync the system may have dropped the pages, so no later sync proves anything. */
    private OniException fail(IOException cause) {
        OniException failed = new OniException(
                "Cannot write the journal " + segments.oldest().file().getParent() + ": " + StateFiles.describe(cause)
                        + ". Free space on that disk or repair it, and start again; capture resumes where it stood.",
                cause);
        OniException earlier = failure.compareAndExchange(null, failed);
        if (earlier != null) {
            return earlier;
        }
        LockSupport.unpark(syncer);
        onFailure.accept(failed);
        return failed;
    }
}
