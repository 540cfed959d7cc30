package oni.simulator.store;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import oni.simulator.type.Failure;

/** Runs a session's statements within its transactions. Outside BEGIN WORK, each statement is one by itself. */
public final class Transactions {
    private final Session session;
    private final Server server;
    private final List<Savepoint> savepoints = new ArrayList<>();
    private Transaction transaction;
    private boolean inTransaction;
    private boolean constraintsDeferred;

    private record Savepoint(String name, Transaction.Mark mark) {}

    Transactions(Session session) {
        this.session = session;
        this.server = session.server();
        this.transaction = new Transaction(server, session.login().uid());
    }

    public boolean isOpen() {
        return inTransaction;
    }

    Transaction current() {
        return transaction;
    }

    /** Runs a statement on data, all or nothing. One that meets a lock starts again when the lock is gone. */
    public <T> T run(Supplier<T> statement) {
        long start = System.nanoTime();
        while (true) {
            try {
                return session.control(() -> attempt(statement));
            } catch (LockConflict conflict) {
                await(conflict, start);
            }
        }
    }

    private <T> T attempt(Supplier<T> statement) {
        if (transaction.hasTruncated()) {
            throw Failure.ONLY_COMMIT_AFTER_TRUNCATE.error();
        }
        inTransaction |= session.isAnsi();
        Transaction.Mark mark = transaction.mark();
        T result;
        try {
            result = statement.get();
            new ConstraintChecks(server.rows()).verify(transaction.stepsFrom(mark.steps()), !constraintsDeferred);
        } catch (LockConflict conflict) {
            transaction.retract(mark);
            throw conflict;
        } catch (RuntimeException e) {
            if (inTransaction) {
                transaction.rollBackTo(mark);
                publish();
            } else {
                finish(false);
            }
            throw e;
        }
        if (inTransaction) {
            transaction.logSteps();
            publish();
        } else {
            finish(true);
        }
        return result;
    }

    private void await(LockConflict conflict, long startNanos) {
        synchronized (server) {
            if (session.lockWaitSeconds() == 0) {
                throw conflict.refused();
            } else if (conflict.holder().waitsFor(transaction)) {
                throw conflict.deadlocked();
            }
            transaction.waitFor(conflict.holder());
            boolean free = server.await(
                    () -> session.isClosed() || conflict.holder().hasEnded(), startNanos, session.lockWaitSeconds());
            transaction.waitFor(null);
            if (!free) {
                throw conflict.timedOut();
            }
        }
    }

    public void begin() {
        session.requireLogging();
        if (inTransaction) {
            throw Failure.ALREADY_IN_TRANSACTION.error();
        }
        inTransaction = true;
    }

    public void commit() {
        requireTransaction();
        boolean sound = false;
        try {
            deferConstraints(false);
            sound = true;
        } finally {
            finish(sound);
        }
    }

    public void rollBack() {
        requireTransaction();
        finish(false);
    }

    public void deferConstraints(boolean on) {
        requireTransaction();
        if (constraintsDeferred && !on) {
            new ConstraintChecks(server.rows()).verify(transaction.stepsFrom(0), true);
        }
        constraintsDeferred = on;
    }

    public void setSavepoint(String name) {
        requireTransaction();
        savepoints.removeIf(savepoint -> savepoint.name().equalsIgnoreCase(name));
        savepoints.add(new Savepoint(name, transaction.mark()));
    }

    public void releaseSavepoint(String name) {
        savepoints.subList(findSavepoint(name), savepoints.size()).clear();
    }

    /** An empty name means the latest savepoint. */
    public void rollBackTo(String name) {
        int at = findSavepoint(name);
        transaction.rollBackTo(savepoints.get(at).mark());
        savepoints.subList(at + 1, savepoints.size()).clear();
        publish();
    }

    /** Rolls back whatever is open, as the session ends. */
    void abandon() {
        finish(false);
    }

    private int findSavepoint(String name) {
        requireTransaction();
        for (int i = savepoints.size() - 1; i >= 0; i--) {
            if (name.isEmpty() || savepoints.get(i).name().equalsIgnoreCase(name)) {
                return i;
            }
        }
        throw Failure.NO_SAVEPOINT.error(name);
    }

    private void finish(boolean commit) {
        if (commit) {
            transaction.commit();
        } else {
            transaction.rollBack();
        }
        publish();
        transaction = new Transaction(server, session.login().uid());
        inTransaction = false;
        constraintsDeferred = false;
        savepoints.clear();
    }

    /** Lets capture see what this session has logged, unless its logging is buffered, and wakes those who wait. */
    private void publish() {
        if (!session.isBuffered() && transaction.isLogged()) {
            server.log().flush();
        }
        server.notifyAll();
    }

    private void requireTransaction() {
        session.requireLogging();
        inTransaction |= session.isAnsi();
        if (!inTransaction) {
            throw Failure.NOT_IN_TRANSACTION.error();
        }
    }
}
