package oni.sink.file;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;

/** The threads of one sink: one that commits, in order, and several that only sync. */
final class Background {
    /** A file system commits many waiting syncs in one go, so this is about waiting, not about cores. */
    private static final int SYNC_THREADS = 16;

    private static final int STOP_SECONDS = 30;

    private final String name;
    private final ScheduledExecutorService committer;
    private final ExecutorService syncers;

    Background(String name) {
        this.name = name;
        committer = Executors.newSingleThreadScheduledExecutor(threads("commit"));
        syncers = Executors.newFixedThreadPool(SYNC_THREADS, threads("sync"));
    }

    /** Runs a task on the committing thread. The task reports its own faults. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void later(long delayNanos, Runnable task) {
        committer.schedule(task, delayNanos, NANOSECONDS);
    }

    void sync(Staging staging, List<StagedFile> files) throws IOException {
        if (files.size() == 1) {
            staging.sync(files.get(0));
            return;
        }
        List<Callable<Void>> tasks = new ArrayList<>();
        for (StagedFile file : files) {
            tasks.add(() -> {
                staging.sync(file);
                return null;
            });
        }
        try {
            for (Future<Void> task : syncers.invokeAll(tasks)) {
                task.get();
            }
        } catch (InterruptedException e) {
            throw new InterruptedIOException("the sink is closing");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException fault ? fault : new IOException(e.getCause());
        }
    }

    /**
     * Interrupts whatever runs, and then runs a last task on a thread of its own, out of reach of the caller's
     * interrupts. Tells whether that was done in time; if not, it is done when the disk answers.
     */
    boolean stopThen(Runnable last) {
        committer.shutdownNow();
        syncers.shutdownNow();
        Thread closer = threads("close").newThread(() -> {
            try {
                if (committer.awaitTermination(1, DAYS) && syncers.awaitTermination(1, DAYS)) {
                    last.run();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        closer.start();
        boolean interrupted = Thread.interrupted();
        try {
            SECONDS.timedJoin(closer, STOP_SECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return !closer.isAlive();
    }

    ThreadFactory threads(String job) {
        return task -> {
            Thread thread = new Thread(task, name + "-" + job);
            thread.setDaemon(true);
            return thread;
        };
    }
}
