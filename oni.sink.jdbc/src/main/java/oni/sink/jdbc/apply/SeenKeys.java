package oni.sink.jdbc.apply;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import oni.sink.jdbc.connect.Session;
import oni.sink.jdbc.table.Copy;

/** The table in which a sync notes the key of each row that it writes. A key may be in it several times. */
final class SeenKeys {
    private final Session session;
    private final Copy table;
    private final Store store;
    private final boolean exact;

    /** If it is to be exact, the keys that rows give up are taken out again. */
    SeenKeys(Session session, Copy table, Store store, boolean exact) {
        this.session = session;
        this.table = table;
        this.store = store;
        this.exact = exact;
    }

    /** Runs the job that applies these edits, and notes what that did to their keys. */
    void follow(List<Edit> edits, Images images, Applier.Job job) throws SQLException {
        List<Edit> staying = new ArrayList<>();
        List<Edit> left = new ArrayList<>();
        for (Edit edit : exact ? edits : List.<Edit>of()) {
            if (edit.now != null && edit.isInPlace()) {
                staying.add(edit);
            } else if (edit.old != null) {
                left.add(new Edit(edit.old, null, edit.position, true));
            }
        }
        job.run();
        // A row that waits is out of the target, and may come back under another key.
        staying.stream()
                .filter(edit -> edit.waiting)
                .forEach(edit -> left.add(new Edit(edit.key(images), null, edit.position, true)));
        if (!left.isEmpty()) {
            List<Integer> all = IntStream.range(0, table.fits().size()).boxed().toList();
            new BatchStore(session, table.keyedBy(all)).delete(left);
        }
        store.insert(edits.stream()
                .filter(edit -> edit.now != null && !edit.waiting)
                .map(edit -> new Edit(null, edit.key(images), edit.position, false))
                .toList());
    }

    void clear() throws SQLException {
        session.execute("DELETE FROM " + table.table().quoted());
    }
}
