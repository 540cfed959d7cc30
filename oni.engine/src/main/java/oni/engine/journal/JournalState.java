package oni.engine.journal;

import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import oni.api.change.Bytes;
import oni.engine.row.Layout;
import oni.engine.transaction.Checkpoint;
import org.jspecify.annotations.Nullable;

/** What all frames so far add up to. The maps are safe for any thread; the rest is guarded by the writer's lock. */
final class JournalState {
    final Map<Integer, Layout> layouts = new ConcurrentHashMap<>();
    final NavigableMap<String, Map<String, String>> notes = new ConcurrentSkipListMap<>();

    long lastSequence;
    long lastStamp;

    private @Nullable Checkpoint checkpoint;
    // If there is one, it is the checkpoint, which is seldom asked for.
    private @Nullable EntryHead laterCommit;

    @Nullable
    Checkpoint checkpoint() {
        return laterCommit == null ? checkpoint : Checkpoint.after(laterCommit.header(), laterCommit.oldestOpen());
    }

    void setCheckpoint(Checkpoint moved) {
        checkpoint = moved;
        laterCommit = null;
    }

    void apply(EntryHead entry) {
        lastSequence = entry.sequence();
        lastStamp = entry.stamp();
        if (entry.header().commitLsn() != 0) {
            laterCommit = entry;
        }
    }

    void apply(String key, Map<String, String> fields) {
        if (fields.isEmpty()) {
            notes.remove(key);
        } else {
            notes.put(key, Map.copyOf(fields));
        }
    }

    /** Returns the frames that start a segment, so that it stands without the ones before. */
    Bytes restate() {
        Bytes frames = new Bytes(4096);
        Checkpoint now = checkpoint();
        if (now != null) {
            Frames.append(frames, Frames.CHECKPOINT, StateCodec.encode(now), false);
        }
        layouts.values().forEach(layout -> Frames.append(frames, Frames.LAYOUT, StateCodec.encode(layout), false));
        notes.forEach((key, fields) -> Frames.append(frames, Frames.NOTE, StateCodec.encode(key, fields), false));
        return frames;
    }
}
