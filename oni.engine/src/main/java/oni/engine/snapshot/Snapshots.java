package oni.engine.snapshot;

import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oni.api.change.Op;
import oni.api.engine.OniException;
import oni.api.engine.Status;
import oni.engine.catalog.SelectedTable;
import oni.engine.config.Endpoint;
import oni.engine.config.TableName;
import oni.engine.journal.Journal;
import oni.engine.journal.Mark;
import oni.engine.row.Layout;
import oni.engine.transaction.Chunks;

/** Keeps a worker's sinks whole where the stream cannot: as tables come, come back or change, and on command. */
public final class Snapshots {
    // What sinks have been told of a table. Its field "layout" is missing if that was in an earlier journal.
    private static final String TOLD = "told\t";
    private static final String ORDER = "resync\t";

    private final SnapshotContext context;
    private final Journal journal;
    private final Jobs jobs;
    private final HashSecrets secrets;
    private final Readers readers;

    public Snapshots(SnapshotContext context) {
        this.context = context;
        journal = context.journal();
        jobs = new Jobs(context);
        readers = new Readers(context, jobs);
        secrets = new HashSecrets(journal);
    }

    /** Returns the notes that make each table begin with a GAP in a journal that goes on from now. */
    public static Map<String, Map<String, String>> notesForNewJournal(Journal old) {
        Map<String, Map<String, String>> notes = new HashMap<>();
        old.notes(TOLD).keySet().forEach(key -> notes.put(key, Map.of("earlier", "true")));
        return notes;
    }

    /** Says, ahead of an acquire, whether the gap is to be mended. */
    public void orderResync(TableName table, boolean resync) {
        if (!resync && jobs.cancel(table)) {
            context.log().warn("SNAPSHOT", "The unfinished snapshot of " + table + " is given up");
        }
        if (jobs.subject(table).isEmpty()) {
            journal.put(key(ORDER, table), Map.of("wanted", Boolean.toString(resync)));
        }
    }

    /** Takes a table whose rows count from now on. It is called before the first of them is journalled. */
    public void joined(SelectedTable table, Charset charset) {
        Subject subject = subject(table, charset);
        boolean known = !journal.note(key(TOLD, table.name())).isEmpty();
        String order = journal.note(key(ORDER, table.name())).get("wanted");
        boolean initial = context.config().get().snapshot().initial();
        boolean resync = order == null ? initial : Boolean.parseBoolean(order) && (known || initial);
        if (known) {
            OwnEntry.of(Op.GAP, subject.output()).appendTo(journal, "", Map.of());
            context.log()
                    .warn(
                            "GAP",
                            "Changes to " + table.name() + " were not captured for a time. "
                                    + (resync
                                            ? "It is being read again."
                                            : "To mend the targets, run: oni_ripper snapshot " + table.name()));
        }
        tellLayout(subject);
        if (resync) {
            jobs.request(subject, "");
        } else {
            jobs.restart(subject);
        }
        secrets.remember(table);
        jobs.setCaptured(subject);
        tend();
    }

    /** Is told once the table's roster entry says that it has joined. */
    public void settled(TableName table) {
        journal.put(key(ORDER, table), Map.of());
    }

    /** Takes a table that a new session goes on capturing, perhaps with other columns than before. */
    public void continued(SelectedTable table, Charset charset) {
        Subject subject = subject(table, charset);
        boolean newLayout = tellLayout(subject);
        List<String> rehashed = secrets.changed(table);
        if (!rehashed.isEmpty()) {
            context.log()
                    .warn(
                            "SNAPSHOT",
                            table.name() + " is being read again, since the secret has changed that hashes "
                                    + String.join(", ", rehashed));
            jobs.request(subject, "");
        } else if (newLayout) {
            if (context.config().get().snapshot().initial()) {
                jobs.request(subject, "");
            } else {
                jobs.restart(subject);
            }
        }
        secrets.remember(table);
        jobs.setCaptured(subject);
    }

    /** Is told that the source has restarted. Chunks run ahead of the stream, so it may have lost what they show. */
    public void sourceRestarted() {
        int count = jobs.restartChunked();
        if (count > 0) {
            context.log()
                    .warn(
                            "SNAPSHOT",
                            "The source has restarted or failed over, so " + count
                                    + " unfinished snapshots start over");
        }
    }

    /** Takes a captured table as the stream has just described it, which an archived layout can make news. */
    public void streamedAs(SelectedTable table, Charset charset) {
        tellLayout(subject(table, charset));
    }

    /** Takes a table whose capture ends. Its snapshot waits for it to come back, unless it has gone for good. */
    public void left(TableName table, boolean forGood) {
        jobs.setNotCaptured(table);
        if (forGood) {
            jobs.cancel(table);
        }
    }

    /** Starts a snapshot of a captured table, for one sink, or for all if the name is empty. */
    public void request(TableName table, String sink) {
        Subject subject = jobs.subject(table)
                .orElseThrow(() -> new OniException(table + " is not being captured. Acquire it first."));
        jobs.request(subject, sink);
        tend();
    }

    /**
     * Starts a snapshot of every captured table for one sink, and returns the place from which it needs no earlier
     * entry.
     */
    public Mark requestAll(String sink) {
        Mark start = jobs.requestAll(sink);
        tend();
        return start;
    }

    /** Takes each transaction of the stream just before it is journalled. */
    public void observe(Chunks changes) {
        jobs.observe(changes);
    }

    public boolean isIdle() {
        return jobs.isEmpty();
    }

    public List<Status.Snapshot> status() {
        return jobs.status();
    }

    /** Takes the server that the stream comes from, which is the only one to read. */
    public void readFrom(Endpoint streaming) {
        readers.readFrom(streaming);
    }

    /** Lets reading begin, once the source is known to be the one that the journal is of. */
    public void enable() {
        readers.enable();
    }

    /** Starts readers for the jobs that have none. */
    public void tend() {
        readers.tend();
    }

    public void stop() {
        readers.stop();
    }

    /** Journals a SCHEMA change if the sinks know the table otherwise, and returns whether it did. */
    private boolean tellLayout(Subject subject) {
        String key = key(TOLD, subject.table().name());
        String told = journal.note(key).get("layout");
        Layout now = subject.output();
        Layout before = told == null ? now : journal.layout(Integer.parseInt(told));
        Map<String, String> note = Map.of("layout", Integer.toString(now.id()));
        if (before.table().equals(now.table())) {
            journal.put(key, note);
            return false;
        }
        OwnEntry.schemaChange(before, now).appendTo(journal, "", Map.of(key, note));
        context.log()
                .info(
                        "SCHEMA",
                        subject.table().name() + " has a new layout, of "
                                + now.table().columns().size() + " columns");
        return true;
    }

    private Subject subject(SelectedTable table, Charset charset) {
        Layout input = new Layout(0, Layout.Shape.plain(table.table(), charset));
        return new Subject(
                table, input, journal.define(table.transforms().open(input).shape()));
    }

    private static String key(String prefix, TableName table) {
        return prefix + table.noteKey();
    }
}
