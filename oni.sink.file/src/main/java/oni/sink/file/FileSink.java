package oni.sink.file;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import oni.api.change.JournalEntry;
import oni.api.change.Position;
import oni.api.change.Transaction;
import oni.api.log.Log;
import oni.api.sink.Held;
import oni.api.sink.Sink;
import oni.api.sink.SinkContext;
import oni.api.sink.SinkException;
import oni.disk.Appender;
import oni.format.sql.UnfitException;
import oni.format.text.TransactionWriter;
import org.jspecify.annotations.Nullable;

/** Writes staged files on the engine's thread, and commits each flush on another while the engine writes on. */
final class FileSink implements Sink {
    private final FileTarget target;
    private final Staging staging;
    private final Log log;
    private final Held held;
    private final Background background;
    private final OpenFile current;
    private final TransactionWriter writer;

    private List<StagedFile> finished = new ArrayList<>();
    private @Nullable Position last;
    private volatile long rollDueNanos = System.nanoTime();
    private volatile @Nullable SinkException backgroundFault;

    /** True from a write to the next flush. Only while it is false may the committer finish the current file. */
    private boolean writing;

    // These two belong to the committer.
    private @Nullable StoredPosition stored;
    private boolean rollScheduled;

    FileSink(FileTarget target, Staging staging, Optional<StoredPosition> recovered, SinkContext context) {
        this.target = target;
        this.staging = staging;
        log = context.log();
        held = recovered.<Held>map(found -> new Held.UpTo(found.position())).orElseGet(Held.Nothing::new);
        background = new Background("oni-" + target.extension() + "-w" + context.workerId());
        current = new OpenFile(
                staging, recovered.map(StoredPosition::fileNumber).orElse(0L), background.threads("write"));
        writer = target.format().apply(current);
    }

    @Override
    public Held held() {
        return held;
    }

    @Override
    public void write(JournalEntry entry) throws SinkException {
        if (!writing) {
            synchronized (this) {
                writing = true;
            }
        }
        try {
            if (!current.isOpen()) {
                current.open(FileNames.committed(entry, target.extension()));
            }
            writer.write(entry);
            last = entry.position();
            if (current.length() >= target.rolling().bytes()) {
                writer.flush();
                finished.add(finishCurrent());
            }
        } catch (IOException e) {
            throw fault(e);
        } catch (UnfitException e) {
            throw SinkException.permanent(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public CompletionStage<?> flush() throws SinkException {
        try {
            if (current.isOpen()) {
                writer.flush();
                if (System.nanoTime() - rollDueNanos >= 0) {
                    finished.add(finishCurrent());
                }
            }
        } catch (IOException e) {
            throw fault(e);
        }
        Batch batch = new Batch(
                finished,
                current.isOpen() ? current.file() : null,
                current.writeOut(),
                new StoredPosition(Objects.requireNonNull(last), current.number(), current.length()));
        finished = new ArrayList<>();
        synchronized (this) {
            writing = false;
        }
        CompletableFuture<Void> done = new CompletableFuture<>();
        background.later(0, () -> {
            try {
                commit(batch);
                done.complete(null);
            } catch (IOException e) {
                done.completeExceptionally(fail(e));
            } catch (SinkException | RuntimeException | Error e) {
                done.completeExceptionally(e);
            }
        });
        return done;
    }

    private void commit(Batch batch) throws IOException, SinkException {
        SinkException earlier = backgroundFault;
        if (earlier != null) {
            throw earlier;
        }
        List<StagedFile> written = new ArrayList<>(batch.finished());
        if (batch.unfinished() != null) {
            written.add(batch.unfinished());
        }
        batch.writes().await();
        background.sync(staging, written);
        if (stored == null || stored.fileNumber() != batch.position().fileNumber()) {
            staging.syncNames();
        }
        staging.store(batch.position());
        stored = batch.position();
        staging.publish(batch.finished());
        if (batch.unfinished() != null && !rollScheduled) {
            scheduleRoll();
        }
    }

    private void scheduleRoll() {
        rollScheduled = true;
        background.later(rollDueNanos - System.nanoTime(), this::rollIfIdle);
    }

    /** Finishes a file that no further flush has come for. If one is on its way, its commit schedules this again. */
    private void rollIfIdle() {
        rollScheduled = false;
        if (System.nanoTime() - rollDueNanos < 0) {
            scheduleRoll();
            return;
        }
        try {
            StagedFile file;
            synchronized (this) {
                if (writing || backgroundFault != null || !current.isOpen() || !isCurrentCommitted()) {
                    return;
                }
                file = finishCurrent();
            }
            staging.publish(List.of(file));
        } catch (IOException e) {
            log.warn("SINK", String.valueOf(fail(e).getMessage()));
        }
    }

    private boolean isCurrentCommitted() {
        return stored != null && stored.fileNumber() == current.number() && stored.fileLength() == current.length();
    }

    private StagedFile finishCurrent() throws IOException {
        rollDueNanos = System.nanoTime() + target.rolling().period().toNanos();
        return current.finish();
    }

    @Override
    public void writeIncomplete(Transaction transaction) throws SinkException {
        try {
            try (OutputStream out = staging.createIncomplete()) {
                TransactionWriter once = target.format().apply(out);
                once.write(transaction);
                once.flush();
            }
            staging.publishIncomplete(FileNames.incomplete(transaction, target.extension()));
        } catch (IOException e) {
            throw fault(e);
        }
    }

    @Override
    public void close() {
        if (!background.stopThen(this::settle)) {
            log.warn("SINK", target.directory() + " does not answer, and stays locked until it does.");
        }
    }

    /** Does now what the next opening would do, so that consumers get all that was flushed. */
    private void settle() {
        try (staging) {
            current.close();
            staging.recover();
        } catch (IOException | SinkException e) {
            log.warn("SINK", "Hidden files in " + target.directory() + " wait for the next opening: " + e.getMessage());
        }
    }

    /** Bars all later commits, which would otherwise publish files out of order. */
    private SinkException fail(IOException cause) {
        SinkException fault = fault(cause);
        backgroundFault = fault;
        return fault;
    }

    private SinkException fault(IOException cause) {
        return Faults.of(target.directory(), cause);
    }

    private record Batch(
            List<StagedFile> finished,
            @Nullable StagedFile unfinished,
            Appender.Pending writes,
            StoredPosition position) {}
}
