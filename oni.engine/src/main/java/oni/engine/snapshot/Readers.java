package oni.engine.snapshot;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import oni.engine.config.Endpoint;
import oni.engine.io.Threads;
import org.jspecify.annotations.Nullable;

/** The threads that read a worker's snapshots. One ends when it finds no job. */
final class Readers {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(1);

    private final SnapshotContext context;
    private final Jobs jobs;
    private final List<Thread> threads = new ArrayList<>();
    private volatile @Nullable Endpoint server;
    private volatile boolean enabled;
    private volatile boolean stopping;

    Readers(SnapshotContext context, Jobs jobs) {
        this.context = context;
        this.jobs = jobs;
    }

    void readFrom(Endpoint streaming) {
        server = streaming;
    }

    void enable() {
        enabled = true;
        tend();
    }

    synchronized void tend() {
        threads.removeIf(thread -> !thread.isAlive());
        if (!enabled || server == null || stopping) {
            return;
        }
        int room = context.config().get().snapshot().tablesAtOnce() - threads.size();
        for (long wanted = room > 0 ? Math.min(room, jobs.available()) : 0; wanted > 0; wanted--) {
            Thread reader = Threads.create(
                    "snapshot-w" + context.workerId(),
                    new Reader(context, jobs, () -> Objects.requireNonNull(server), () -> stopping));
            threads.add(reader);
            reader.start();
        }
    }

    void stop() {
        List<Thread> running;
        synchronized (this) {
            stopping = true;
            running = List.copyOf(threads);
        }
        context.connector().shutDown();
        Threads.await(() -> running.stream().noneMatch(Thread::isAlive), STOP_LIMIT);
    }
}
