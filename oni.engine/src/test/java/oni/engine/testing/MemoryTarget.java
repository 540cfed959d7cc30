package oni.engine.testing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import oni.api.change.ChangeCursor;
import oni.api.change.JournalEntry;
import oni.api.change.Op;
import oni.api.change.Position;
import oni.api.change.Row;
import oni.api.change.Table;
import oni.api.change.Transaction;
import oni.api.sink.Held;
import oni.api.sink.Sink;
import oni.api.sink.SinkContext;
import oni.api.sink.SinkException;
import oni.api.sink.Target;

/** A transactional target that stores its position with its data, and fails on request. */
public final class MemoryTarget implements Target {
    /** A change. Its images hold the text of each captured value, and are null where they do not apply. */
    public record Seen(Op op, Table table, Map<String, String> before, Map<String, String> after) {
        @Override
        public String toString() {
            Map<String, String> image = after != null ? after : before;
            return op + " " + table.name() + (image == null ? "" : " " + image.values());
        }
    }

    public record Entry(
            Position position,
            int txid,
            int worker,
            boolean hasBegin,
            boolean duringSnapshot,
            String user,
            List<Seen> changes) {}

    /** Is shown each change before it is taken. */
    public interface Guard {
        void check(Seen change) throws SinkException;
    }

    public final Map<Integer, Position> positions = new ConcurrentHashMap<>();
    public final List<String> incomplete = new CopyOnWriteArrayList<>();
    public final AtomicInteger openSinks = new AtomicInteger();
    public final AtomicInteger flushes = new AtomicInteger();
    public volatile Duration flushInterval;
    public volatile boolean down;
    public volatile Guard guard = change -> {};

    private final List<Entry> entries = new ArrayList<>();

    public synchronized List<Entry> entries() {
        return List.copyOf(entries);
    }

    /** Goes back to when it had that many entries. */
    public synchronized void restore(int count) {
        restore(entries().subList(0, count));
    }

    public synchronized void restore(List<Entry> backup) {
        entries.clear();
        entries.addAll(backup);
        positions.clear();
        entries.forEach(entry -> positions.put(entry.worker(), entry.position()));
    }

    public List<Seen> seen() {
        return entries().stream().flatMap(entry -> entry.changes().stream()).toList();
    }

    /** Returns each change in a form such as {@code INSERT t [1, one]}. */
    public List<String> changes() {
        return seen().stream().map(Seen::toString).toList();
    }

    /** Applies the changes to a table as a replica would, and fails on any that a replica would have to refuse. */
    public List<Map<String, String>> replica(String table) {
        Map<List<String>, Map<String, String>> rows = new HashMap<>();
        Set<List<String>> seenInSync = new HashSet<>();
        boolean lenient = false;
        for (Seen change : seen()) {
            if (!change.table().name().equals(table)) {
                continue;
            }
            switch (change.op()) {
                case TRUNCATE -> rows.clear();
                case SYNC_BEGIN -> seenInSync.clear();
                case SYNC_END -> rows.keySet().retainAll(seenInSync);
                default -> {}
            }
            lenient = change.op() == Op.GAP || change.op() == Op.SYNC_BEGIN || (lenient && change.op() != Op.SYNC_END);
            if (change.before() != null && rows.remove(key(change.table(), change.before())) == null && !lenient) {
                throw new AssertionError("no row for " + change);
            }
            if (change.after() != null) {
                seenInSync.add(key(change.table(), change.after()));
                if (rows.put(key(change.table(), change.after()), change.after()) != null && !lenient) {
                    throw new AssertionError("a second row for " + change);
                }
            }
        }
        return List.copyOf(rows.values());
    }

    @Override
    public Sink open(SinkContext context) throws SinkException {
        checkUp();
        openSinks.incrementAndGet();
        return new Sink() {
            private final List<Entry> batch = new ArrayList<>();

            @Override
            public Held held() {
                Position position = positions.get(context.workerId());
                return position == null ? new Held.Nothing() : new Held.UpTo(position);
            }

            @Override
            public void write(JournalEntry entry) throws SinkException {
                List<Seen> changes = read(entry);
                for (Seen change : changes) {
                    guard.check(change);
                }
                batch.add(new Entry(
                        entry.position(),
                        entry.txid(),
                        entry.workerId(),
                        entry.hasBegin(),
                        entry.duringSnapshot(),
                        entry.user().orElse(""),
                        changes));
            }

            @Override
            public Optional<Duration> backlogFlushInterval() {
                return Optional.ofNullable(flushInterval);
            }

            @Override
            public CompletionStage<?> flush() throws SinkException {
                checkUp();
                flushes.incrementAndGet();
                synchronized (MemoryTarget.this) {
                    entries.addAll(batch);
                    positions.put(
                            context.workerId(), batch.get(batch.size() - 1).position());
                }
                batch.clear();
                return CompletableFuture.completedFuture(true);
            }

            @Override
            public void writeIncomplete(Transaction transaction) {
                read(transaction).forEach(change -> incomplete.add(change.toString()));
            }

            @Override
            public void close() {
                openSinks.decrementAndGet();
            }
        };
    }

    private void checkUp() throws SinkException {
        if (down) {
            throw SinkException.passing("the target is down", null);
        }
    }

    private static List<String> key(Table table, Map<String, String> row) {
        return table.key().isEmpty()
                ? new ArrayList<>(row.values())
                : table.key().stream()
                        .map(index -> row.get(table.columns().get(index).name()))
                        .toList();
    }

    private static List<Seen> read(Transaction transaction) {
        List<Seen> changes = new ArrayList<>();
        for (ChangeCursor change = transaction.changes(); change.next(); ) {
            changes.add(new Seen(change.op(), change.table(), image(change.before()), image(change.after())));
        }
        return changes;
    }

    private static Map<String, String> image(Row row) {
        if (row == null) {
            return null;
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (int column = 0; column < row.table().columns().size(); column++) {
            if (row.isCaptured(column)) {
                values.put(row.table().columns().get(column).name(), row.isNull(column) ? null : row.getString(column));
            }
        }
        return values;
    }
}
