package oni.engine.worker;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import oni.api.engine.OniException;
import oni.api.engine.StartOptions;
import oni.engine.assembler.SpillArea;
import oni.engine.capture.Roster;
import oni.engine.capture.StartPosition;
import oni.engine.config.EngineConfig;
import oni.engine.delivery.Progress;
import oni.engine.io.StateFiles;
import oni.engine.journal.DirectoryLock;
import oni.engine.journal.Journal;
import oni.engine.snapshot.Snapshots;

/** The journals of all workers, open and locked. Worker N's is in the directory wN. */
public final class StateStore implements AutoCloseable {
    private static final String SOURCE_NOTE = "source";

    private final EngineConfig config;
    private final Path root;
    private final Consumer<OniException> onFailure;
    private final DirectoryLock lock;
    private final List<Journal> journals = new CopyOnWriteArrayList<>();

    private StateStore(EngineConfig config, Consumer<OniException> onFailure) throws IOException {
        this.config = config;
        this.onFailure = onFailure;
        root = config.buffering().journalDir();
        StateFiles.createDirectory(config.stateDir());
        lock = DirectoryLock.take(root);
    }

    public static StateStore open(EngineConfig config, StartOptions options, Consumer<OniException> onFailure) {
        StateStore store = null;
        boolean opened = false;
        try {
            store = new StateStore(config, onFailure);
            store.load(options);
            opened = true;
            return store;
        } catch (IOException e) {
            throw failure(e);
        } finally {
            if (store != null && !opened) {
                store.close();
            }
        }
    }

    public static OniException failure(IOException cause) {
        return new OniException(
                "The state cannot be kept: " + StateFiles.describe(cause) + ". Check state_dir, its permissions and its"
                        + " disk.",
                cause);
    }

    /** Returns the modes of the sinks that the stored state knows. */
    public List<String> sinkModes() {
        return journals.stream()
                .flatMap(journal -> Progress.names(journal).stream().map(name -> new Progress(journal, name).mode()))
                .toList();
    }

    List<Journal> journals() {
        return journals;
    }

    Journal addJournal() throws IOException {
        Journal journal = openJournal(journals.size());
        journals.add(journal);
        return journal;
    }

    SpillArea spillArea(int workerId) throws IOException {
        return new SpillArea(directory(workerId).resolve("spill"));
    }

    /** Returns the server's name at the first connection. Sinks may key their positions on it, so it never changes. */
    public Optional<String> server() {
        return Optional.ofNullable(journals.get(0).note(SOURCE_NOTE).get("server"));
    }

    public void rememberSource(String server) {
        Journal first = journals.get(0);
        first.put(
                SOURCE_NOTE,
                Map.of(
                        "server",
                        server().orElse(server),
                        "database",
                        config.source().database()));
        first.sync();
    }

    @Override
    public void close() {
        journals.forEach(Journal::close);
        try {
            lock.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void load(StartOptions options) throws IOException {
        boolean afresh = options.newJournal() || options.lsn().isPresent();
        // Without this pointer, a moved or deleted journal would look like a first start, which begins at "now".
        Path pointer = config.stateDir().resolve("journal-location");
        String last = Files.exists(pointer) ? new String(Files.readAllBytes(pointer), StandardCharsets.UTF_8) : "";
        if (!afresh && Files.exists(pointer) && !Journal.existsIn(directory(0))) {
            throw new OniException("There is no journal in " + root + ", but there was one in " + last.strip()
                    + ". Move it here, or start with -R to begin a new one from now.");
        }
        do {
            addJournal();
        } while (Files.isDirectory(directory(journals.size())));
        if (afresh) {
            beginAfresh(options);
        }
        if (!last.equals(root + "\n")) {
            StateFiles.replace(pointer, out -> out.write((root + "\n").getBytes(StandardCharsets.UTF_8)));
        }
        checkFitsConfig();
    }

    private void checkFitsConfig() {
        String database = journals.get(0)
                .note(SOURCE_NOTE)
                .getOrDefault("database", config.source().database());
        if (!database.equals(config.source().database())) {
            throw new OniException("The journal in " + root + " is of the database " + database + ", not "
                    + config.source().database() + ". Give this config its own state_dir.");
        }
        if (!config.threading().splitTransactions()) {
            checkUnused(journals.subList(1, journals.size()));
        }
    }

    private void checkUnused(List<Journal> spare) {
        refuseBacklog(spare, "Going on with one worker", "Set threading.split_transactions: true again. Then start");
        if (spare.stream().anyMatch(journal -> !new Roster(journal).all().isEmpty())) {
            throw new OniException("The tables are spread over " + journals.size() + " workers, and keep their workers."
                    + " Set threading.split_transactions: true again, or start with -R to go on from now with one.");
        }
    }

    private static void refuseBacklog(List<Journal> journals, String step, String remedy) {
        for (Journal journal : journals) {
            for (String sink : Progress.names(journal)) {
                long backlog = new Progress(journal, sink).backlogEntries();
                if (backlog > 0) {
                    throw new OniException(step + " would drop " + backlog + " transactions that the sink " + sink
                            + " has not taken. " + remedy + " to deliver them, or run: oni_ripper detach " + sink);
                }
            }
        }
    }

    private void beginAfresh(StartOptions options) throws IOException {
        refuseBacklog(journals, "A new journal", "Start without -R and -l");
        boolean merge = !config.threading().splitTransactions();
        Map<String, Map<String, String>> allTables = new HashMap<>();
        Map<String, Map<String, String>> gaps = new HashMap<>();
        journals.forEach(journal -> allTables.putAll(new Roster(journal).notesForNewJournal()));
        if (options.lsn().isEmpty()) {
            journals.forEach(journal -> gaps.putAll(Snapshots.notesForNewJournal(journal)));
        }
        for (int id = 0; id < journals.size(); id++) {
            Journal old = journals.get(id);
            Map<String, Map<String, String>> notes =
                    new HashMap<>(!merge ? new Roster(old).notesForNewJournal() : id == 0 ? allTables : Map.of());
            notes.putAll(gaps);
            notes.put(SOURCE_NOTE, old.note(SOURCE_NOTE));
            Progress.names(old)
                    .forEach(sink -> notes.putAll(new Progress(old, sink)
                            .noteForNewJournal(config.snapshot().initial())));
            options.lsn().ifPresent(lsn -> notes.putAll(StartPosition.noteFromCommandLine(lsn)));
            old.replace(notes);
            journals.set(id, openJournal(id));
        }
    }

    private Journal openJournal(int workerId) throws IOException {
        return Journal.open(directory(workerId), config.buffering().segmentBytes(), onFailure);
    }

    private Path directory(int workerId) {
        return root.resolve("w" + workerId);
    }
}
