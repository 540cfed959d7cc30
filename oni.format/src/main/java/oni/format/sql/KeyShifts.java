package oni.format.sql;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import oni.api.change.Bytes;
import oni.format.text.OutputBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Puts a run of updates to one table into an order that its key allows. Informix checks keys at the end of a statement,
 * so it logs {@code SET k = k + 1} as 1 to 2, then 2 to 3, while a script must move the second row first.
 *
 * <p>An update whose old row equals a waiting one's new row is folded into that. If they were in fact two rows, equal
 * but for their keys, the outcome is the same: one of them moves by two steps, and the other stays.
 */
final class KeyShifts {

    private final String deleteFrom;
    private final OutputBuffer out;
    private final @Nullable WrittenRows written;
    private final Set<Waiting> waiting = new LinkedHashSet<>();

    /** Those whose row is still in the target, by its key there. */
    private final Map<String, Waiting> byOldKey = new HashMap<>();

    private final Map<Identity, List<Waiting>> byNewImage = new HashMap<>();
    private long bytes;

    private static final class Waiting {
        final Move move;
        boolean deleted;
        boolean due;

        Waiting(Move move, boolean deleted) {
            this.move = move;
            this.deleted = deleted;
        }
    }

    /** Takes the rows written so far if the script replaces rows, and so has to check what the target would not. */
    KeyShifts(String deleteFrom, OutputBuffer out, @Nullable WrittenRows written) {
        this.written = written;
        this.deleteFrom = deleteFrom;
        this.out = out;
    }

    long bytes() {
        return bytes;
    }

    /**
     * Takes the next update.
     *
     * @param replaces write it as a DELETE and an INSERT, since its row may or may not be there
     */
    void add(Identity oldImage, Move move, boolean replaces) throws IOException {
        List<Waiting> equal = byNewImage.get(oldImage);
        Waiting next;
        if (equal == null) {
            if (written != null) {
                written.leaveOutOfOrder(oldImage);
            }
            next = new Waiting(move, false);
        } else {
            Waiting earlier = equal.get(0);
            forget(earlier);
            // Rows that pass for equal may differ in their large objects, and then the one that stays needs these.
            out.next().append(earlier.move.lobUpdate());
            next = new Waiting(move.after(earlier.move), earlier.deleted);
        }
        waiting.add(next);
        byNewImage.computeIfAbsent(move.image(), image -> new ArrayList<>(1)).add(next);
        bytes += next.move.bytes();
        if (!next.deleted) {
            byOldKey.put(next.move.from(), next);
            if (replaces) {
                delete(next);
            }
        }
    }

    void writeAll() throws IOException {
        writeOldest(waiting.size(), false);
    }

    /** Frees memory. Keys that these rows go to must have been left by now. */
    void writeOlderHalf() throws IOException {
        writeOldest((waiting.size() + 1) / 2, true);
    }

    private void writeOldest(int count, boolean early) throws IOException {
        List<Waiting> oldest = waiting.stream().limit(count).toList();
        oldest.forEach(one -> one.due = true);
        for (Waiting first : oldest) {
            Deque<Waiting> chain = new ArrayDeque<>();
            Waiting next = first;
            for (; next != null && next.due; next = inTheWayOf(next)) {
                next.due = false;
                chain.push(next);
            }
            // The chain is a circle, or ends at a row that cannot move yet.
            if (next != null && !chain.isEmpty()) {
                delete(next);
            }
            for (Waiting one : chain) {
                forget(one);
                Move move = one.move;
                if (written != null) {
                    written.arrive(move.image(), early && !move.to().equals(move.from()));
                }
                Bytes text = out.next().append(move.comment());
                if (one.deleted) {
                    text.append(move.insert()).append(";\n");
                } else if (!move.update().isEmpty()) {
                    text.append(move.update()).append(move.from()).append(";\n");
                }
            }
        }
    }

    private @Nullable Waiting inTheWayOf(Waiting one) {
        return one.move.to().equals(one.move.from()) && !one.deleted ? null : byOldKey.get(one.move.to());
    }

    private void delete(Waiting one) throws IOException {
        one.deleted = true;
        byOldKey.remove(one.move.from(), one);
        out.next().append(deleteFrom).append(one.move.from()).append(";\n");
    }

    private void forget(Waiting one) {
        waiting.remove(one);
        byOldKey.remove(one.move.from(), one);
        byNewImage.computeIfPresent(one.move.image(), (image, equal) -> {
            equal.remove(one);
            return equal.isEmpty() ? null : equal;
        });
        bytes -= one.move.bytes();
    }
}
