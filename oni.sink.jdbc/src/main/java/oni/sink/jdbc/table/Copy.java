package oni.sink.jdbc.table;

import java.util.List;
import java.util.Map;
import oni.api.change.Table;
import oni.format.sql.TargetTable;

/**
 * A table of the target that was found able to take a layout's rows.
 *
 * @param fits one for each column of the layout
 * @param ownColumns the names of the writable columns that only the target has
 * @param refusesDuplicateKeys whether an index refuses a second row with the same key at once
 * @param otherUniqueKeys the column numbers of each other such index, if all its columns come from the source
 * @param castTypes PostgreSQL's type for each column name
 */
public record Copy(
        TargetTable table,
        List<Fit> fits,
        List<String> ownColumns,
        boolean refusesDuplicateKeys,
        List<List<Integer>> otherUniqueKeys,
        Map<String, String> castTypes) {
    /** Returns the same table as if it had another key. Without any, a row is found by all its values. */
    public Copy keyedBy(List<Integer> key) {
        Table source = table.source();
        Table rekeyed = new Table(source.database(), source.owner(), source.name(), source.columns(), key);
        return new Copy(
                new TargetTable(table.dialect(), rekeyed, table.name(), table.columns()),
                fits,
                ownColumns,
                false,
                List.of(),
                castTypes);
    }

    /**
     * Tells whether a snapshot may have to delete rows that hold another row's unique value. It does not if that would
     * lose what only the target knows about them, or if no index on the key speeds up the check at its end.
     */
    public boolean allowsEviction() {
        return refusesDuplicateKeys && !otherUniqueKeys.isEmpty() && ownColumns.isEmpty();
    }

    /** Returns those of {@link #fits()} that make the key, in its order. */
    public List<Fit> keyFits() {
        return table.source().key().stream().map(fits::get).toList();
    }
}
