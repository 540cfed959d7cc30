package oni.sink.jdbc.apply;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oni.api.change.Bytes;
import oni.api.change.Change;
import oni.api.change.Position;
import oni.api.change.Row;
import oni.format.sql.Statements;
import oni.format.sql.TargetTable;
import oni.format.sql.UnfitException;
import oni.sink.jdbc.connect.Product;
import oni.sink.jdbc.connect.Session;
import oni.sink.jdbc.table.Copy;
import oni.sink.jdbc.table.Rules;
import oni.sink.jdbc.table.Syncs;

/** Writes one layout of one table, within the session's transaction. */
public final class TableWriter {
    private final Session session;
    private final Applier applier;
    private final Copy copy;
    private final Rules rules;
    private final Bytes buffer;
    private final Images images;
    private final Halts halts;
    private final RowWriter rows;
    private Optional<SeenKeys> seenKeys = Optional.empty();
    private boolean lenient;

    /** A scratch buffer for each thread, which all writers of a sink share. */
    public record Buffers(Bytes gathering, Bytes applying) {}

    /** Makes a writer, without a word to the target. */
    public TableWriter(Session session, Applier applier, Copy copy, Rules rules, Buffers buffers) {
        this.session = session;
        this.applier = applier;
        this.copy = copy;
        this.rules = rules;
        buffer = buffers.applying;
        images = new Images(copy, buffers.gathering);
        Images applying = new Images(copy, buffers.applying);
        halts = new Halts(copy.table(), applying, session.faults());
        rows = copy.table().key().isEmpty()
                ? new KeylessWriter(images, store(copy), new Sets(session), halts)
                : new KeyedWriter(session, applier, copy, images, applying, store(copy), halts, rules.reorderBytes());
    }

    /** Returns the table that it writes. */
    public TargetTable table() {
        return copy.table();
    }

    /** Returns what the target has made of it. */
    public Copy copy() {
        return copy;
    }

    /** Takes up the table's state of sync. Unless that only became a gap, settle first. */
    public void follow(Syncs syncs) {
        lenient = rules.overwrites() || syncs.isUnsettled(table().source());
        if (rows instanceof KeyedWriter keyed) {
            boolean evicts = syncs.evicts(table().source());
            seenKeys = syncs.seenKeys(table())
                    .map(seen -> new Copy(seen, copy.keyFits(), List.of(), false, List.of(), Map.of()))
                    .map(seen -> new SeenKeys(session, seen, store(seen), evicts));
            keyed.follow(seenKeys, evicts && copy.allowsEviction());
        }
    }

    /** Gathers an INSERT, UPDATE, DELETE or READ, and returns by how many bytes that grew what it holds. */
    public long add(Change change, Position position) throws SQLException {
        long before = rows.bytes();
        try {
            rows.add(change, position, lenient);
        } catch (UnfitException e) {
            throw halts.unfit(keyOf(change), position, String.valueOf(e.getMessage()));
        }
        return rows.bytes() - before;
    }

    /** Marks the end of a source transaction. */
    public void endEntry() {
        rows.endEntry();
    }

    /** Hands over what was gathered, at the end of an entry. */
    public Applier.Job take() {
        return rows.take(false);
    }

    /** Applies what was gathered in the middle of an entry, and keeps back rows that cannot go in yet. */
    public void drain() throws SQLException {
        applier.await();
        rows.take(true).run();
    }

    /** Applies everything, at a point where no statement of the source is under way. */
    public void settle() throws SQLException {
        applier.await();
        rows.endEntry();
        take().run();
    }

    /** Empties the table, and forgets what was gathered. */
    public void truncate() throws SQLException {
        take();
        session.execute(new Statements(table()).truncate());
        if (seenKeys.isPresent()) {
            seenKeys.get().clear();
        }
    }

    private Optional<Image> keyOf(Change change) {
        Row row = change.after() == null ? change.before() : change.after();
        try {
            return Optional.ofNullable(row).map(images::keyOf);
        } catch (UnfitException e) {
            return Optional.empty();
        }
    }

    private Store store(Copy table) {
        return session.product() == Product.POSTGRES
                ? new PostgresStore(session, table, buffer)
                : new BatchStore(session, table);
    }
}
