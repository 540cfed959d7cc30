package oni.sink.jdbc.apply;

import java.sql.SQLException;
import java.util.Optional;
import oni.api.change.Position;
import oni.format.sql.TargetColumn;
import oni.format.sql.TargetTable;
import oni.sink.jdbc.connect.Faults;
import oni.sink.jdbc.connect.Refusal;

/** Words why a row stops the sink: table, key, position and remedy. */
final class Halts {
    private final TargetTable table;
    private final Images images;
    private final Faults faults;

    Halts(TargetTable table, Images images, Faults faults) {
        this.table = table;
        this.images = images;
        this.faults = faults;
    }

    Refusal missing(Edit edit) {
        return diverged(where(Optional.ofNullable(edit.old), edit.position) + "the row is missing");
    }

    Refusal miscounted(Edit edit) {
        return new Refusal("Table " + table.name() + ", near position " + edit.position
                + ": a key matches several rows. Remove the duplicates, and give the table a primary key");
    }

    Refusal duplicate(Edit edit) {
        return diverged(where(edit) + "a row with that key exists already");
    }

    Refusal refused(Edit edit, SQLException fault) {
        if (faults.isDuplicate(fault)) {
            return new Refusal(where(edit) + "a unique index takes the row for a duplicate. If the target's collation"
                    + " merges values that the source tells apart, give the column a binary one. If the source lacks"
                    + " the index, drop it. During a snapshot, drop the index until it ends. Otherwise the copy has"
                    + " diverged: skip the transaction, and run oni_ripper snapshot "
                    + table.source().qualifiedName());
        }
        String reason = faults.describeRow(
                fault, table.columns().stream().map(TargetColumn::name).toList());
        return new Refusal(where(edit) + "the target refuses the row: " + reason
                + ". Change the target's table to take it, or skip the transaction");
    }

    Refusal unfit(Optional<Image> key, Position position, String problem) {
        return new Refusal(where(key, position) + problem + ". Or skip the transaction");
    }

    Refusal crowded(Edit edit) {
        return new Refusal(where(edit) + "too many rows of this transaction wait for another row to give up a unique"
                + " value. Unless the copy has diverged, raise reorder_bytes, and the heap with it");
    }

    private Refusal diverged(String fact) {
        return new Refusal(
                fact + ", so the copy has diverged from the source. To go on, set on_conflict: overwrite or skip the"
                        + " transaction. Then mend it with: oni_ripper snapshot "
                        + table.source().qualifiedName());
    }

    private String where(Edit edit) {
        boolean gone = edit.now == null || table.key().isEmpty();
        return where(Optional.ofNullable(gone ? edit.old : edit.key(images)), edit.position);
    }

    private String where(Optional<Image> key, Position position) {
        String named = key.filter(image -> !table.key().isEmpty())
                .map(image -> ", " + images.describe(image))
                .orElse("");
        return "Table " + table.name() + named + ", at position " + position + ": ";
    }
}
