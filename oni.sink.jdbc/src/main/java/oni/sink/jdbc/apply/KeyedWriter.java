package oni.sink.jdbc.apply;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import oni.api.change.Change;
import oni.api.change.Position;
import oni.sink.jdbc.connect.Product;
import oni.sink.jdbc.connect.Session;
import oni.sink.jdbc.table.Copy;
import org.jspecify.annotations.Nullable;

/**
 * Applies the net changes to a table with a key: deletes, then updates, then inserts, each as a set.
 *
 * <p>The end state satisfies every unique index, but no order of updates need do so on the way, as when two rows swap
 * values. Such rows are lifted out of the table and inserted again. Nobody sees that, because triggers are off and it
 * happens within one transaction.
 */
final class KeyedWriter implements RowWriter {
    private final Session session;

    private final Copy copy;
    private final Images images;
    private final Store store;
    private final TargetProbe probe;
    private final Sets sets;
    private final Halts halts;
    private final Carrier carrier;
    private final NetChanges changes;
    private final long reorderBytes;

    private Optional<SeenKeys> seenKeys = Optional.empty();
    private Optional<Evictions> evictions = Optional.empty();

    private @Nullable Position latest;

    /** Whether the last inserts met rows in their way, so that it pays to look before the next. */
    private boolean crowded;

    KeyedWriter(
            Session session,
            Applier applier,
            Copy copy,
            Images gathering,
            Images images,
            Store store,
            Halts halts,
            long reorderBytes) {
        this.session = session;

        this.copy = copy;
        this.images = images;
        this.store = store;
        this.halts = halts;
        this.reorderBytes = reorderBytes;
        probe = new TargetProbe(session, applier, copy, gathering);
        sets = new Sets(session);
        carrier = new Carrier(session, copy);
        changes = new NetChanges(gathering, probe);
    }

    /** Sets where the key of each row written is noted, and whether rows in the way of a unique value are deleted. */
    void follow(Optional<SeenKeys> keys, boolean evicts) {
        seenKeys = keys;
        evictions = evicts ? Optional.of(new Evictions(session, copy)) : Optional.empty();
    }

    @Override
    public void add(Change change, Position position, boolean lenient) throws SQLException {
        probe.setLenient(lenient);
        latest = position;
        switch (change.op()) {
            case INSERT -> changes.insert(requireNonNull(change.after()), position, lenient, false);
            case READ -> changes.insert(requireNonNull(change.after()), position, true, true);
            case UPDATE ->
                changes.update(requireNonNull(change.before()), requireNonNull(change.after()), position, lenient);
            default -> changes.delete(requireNonNull(change.before()), position, lenient);
        }
    }

    @Override
    public void endEntry() {
        changes.endEntry();
        probe.suspectEvictions(false);
    }

    @Override
    public long bytes() {
        return changes.bytes();
    }

    @Override
    public Applier.Job take(boolean midEntry) {
        List<Edit> edits = changes.take();
        probe.suspectEvictions(midEntry && evictions.isPresent());
        if (copy.refusesDuplicateKeys() || session.product() != Product.POSTGRES) {
            return () -> apply(edits, midEntry);
        }
        return () -> {
            // The key may have no index at all, and then a nested loop would scan the table for each row.
            session.execute("SET enable_hashjoin = on");
            apply(edits, midEntry);
            session.execute("SET enable_hashjoin = off");
        };
    }

    private void apply(List<Edit> edits, boolean midEntry) throws SQLException {
        if (seenKeys.isPresent()) {
            seenKeys.get().follow(edits, images, () -> write(edits, midEntry));
        } else {
            write(edits, midEntry);
        }
    }

    private void write(List<Edit> edits, boolean midEntry) throws SQLException {
        delete(only(edits, edit -> edit.old != null && edit.now == null));
        update(only(edits, edit -> edit.old != null && edit.now != null));
        insert(only(edits, edit -> edit.old == null && edit.now != null && !(midEntry && edit.waiting)), midEntry);
        long waitingBytes = 0;
        for (Edit edit : only(edits, edit -> edit.waiting)) {
            changes.keep(edit, requireNonNull(latest));
            waitingBytes += edit.size();
            if (waitingBytes > reorderBytes) {
                throw halts.crowded(edit);
            }
        }
    }

    private void delete(List<Edit> edits) throws SQLException {
        sets.apply(only(edits, edit -> !edit.lenient), some -> store.delete(some) == some.size(), this::halt);
        sets.apply(only(edits, edit -> edit.lenient), some -> store.delete(some) >= 0, this::halt);
    }

    /** Leaves as new rows those that are missing and lenient, and those that it had to lift. */
    private void update(List<Edit> edits) throws SQLException {
        List<Edit> unsure = only(edits, edit -> edit.lenient);
        BitSet present = present(unsure.stream().map(Edit::oldImage).toList());
        for (int index = present.nextClearBit(0); index < unsure.size(); index = present.nextClearBit(index + 1)) {
            unsure.get(index).outside = !unsure.get(index).isInPlace();
            unsure.get(index).old = null;
        }
        List<Edit> moved = only(edits, edit -> edit.old != null && !edit.isInPlace());
        updateOrLift(only(edits, Edit::isInPlace));
        if (copy.refusesDuplicateKeys()) {
            updateOrLift(moved);
        } else {
            lift(moved);
        }
    }

    private void updateOrLift(List<Edit> edits) throws SQLException {
        Sets.Step update = some -> store.update(some) == some.size();
        Sets.Outcome outcome = sets.attempt(edits, update);
        if (outcome.fault().filter(session.faults()::isDuplicate).isPresent()) {
            lift(edits);
        } else if (!outcome.done()) {
            sets.apply(edits, update, this::halt);
        }
    }

    private void lift(List<Edit> edits) throws SQLException {
        for (Edit edit : edits) {
            carrier.pickUp(edit);
        }
        delete(edits);
        for (Edit edit : edits) {
            edit.old = null;
            edit.outside = true;
        }
    }

    private void insert(List<Edit> edits, boolean midEntry) throws SQLException {
        edits.forEach(edit -> edit.waiting = false);
        if (edits.isEmpty()
                || (copy.refusesDuplicateKeys()
                        && !crowded
                        && sets.attempt(edits, this::put).done())) {
            return;
        }
        BitSet present = present(edits.stream().map(edit -> edit.key(images)).toList());
        crowded = !present.isEmpty();
        Set<Image> keys = new HashSet<>();
        List<Edit> free = new ArrayList<>();
        Map<Image, Edit> replacing = new LinkedHashMap<>();
        for (int index = 0; index < edits.size(); index++) {
            Edit edit = edits.get(index);
            if (keys.add(edit.key(images)) && !present.get(index)) {
                free.add(edit);
            } else if (midEntry && !edit.displaces) {
                postpone(edit);
            } else if (edit.lenient) {
                replacing.put(edit.key(images), edit);
            } else {
                throw halts.duplicate(edit);
            }
        }
        // Replacing comes first, since it may free a unique value that a new row needs.
        free.replaceAll(edit -> requireNonNullElse(replacing.remove(edit.key(images)), edit));
        replacing.forEach((key, edit) -> edit.old = key);
        updateOrLift(List.copyOf(replacing.values()));
        free.addAll(only(List.copyOf(replacing.values()), edit -> edit.old == null));
        if (midEntry) {
            sets.apply(free, this::put, this::postponeOrHalt);
        } else {
            // Rows of one set may be in each other's way. Then it fails, and its second half evicts its first.
            sets.apply(free, this::evictAndPut, this::halt);
        }
    }

    private void postponeOrHalt(Edit edit, Optional<SQLException> fault) throws SQLException {
        if (fault.filter(session.faults()::isDuplicate).isPresent()) {
            postpone(edit);
        } else {
            halt(edit, fault);
        }
    }

    private boolean evictAndPut(List<Edit> edits) throws SQLException {
        if (evictions.isPresent()) {
            evictions.get().makeRoomFor(edits);
        }
        return put(edits);
    }

    private boolean put(List<Edit> edits) throws SQLException {
        store.insert(only(edits, edit -> edit.carried.isEmpty()));
        List<Edit> laden = only(edits, edit -> !edit.carried.isEmpty());
        if (!laden.isEmpty()) {
            carrier.putDown(laden);
        }
        return true;
    }

    private void halt(Edit edit, Optional<SQLException> fault) throws SQLException {
        if (fault.isPresent()) {
            throw halts.refused(edit, fault.get());
        }
        throw present(List.of(edit.oldImage())).isEmpty() ? halts.missing(edit) : halts.miscounted(edit);
    }

    private BitSet present(List<Image> keys) throws SQLException {
        return keys.isEmpty() ? new BitSet() : store.present(keys);
    }

    private static void postpone(Edit edit) {
        edit.waiting = true;
        edit.outside = true;
    }

    private static List<Edit> only(List<Edit> edits, Predicate<Edit> test) {
        List<Edit> chosen = new ArrayList<>();
        for (Edit edit : edits) {
            if (test.test(edit)) {
                chosen.add(edit);
            }
        }
        return chosen;
    }
}
