package oni.engine.verify;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import oni.api.engine.OniException;
import oni.engine.io.StateFiles;

/**
 * Brings together the evidence on each key, whatever order it comes in. What outgrows memory is spread over files by
 * some bits of the key's digest, and each file is then tallied alone, by the next bits.
 */
final class Tally implements AutoCloseable {
    private static final int BITS = 7;
    private static final int FILES = 1 << BITS;

    /**
     * Where a tally may keep things.
     *
     * @param directory its files there have no name, so they go even if the process is killed
     */
    record Room(Path directory, long memoryBytes) {}

    private static final class Bucket {
        final FileChannel channel;
        final DataOutputStream out;
        long count;

        Bucket(Path file) throws IOException {
            channel = StateFiles.open(file, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
            out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
        }
    }

    private final Room room;
    private final int depth;
    private final Map<Digest, Evidence> held = new LinkedHashMap<>();
    private final List<Bucket> buckets = new ArrayList<>();
    private long heldBytes;

    Tally(Room room) {
        this(room, 0);
    }

    private Tally(Room room, int depth) {
        this.room = room;
        this.depth = depth;
    }

    void add(Evidence evidence) {
        if (!buckets.isEmpty()) {
            store(evidence);
            return;
        }
        Evidence before = held.get(evidence.id());
        Evidence merged = before == null ? evidence : before.plus(evidence);
        held.put(evidence.id(), merged);
        heldBytes += merged.weight() - (before == null ? 0 : before.weight());
        if (heldBytes > room.memoryBytes() && held.size() > 1) {
            spill();
        }
    }

    /** Returns false only if there is surely nothing on that key. */
    boolean mayHold(Digest id) {
        return !buckets.isEmpty() || held.containsKey(id);
    }

    /** Returns all of it, unless it has outgrown memory. */
    Optional<List<Evidence>> inMemory() {
        return buckets.isEmpty() ? Optional.of(List.copyOf(held.values())) : Optional.empty();
    }

    /** Hands over the sum of the evidence on each key. Nothing may be added afterwards. */
    void drain(Consumer<Evidence> each) {
        if (buckets.isEmpty()) {
            held.values().forEach(each);
            return;
        }
        for (Bucket bucket : buckets) {
            try (Tally part = new Tally(room, depth + 1)) {
                bucket.out.flush();
                try (DataInputStream in = new DataInputStream(
                        new BufferedInputStream(Channels.newInputStream(bucket.channel.position(0))))) {
                    for (long left = bucket.count; left > 0; left--) {
                        part.add(Evidence.read(in));
                    }
                }
                part.drain(each);
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }

    @Override
    public void close() {
        try {
            for (Bucket bucket : buckets) {
                bucket.channel.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void spill() {
        try {
            StateFiles.createDirectory(room.directory());
            while (buckets.size() < FILES) {
                buckets.add(new Bucket(room.directory().resolve("verify-" + UUID.randomUUID())));
            }
        } catch (IOException e) {
            throw failure(e);
        }
        held.values().forEach(this::store);
        held.clear();
    }

    private void store(Evidence evidence) {
        Bucket bucket = buckets.get((int) Long.rotateRight(evidence.id().high(), depth * BITS) & (FILES - 1));
        try {
            evidence.write(bucket.out);
        } catch (IOException e) {
            throw failure(e);
        }
        bucket.count++;
    }

    private OniException failure(IOException cause) {
        return new OniException(
                "Cannot keep the rows' digests in " + room.directory() + ": " + StateFiles.describe(cause)
                        + ". Free space there, or run as the daemon's user.",
                cause);
    }
}
