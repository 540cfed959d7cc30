package oni.sink.jdbc.apply;

import java.sql.SQLException;
import java.util.List;
import oni.api.change.Row;
import oni.format.sql.TargetColumn;
import oni.sink.jdbc.connect.Session;
import oni.sink.jdbc.table.Copy;

/** Looks rows up while changes are being gathered. That stalls the sink, so it asks only if the answer matters. */
final class TargetProbe implements NetChanges.Probe {
    private final Applier applier;
    private final Images images;
    private final Store byKey;
    private final Store byValues;
    private final boolean hasHiddenValues;
    private boolean lenient;
    private boolean suspectsEvictions;

    TargetProbe(Session session, Applier applier, Copy copy, Images images) {
        this.applier = applier;
        this.images = images;
        byKey = new BatchStore(session, copy);
        byValues = new BatchStore(session, copy.keyedBy(List.of()));
        hasHiddenValues =
                !copy.ownColumns().isEmpty() || copy.table().columns().stream().anyMatch(TargetColumn::isLob);
    }

    void setLenient(boolean on) {
        lenient = on;
    }

    /** Once part of an entry is applied, a row may have gone to a key that only seemed free, for an eviction. */
    void suspectEvictions(boolean on) {
        suspectsEvictions = on;
    }

    /** Two equal rows under one key can stand in for each other, unless they may differ in what we cannot see. */
    @Override
    public boolean has(Image row) throws SQLException {
        return (lenient || hasHiddenValues) && finds(byValues, row);
    }

    @Override
    public boolean hasReplaced(Image key, Row row) throws SQLException {
        return suspectsEvictions && !finds(byValues, images.of(row)) && finds(byKey, key);
    }

    private boolean finds(Store store, Image image) throws SQLException {
        applier.await();
        return !store.present(List.of(image)).isEmpty();
    }
}
