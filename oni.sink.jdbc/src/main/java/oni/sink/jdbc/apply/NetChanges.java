package oni.sink.jdbc.apply;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import oni.api.change.Position;
import oni.api.change.Row;
import org.jspecify.annotations.Nullable;

/**
 * Folds the changes to a table with a key into one edit for each row.
 *
 * <p>A key does not always identify a row: {@code SET k = k + 1} is logged as 1 to 2, then 2 to 3, and the second
 * change means the row that had 2 all along. Where a row has taken its key in the present transaction, the whole old
 * image therefore decides which row is meant.
 */
final class NetChanges {
    /** Asks the target, where the changes alone do not tell which row is meant. */
    interface Probe {
        /** Tells whether it has a row with exactly these values that an equal one cannot stand in for. */
        boolean has(Image row) throws SQLException;

        /** Tells whether this row may have been evicted, and another has its key there now. */
        boolean hasReplaced(Image key, Row row) throws SQLException;
    }

    private final Images images;
    private final Probe target;
    private List<Edit> edits = new ArrayList<>();

    /** The latest row to take each key. A run of nothing but inserts is never indexed. */
    private final Map<Image, Edit> index = new HashMap<>();

    /** Keys whose row in the target has been deleted or given another key. */
    private final Set<Image> vacated = new HashSet<>();

    private final List<Image> contested = new ArrayList<>();
    private boolean indexed;
    private long bytes;

    NetChanges(Images images, Probe target) {
        this.images = images;
        this.target = target;
    }

    long bytes() {
        return bytes;
    }

    void insert(Row after, Position position, boolean lenient, boolean displaces) {
        if (lenient && !displaces) {
            buildIndex();
        }
        Edit edit = new Edit(null, images.of(after), position, lenient);
        edit.displaces = displaces;
        add(edit);
        if (indexed) {
            link(edit);
        }
    }

    void update(Row before, Row after, Position position, boolean lenient) throws SQLException {
        Image key = images.keyOf(before);
        Edit edit = find(key, before, position, lenient);
        Image now = images.of(after);
        Image newKey = images.keyOf(now);
        boolean unseen = edit.now == null;
        edit.now = edit.now == null ? now : images.merge(edit.now, now);
        bytes += now.size();
        edit.position = position;
        edit.waiting = false;
        edit.lenient |= lenient;
        if (!newKey.equals(key)) {
            if (unseen) {
                disownIfReplaced(edit, key, before);
            }
            leave(edit, key, position);
            edit.key = newKey;
            edit.arrival = position;
            edit.displaces = false;
            link(edit);
        } else if (unseen) {
            link(edit);
        }
    }

    void delete(Row before, Position position, boolean lenient) throws SQLException {
        Image key = images.keyOf(before);
        Edit edit = find(key, before, position, lenient);
        if (edit.now == null) {
            disownIfReplaced(edit, key, before);
        }
        leave(edit, key, position);
        edit.now = null;
        edit.position = position;
        edit.waiting = false;
    }

    /** At a commit the source's keys are unique, so a lenient row that still shares one replaces the others. */
    void endEntry() {
        for (Image key : contested) {
            Edit latest = index.get(key);
            if (latest != null && latest.lenient) {
                displaceTwins(latest);
            }
        }
        contested.clear();
    }

    /** Hands over all edits, and forgets them. */
    List<Edit> take() {
        List<Edit> taken = edits;
        edits = new ArrayList<>();
        index.clear();
        vacated.clear();
        contested.clear();
        indexed = false;
        bytes = 0;
        return taken;
    }

    /** Takes back a new row that cannot go in yet. It does not count towards {@link #bytes()}. */
    void keep(Edit edit, Position latest) {
        // Whichever entry brought it, a row of the latest may now have its key in the target.
        edit.arrival = latest;
        buildIndex();
        edits.add(edit);
        link(edit);
    }

    @SuppressWarnings("ReferenceEquality") // One entry hands over one Position.
    private Edit find(Image key, Row before, Position position, boolean lenient) throws SQLException {
        buildIndex();
        Edit latest = index.get(key);
        if (latest == null) {
            return claim(key, position, lenient);
        }
        if (latest.twin == null && (latest.isInPlace() || latest.arrival != position)) {
            return latest;
        }
        Image image = images.of(before);
        Edit equal = null;
        Edit settled = null;
        for (Edit edit = latest; edit != null; edit = edit.twin) {
            equal = images.same(edit.newImage(), image) ? edit : equal;
            settled = edit.isInPlace() || edit.arrival != position ? edit : settled;
        }
        if (settled != null || vacated.contains(key)) {
            return equal != null ? equal : Objects.requireNonNullElse(settled, latest);
        }
        boolean meansTheTargets = equal == null || ((equal.old != null || equal.outside) && target.has(image));
        return meansTheTargets ? claim(key, position, lenient) : Objects.requireNonNull(equal);
    }

    private Edit claim(Image key, Position position, boolean lenient) {
        // Only one edit can have the target's row.
        Edit edit = new Edit(lenient && vacated.contains(key) ? null : key, null, position, lenient);
        edit.key = key;
        add(edit);
        return edit;
    }

    private void disownIfReplaced(Edit claimed, Image key, Row before) throws SQLException {
        if (target.hasReplaced(key, before)) {
            claimed.old = null;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void leave(Edit edit, Image key, Position position) {
        if (edit.isInPlace()) {
            vacated.add(key);
        } else if (edit.lenient && edit.arrival != position && vacated.add(key)) {
            // The row would have replaced whatever the target has under that key.
            add(new Edit(key, null, position, true));
        }
        Edit latest = index.get(key);
        if (latest == edit) {
            if (edit.twin == null) {
                index.remove(key);
            } else {
                index.put(key, edit.twin);
            }
        }
        for (Edit later = latest; later != null; later = later.twin) {
            if (later.twin == edit) {
                later.twin = edit.twin;
            }
        }
        edit.twin = null;
    }

    private void link(Edit edit) {
        Image key = edit.key(images);
        edit.twin = index.put(key, edit);
        if (edit.twin != null) {
            if (edit.displaces) {
                displaceTwins(edit);
            } else {
                contested.add(key);
            }
        }
    }

    private void displaceTwins(Edit latest) {
        for (@Nullable Edit loser = latest.twin; loser != null; loser = loser.twin) {
            if (latest.old == null && loser.isInPlace()) {
                latest.old = loser.old;
                loser.old = null;
            } else if (loser.isInPlace()) {
                vacated.add(loser.oldImage());
            }
            loser.now = null;
            loser.waiting = false;
        }
        latest.twin = null;
    }

    private void buildIndex() {
        if (!indexed) {
            indexed = true;
            edits.forEach(this::link);
        }
    }

    private void add(Edit edit) {
        edits.add(edit);
        bytes += edit.size();
    }
}
