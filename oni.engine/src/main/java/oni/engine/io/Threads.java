package oni.engine.io;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Starts the engine's threads, and waits, always with a bound. */
public final class Threads {
    private static final long FIRST_POLL_NANOS = 100_000;
    private static final long LONGEST_POLL_NANOS = Duration.ofMillis(5).toNanos();

    private Threads() {}

    private static final class EngineThread extends Thread {
        EngineThread(Runnable task, String name) {
            super(task, name);
        }
    }

    /** Makes a daemon thread, so that a sink that hangs for ever cannot keep the JVM alive. */
    public static Thread create(String name, Runnable task) {
        Thread thread = new EngineThread(task, "oni-" + name);
        thread.setDaemon(true);
        return thread;
    }

    /** Tells whether the caller runs on a thread of an engine, which therefore must not wait for it to stop. */
    public static boolean isEngineThread() {
        return Thread.currentThread() instanceof EngineThread;
    }

    /** Returns whether the thread has ended. */
    public static boolean join(Thread thread, Duration limit) {
        return await(() -> !thread.isAlive(), limit);
    }

    /** Returns whether the condition came to hold. An interrupt is kept for the caller, and does not end the wait. */
    public static boolean await(BooleanSupplier condition, Duration limit) {
        Deadline deadline = Deadline.in(limit);
        boolean interrupted = false;
        boolean holds = condition.getAsBoolean();
        for (long pause = FIRST_POLL_NANOS; !holds && !deadline.hasPassed(); pause += pause / 2) {
            pause = Math.min(pause, LONGEST_POLL_NANOS);
            interrupted |= Thread.interrupted();
            LockSupport.parkNanos(pause);
            holds = condition.getAsBoolean();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return holds;
    }
}
