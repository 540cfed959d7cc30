package oni.engine.delivery;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import oni.api.change.Lsn;
import oni.api.change.Position;
import oni.api.change.Transaction;
import oni.api.engine.Status.SinkState;
import oni.api.log.Log;
import oni.api.log.Severity;
import oni.api.sink.Sink;
import oni.api.sink.SinkException;
import oni.engine.io.Deadline;
import oni.engine.io.StateFiles;
import oni.engine.journal.Cursor;
import oni.engine.journal.DamagedJournalException;
import oni.engine.journal.StoredEntry;
import org.jspecify.annotations.Nullable;

/**
 * A delivery's thread: opens the sink, pumps, and after a fault waits, narrows it down or halts. It keeps only the text
 * of a fault, and nothing of a closed sink, so that a swapped bundle can be unloaded.
 */
final class SinkLoop {
    private static final Duration FIRST_RETRY = Duration.ofMillis(100);
    private static final long IDLE_NANOS = Duration.ofSeconds(1).toNanos();

    private record Condition(
            SinkState state, String problem, @Nullable Position refused) {}

    private final DeliveryContext context;
    private final Progress progress;
    private final Log log;
    private final Suspects suspects = new Suspects();

    volatile Binding binding;
    private volatile @Nullable Binding open;
    private volatile Condition condition = new Condition(SinkState.ONLINE, "", null);
    private volatile boolean retryNow;
    private volatile @Nullable List<Transaction> stopWith;
    private volatile long oldestStamp;

    private Duration retryPause = FIRST_RETRY;
    private boolean hadFault;
    private long lastGiven;
    private long drainFrom;
    private long drainThrough;

    SinkLoop(DeliveryContext context, Progress progress, Binding binding) {
        this.context = context;
        this.progress = progress;
        this.binding = binding;
        log = context.log();
    }

    SinkState state() {
        return progress.isDetached() ? SinkState.DETACHED : progress.isPaused() ? SinkState.PAUSED : condition.state();
    }

    String problem() {
        return condition.problem();
    }

    @Nullable
    Position refused() {
        return condition.refused();
    }

    long oldestStamp() {
        return oldestStamp;
    }

    boolean hasNoStaleSink() {
        Binding inUse = open;
        return inUse == null || isWanted(inUse);
    }

    void retry() {
        retryNow = true;
        leaveHalt();
    }

    private void leaveHalt() {
        if (condition.state() == SinkState.HALTED) {
            condition = new Condition(SinkState.DRAINING, "", null);
        }
    }

    void stop(List<Transaction> incomplete) {
        stopWith = incomplete;
    }

    void run() {
        try {
            while (stopWith == null) {
                runOnce();
            }
        } catch (DamagedJournalException | CallbackSink.HandlerException fatal) {
            condition = new Condition(SinkState.HALTED, String.valueOf(fatal.getMessage()), null);
            context.onFailure().accept(fatal);
        }
    }

    private void runOnce() {
        Binding current = binding;
        retryNow = false;
        Thread.interrupted();
        if (progress.isHeld()) {
            idle(current, Duration.ofSeconds(1));
        } else if (current instanceof Binding.Unbound unbound) {
            goOffline(unbound.problem());
            idle(current, Duration.ofSeconds(1));
        } else {
            SinkException fault = deliver((Binding.Bound) current);
            // A sink whose bundle is going, or that was interrupted, may fail in any way.
            if (fault != null && isWanted(current)) {
                idle(current, react(fault));
            }
        }
    }

    private boolean isWanted(Binding inUse) {
        return inUse == binding && stopWith == null && !progress.isHeld();
    }

    private @Nullable SinkException deliver(Binding.Bound bound) {
        lastGiven = 0;
        leaveHalt();
        open = bound;
        try (Sink sink = bound.target().open(context.sinkContext().get())) {
            new Resumption(context, progress).settle(sink.held());
            drainFrom = progress.delivered().sequence();
            drainThrough = context.journal().durable().sequence();
            if (context.config().get().logging().trace()) {
                log.log(Severity.TRACE, "SINK", progress.name() + " is open, and resumes after entry " + drainFrom);
            }
            if (condition.state() != SinkState.BUFFERING || drainFrom >= drainThrough) {
                goOnline();
            }
            pump(sink, bound);
            writeIncomplete(sink);
            return null;
        } catch (SinkException e) {
            return e;
        } catch (IOException e) {
            return SinkException.passing("the journal cannot be read: " + StateFiles.describe(e), e);
        } catch (DamagedJournalException | CallbackSink.HandlerException fatal) {
            if (stopWith == null) {
                throw fatal;
            }
            return null;
        } catch (RuntimeException | Error e) {
            return SinkException.permanent("The sink failed with " + e, e);
        } finally {
            open = null;
        }
    }

    private void pump(Sink sink, Binding.Bound bound) throws SinkException, IOException {
        try (Cursor cursor = context.read(progress.delivered().sequence() + 1)) {
            Pump pump = new Pump(sink, cursor, progress, suspects, this::moved);
            try {
                pump.run(() -> isWanted(bound));
            } finally {
                lastGiven = pump.lastSequence();
            }
        }
    }

    private void moved(long stamp, boolean acknowledged) {
        oldestStamp = stamp;
        if (acknowledged) {
            if (condition.state() != SinkState.ONLINE) {
                goOnline();
            }
            context.onAcknowledged().run();
        }
    }

    private void writeIncomplete(Sink sink) throws SinkException {
        List<Transaction> incomplete = stopWith;
        if (incomplete != null) {
            // The transactions share their buffers, and other sinks' threads get the same list.
            synchronized (incomplete) {
                for (Transaction transaction : incomplete) {
                    sink.writeIncomplete(transaction);
                }
            }
        }
    }

    /** Returns how long to wait before the next opening. */
    private Duration react(SinkException fault) {
        String message = String.valueOf(fault.getMessage());
        if (fault.isPassing()) {
            goOffline(message);
            Duration pause = retryPause;
            Duration longest = context.config().get().buffering().targetCheck();
            retryPause = pause.multipliedBy(2).compareTo(longest) < 0 ? pause.multipliedBy(2) : longest;
            return pause;
        }
        long acknowledged = progress.delivered().sequence();
        boolean blamed = !fault.isUnusable() && lastGiven > acknowledged;
        if (blamed && suspects.narrow(acknowledged, lastGiven)) {
            return Duration.ZERO;
        }
        Position refused = blamed ? peek() : null;
        String name = progress.name();
        String problem = "The sink " + name + " has halted"
                + (refused == null ? "" : " at position " + refused + ", commit " + Lsn.format(refused.commitLsn()))
                + ": " + message.replaceFirst("\\.$", "") + ". Its backlog waits. To try again: oni_ripper resume "
                + name
                + (refused == null ? "" : ". To save that transaction to a file and go on: oni_ripper skip " + name);
        hadFault = true;
        condition = new Condition(SinkState.HALTED, problem, refused);
        log.critical(problem);
        return Duration.ofDays(36_500);
    }

    private void goOffline(String problem) {
        if (condition.state() != SinkState.BUFFERING) {
            log.warn("BUFFER", progress.name() + ": target offline, buffering in the journal: " + problem);
        }
        hadFault = true;
        condition = new Condition(SinkState.BUFFERING, problem, null);
    }

    private void goOnline() {
        SinkState was = condition.state();
        long delivered = progress.delivered().sequence();
        if (was == SinkState.BUFFERING) {
            log.info("DRAIN", progress.name() + ": target back, draining " + (drainThrough - drainFrom) + " tx");
        }
        boolean drained = delivered >= drainThrough;
        if (drained && hadFault) {
            hadFault = false;
            log.info("DRAIN", progress.name() + ": complete (" + (delivered - drainFrom) + " tx), target online");
        }
        retryPause = FIRST_RETRY;
        condition = new Condition(drained ? SinkState.ONLINE : SinkState.DRAINING, "", null);
    }

    /** Waits for the time to pass or for an order. Meanwhile it finds out how old the backlog is. */
    private void idle(Binding current, Duration time) {
        Deadline until = Deadline.in(time);
        while (current == binding && stopWith == null && !retryNow && !until.hasPassed()) {
            Thread.interrupted();
            if (oldestStamp == 0 && progress.backlogEntries() > 0) {
                peek();
            }
            LockSupport.parkNanos(Math.min(IDLE_NANOS, until.remaining().toNanos()));
        }
    }

    private @Nullable Position peek() {
        try (Cursor cursor = context.read(progress.delivered().sequence() + 1)) {
            StoredEntry next = cursor.next();
            if (next != null) {
                oldestStamp = next.stampMicros();
                return next.position();
            }
        } catch (IOException e) {
            log.warn("SINK", progress.name() + " cannot read the journal: " + StateFiles.describe(e));
        }
        return null;
    }
}
