package oni.engine.snapshot;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oni.api.change.Op;
import oni.api.engine.Status;
import oni.engine.config.TableName;
import oni.engine.io.Deadline;
import oni.engine.journal.Journal;
import oni.engine.journal.Mark;
import oni.engine.transaction.ChangeReader;
import oni.engine.transaction.Chunks;
import org.jspecify.annotations.Nullable;

/**
 * The unfinished snapshots of one worker, and the windows of the chunks that are being read. Its lock puts each chunk
 * and each transaction of the stream into one order: either the window has seen the transaction, or the chunk is in the
 * journal before it.
 */
final class Jobs {
    /** A job with its table, as they were when a reader took it. */
    record Claim(Job job, Subject subject) {}

    private final SnapshotContext context;
    private final Journal journal;
    private final ChangeReader reader;
    private final Map<TableName, Job> jobs = new LinkedHashMap<>();
    private final Map<TableName, Subject> captured = new LinkedHashMap<>();
    private final List<Window> windows = new ArrayList<>();
    private volatile boolean watching;

    Jobs(SnapshotContext context) {
        this.context = context;
        journal = context.journal();
        reader = new ChangeReader(journal::layout);
        journal.notes(Job.PREFIX).values().stream().map(Job::of).forEach(job -> jobs.put(job.table, job));
        journal.setDuringSnapshot(!jobs.isEmpty());
    }

    synchronized void setCaptured(Subject subject) {
        captured.put(subject.table().name(), subject);
    }

    synchronized void setNotCaptured(TableName table) {
        captured.remove(table);
    }

    synchronized Optional<Subject> subject(TableName table) {
        return Optional.ofNullable(captured.get(table));
    }

    /** Starts a snapshot of a captured table, or starts over with the sinks of the one under way as well. */
    synchronized void request(Subject subject, String audience) {
        TableName table = subject.table().name();
        Job earlier = jobs.remove(table);
        Job job = new Job(table, earlier == null ? audience : union(earlier.audience, audience));
        // A keyless table comes in one entry, later. Until then its sinks must bear with changes to rows that they
        // lack.
        OwnEntry.of(subject.isKeyless() ? Op.GAP : Op.SYNC_BEGIN, subject.output())
                .appendTo(journal, job.audience, job.note(false));
        jobs.put(table, job);
        journal.setDuringSnapshot(true);
    }

    /**
     * Returns the place before these requests. No transaction of the stream lies between there and the last of them.
     */
    synchronized Mark requestAll(String audience) {
        return journal.uninterrupted(() -> captured.values().forEach(subject -> request(subject, audience)));
    }

    /** Starts over if a snapshot is under way. */
    synchronized void restart(Subject subject) {
        Job job = jobs.get(subject.table().name());
        if (job != null) {
            request(subject, job.audience);
        }
    }

    /** Starts over with each table that is being read in chunks, and returns how many those are. */
    synchronized int restartChunked() {
        List<Subject> chunked = captured.values().stream()
                .filter(subject ->
                        !subject.isKeyless() && jobs.containsKey(subject.table().name()))
                .toList();
        chunked.forEach(this::restart);
        return chunked.size();
    }

    synchronized boolean cancel(TableName table) {
        Job job = remove(table);
        if (job != null) {
            journal.put(job.noteKey(), Map.of());
        }
        return job != null;
    }

    synchronized boolean isEmpty() {
        return jobs.isEmpty();
    }

    /** Returns how many jobs a reader could take now. */
    synchronized long available() {
        return jobs.values().stream().filter(this::isAvailable).count();
    }

    /** Takes one job that has rows to read, or else all those that wait only for their end. */
    synchronized List<Claim> claim() {
        List<Job> taken = jobs.values().stream()
                .filter(job -> !job.read && isAvailable(job))
                .findFirst()
                .map(List::of)
                .orElseGet(
                        () -> jobs.values().stream().filter(this::isAvailable).toList());
        taken.forEach(job -> job.claimed = true);
        return taken.stream()
                .map(job -> new Claim(job, subject(job.table).orElseThrow()))
                .toList();
    }

    /** Gives a job back, and returns whether its problem is news. */
    synchronized boolean unclaim(Job job, String problem, Duration pause) {
        boolean news = !problem.equals(job.problem);
        job.claimed = false;
        job.problem = problem;
        job.retryAt = Deadline.in(pause);
        return news;
    }

    /** Tells whether the job is still the table's, and the table still captured, with the same transforms. */
    synchronized boolean isCurrent(Claim claim) {
        return jobs.get(claim.job().table) == claim.job() && claim.subject().equals(captured.get(claim.job().table));
    }

    synchronized void finish(Claim claim) {
        if (isCurrent(claim)) {
            OwnEntry.of(Op.SYNC_END, claim.subject().output())
                    .appendTo(journal, claim.job().audience, Map.of(claim.job().noteKey(), Map.of()));
            finished(claim.job());
        }
    }

    synchronized void finished(Job job) {
        remove(job.table);
        context.log().info("SNAPSHOT", job.table + " is complete, with " + job.rows + " rows");
    }

    synchronized Window openWindow(Subject subject) {
        Window window = new Window(subject.output().table());
        windows.add(window);
        watching = true;
        return window;
    }

    synchronized void closeWindow(Window window) {
        windows.remove(window);
        watching = !windows.isEmpty();
    }

    /** Shows the open windows a transaction that is about to be journalled. */
    void observe(Chunks changes) {
        // A transaction that finds no window was committed before any later query began, which therefore sees it.
        if (watching) {
            synchronized (this) {
                for (ChangeReader change = reader.over(changes); change.next(); ) {
                    for (Window window : windows) {
                        window.observe(change);
                    }
                }
            }
        }
    }

    synchronized List<Status.Snapshot> status() {
        return jobs.values().stream()
                .map(job -> new Status.Snapshot(
                        job.table.owner(),
                        job.table.name(),
                        context.workerId(),
                        job.rows,
                        job.read ? job.rows : job.total < 0 ? -1 : Math.max(job.rows, job.total),
                        captured.containsKey(job.table) ? job.problem : "the table is not being captured"))
                .toList();
    }

    private @Nullable Job remove(TableName table) {
        Job job = jobs.remove(table);
        journal.setDuringSnapshot(!jobs.isEmpty());
        return job;
    }

    private boolean isAvailable(Job job) {
        return !job.claimed && captured.containsKey(job.table) && job.retryAt.hasPassed();
    }

    private static String union(String one, String other) {
        return one.isEmpty() || other.isEmpty()
                ? ""
                : Stream.of((one + "," + other).split(",", -1)).distinct().collect(Collectors.joining(","));
    }
}
