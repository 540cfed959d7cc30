package oni.engine.snapshot;

import java.util.List;
import java.util.Map;
import oni.engine.catalog.SelectedTable;
import oni.engine.journal.Journal;

/** Which secrets the hashes in the targets were made with. A change of secret leaves a table's layout as it is. */
record HashSecrets(Journal journal) {
    /** Returns the hashed columns that have another secret than when they were last remembered. */
    List<String> changed(SelectedTable table) {
        Map<String, String> before = journal.note(key(table));
        return table.transforms().secretChecks().entrySet().stream()
                .filter(now ->
                        !before.getOrDefault(now.getKey(), now.getValue()).equals(now.getValue()))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    void remember(SelectedTable table) {
        journal.put(key(table), table.transforms().secretChecks());
    }

    private static String key(SelectedTable table) {
        return "hashes\t" + table.name().noteKey();
    }
}
