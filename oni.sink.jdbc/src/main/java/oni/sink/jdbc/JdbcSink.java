package oni.sink.jdbc;

import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import oni.api.change.Change;
import oni.api.change.ChangeCursor;
import oni.api.change.JournalEntry;
import oni.api.change.Op;
import oni.api.change.Position;
import oni.api.sink.Held;
import oni.api.sink.Sink;
import oni.api.sink.SinkException;
import oni.format.sql.UnfitException;
import oni.sink.jdbc.apply.Applier;
import oni.sink.jdbc.apply.TableWriter;
import oni.sink.jdbc.connect.Refusal;
import oni.sink.jdbc.connect.Session;
import oni.sink.jdbc.table.Bookmark;
import oni.sink.jdbc.table.Syncs;
import org.jspecify.annotations.Nullable;

/**
 * Applies whole entries, many to a transaction, and commits the position with them.
 *
 * <p>Between entries no transaction holds a lock: an entry that had to write is committed at its end. So DDL, which
 * runs in another session, never waits for an earlier entry.
 */
final class JdbcSink implements Sink {
    private final Session session;
    private final Applier applier;
    private final Bookmark bookmark;
    private final Syncs syncs;
    private final Writers writers;
    private final Held held;
    private final long batchBytes;
    private final Set<TableWriter> gathering = new LinkedHashSet<>();
    private final Set<TableWriter> inEntry = new LinkedHashSet<>();
    private long gatheredBytes;
    private boolean hasWritten;
    private @Nullable Position uncommitted;

    JdbcSink(
            Session session,
            Applier applier,
            Bookmark bookmark,
            Held held,
            Syncs syncs,
            Writers writers,
            long batchBytes) {
        this.batchBytes = batchBytes;
        this.session = session;
        this.applier = applier;
        this.bookmark = bookmark;
        this.held = held;
        this.syncs = syncs;
        this.writers = writers;
    }

    @Override
    public Held held() {
        return held;
    }

    @Override
    public void write(JournalEntry entry) throws SinkException {
        Position position = entry.position();
        try {
            TableWriter last = null;
            for (ChangeCursor change = entry.changes(); change.next(); ) {
                if (change.before() == null && change.after() == null) {
                    event(change, position);
                    continue;
                }
                TableWriter writer = writers.of(change.table());
                if (writer != last) {
                    inEntry.add(writer);
                    last = writer;
                }
                gatheredBytes += writer.add(change, position);
                if (gatheredBytes > batchBytes) {
                    drain();
                }
            }
            inEntry.forEach(TableWriter::endEntry);
            gathering.addAll(inEntry);
            inEntry.clear();
            uncommitted = position;
            // At half, so that a small entry is seldom the one that has to be applied in parts.
            if (hasWritten || gatheredBytes > batchBytes / 2) {
                commit();
            }
        } catch (SQLException e) {
            throw fault(e);
        } catch (UnfitException e) {
            throw SinkException.permanent(String.valueOf(e.getMessage()), null);
        }
    }

    @Override
    public CompletionStage<?> flush() throws SinkException {
        try {
            if (uncommitted != null) {
                commit();
            }
        } catch (SQLException e) {
            throw fault(e);
        }
        writers.rest();
        return applier.outcome()
                .exceptionallyCompose(cause ->
                        CompletableFuture.failedFuture(cause instanceof SQLException sql ? worded(sql) : cause));
    }

    @Override
    public void close() {
        applier.shutDown();
        if (isIdle()) {
            session.close();
        } else {
            session.abort();
        }
        writers.rest();
    }

    private void event(Change change, Position position) throws SQLException {
        if (change.op() == Op.GAP && uncommitted != null && !hasWritten && inEntry.isEmpty()) {
            // A gap ends evictions, which earlier entries may need. Their locks must not block a schema change.
            commit();
        }
        applier.await();
        hasWritten = true;
        switch (change.op()) {
            case SCHEMA -> writers.evolve(change);
            case TRUNCATE -> writers.of(change.table()).truncate();
            case GAP -> writers.gap(change.table());
            default -> sync(change, position);
        }
    }

    private void sync(Change change, Position position) throws SQLException {
        TableWriter writer = writers.of(change.table());
        writer.settle();
        if (change.op() == Op.SYNC_END) {
            syncs.end(writer.table());
        } else {
            if (change.table().key().isEmpty()) {
                writer.truncate();
            }
            syncs.begin(writer.copy(), position, writers.tables());
        }
        writer.follow(syncs);
    }

    private void drain() throws SQLException {
        hasWritten = true;
        gathering.addAll(inEntry);
        for (TableWriter writer : gathering) {
            writer.drain();
        }
        gatheredBytes = 0;
    }

    private void commit() throws SQLException {
        Position position = Objects.requireNonNull(uncommitted);
        List<Applier.Job> jobs = gathering.stream().map(TableWriter::take).toList();
        gathering.clear();
        gatheredBytes = 0;
        uncommitted = null;
        applier.start(() -> {
            try {
                for (Applier.Job job : jobs) {
                    job.run();
                }
                bookmark.commit(position);
            } catch (SQLException e) {
                throw blamed(e);
            }
        });
        if (hasWritten) {
            hasWritten = false;
            applier.await();
            writers.drop(syncs.takeFinished());
        }
    }

    /** Waits for the batch under way, unless the thread is interrupted, and tells whether the session is free. */
    private boolean isIdle() {
        try {
            applier.await();
            return true;
        } catch (SQLException e) {
            return applier.outcome().isDone();
        }
    }

    /** Words a fault that the sink's own thread met. One of the batch under way comes first, and may be its cause. */
    private SinkException fault(SQLException cause) {
        try {
            applier.await();
        } catch (SQLException earlier) {
            return worded(earlier);
        }
        return worded(blamed(cause));
    }

    /** To a fenced writer, the other's rows look like duplicates. After a restore, rows seem to be missing. */
    private SQLException blamed(SQLException cause) {
        return session.faults().isPassing(cause) ? cause : bookmark.upset().orElse(cause);
    }

    private SinkException worded(SQLException cause) {
        if (cause instanceof Bookmark.Fenced) {
            return SinkException.unusable(String.valueOf(cause.getMessage()), null);
        }
        if (cause instanceof Bookmark.SetBack) {
            return SinkException.passing(String.valueOf(cause.getMessage()), null);
        }
        String message = session.faults().describe(cause);
        if (session.faults().isPassing(cause)) {
            return SinkException.passing(message, null);
        }
        return SinkException.permanent(
                cause instanceof Refusal
                        ? message
                        : "The target refuses the changes: " + message + ". Put that right in the target, then resume",
                null);
    }
}
