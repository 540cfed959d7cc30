package oni.engine.capture;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import oni.engine.capture.TableState.Phase;
import oni.engine.catalog.CatalogTable;
import oni.engine.config.TableName;
import oni.engine.journal.Journal;
import oni.engine.source.SqlNames;
import oni.engine.stream.ColumnList;
import oni.engine.transaction.Checkpoint;

/** A worker's tables, as notes in its journal. */
public record Roster(Journal journal) {
    private static final String PREFIX = "table\t";
    private static final String COLUMNS = "columns\t";

    public List<TableState> all() {
        return journal.notes(PREFIX).values().stream().map(TableState::of).toList();
    }

    public List<TableState> in(Phase phase) {
        return all().stream().filter(table -> table.phase() == phase).toList();
    }

    boolean hasAnyIn(Phase phase) {
        return !in(phase).isEmpty();
    }

    public Optional<TableState> find(TableName name) {
        return Optional.of(journal.note(key(name)))
                .filter(fields -> !fields.isEmpty())
                .map(TableState::of);
    }

    public boolean isIn(TableName name, Phase phase) {
        return find(name).filter(table -> table.phase() == phase).isPresent();
    }

    public void put(TableState table) {
        journal.put(key(table.name()), table.fields());
    }

    public void remove(TableName name) {
        journal.put(key(name), Map.of());
        journal.put(COLUMNS + key(name), Map.of());
    }

    /** Keeps the columns that a table joins with, so that a later difference can be named. */
    void putColumns(CatalogTable table) {
        journal.put(
                COLUMNS + key(table.name()),
                table.columns().stream()
                        .collect(Collectors.toMap(
                                column -> String.format(Locale.ROOT, "%05d", column.number()),
                                column -> SqlNames.quoted(column.name()) + " " + column.typeName())));
    }

    List<ColumnList.Item> columns(TableName name) {
        return ColumnList.split(String.join(",", new TreeMap<>(journal.note(COLUMNS + key(name))).values()));
    }

    /** Returns the notes for a new journal, in which the captured tables must join again. */
    public Map<String, Map<String, String>> notesForNewJournal() {
        Map<String, Map<String, String>> notes = new HashMap<>();
        for (TableState table : all()) {
            notes.put(key(table.name()), (table.phase() == Phase.CAPTURED ? table.in(Phase.JOINING) : table).fields());
        }
        return notes;
    }

    /** Notes, before the fact, that a table leaves the session, so that its last commit may not be sent again. */
    public void prepareToLoseTable() {
        Checkpoint now = journal.checkpoint();
        if (now != null && !now.withLastCommitAbsent(true).equals(journal.durableCheckpoint())) {
            journal.advance(now.withLastCommitAbsent(true));
            journal.sync();
        }
    }

    private static String key(TableName name) {
        return PREFIX + name.noteKey();
    }
}
