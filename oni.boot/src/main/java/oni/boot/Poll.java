package oni.boot;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for what gives no signal, such as a file that goes or the end of another's process. */
final class Poll {
    private static final Duration PAUSE = Duration.ofMillis(25);

    private Poll() {}

    /** Tells whether the condition came true within the limit. */
    static boolean until(BooleanSupplier condition, Duration limit) {
        long began = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (Duration.ofNanos(System.nanoTime() - began).compareTo(limit) >= 0) {
                return false;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return true;
    }
}
