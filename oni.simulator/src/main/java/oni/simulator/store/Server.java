package oni.simulator.store;

import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import oni.simulator.catalog.Database;
import oni.simulator.catalog.Partition;
import oni.simulator.catalog.Table;
import oni.simulator.log.LogEntry;
import oni.simulator.log.LogicalLog;
import oni.simulator.option.Logging;
import oni.simulator.option.ServerOptions;
import oni.simulator.type.DbLocale;
import oni.simulator.type.Failure;
import org.jspecify.annotations.Nullable;

/** What all sessions share. One statement runs at a time, holding this object's monitor. */
public final class Server implements AutoCloseable {
    /** A wait without a limit. */
    public static final int FOREVER = -1;

    private static final int FIRST_TRANSACTION_ID = 23;

    private final ServerOptions options;
    private final LogicalLog log;
    private final LargeObjects largeObjects = new LargeObjects();
    private final RowStore rows = new RowStore(largeObjects);
    private final Locks locks = new Locks();
    private final Map<String, Database> databases = new LinkedHashMap<>();
    private final List<Session> sessions = new ArrayList<>();
    private final BitSet transactionIds = new BitSet();
    private int lastSessionId = 40;
    private int lastPartition = 0x100000;
    private long schemaVersion;
    private long bootTime = Instant.now().getEpochSecond();
    private boolean secondary;
    private boolean damageNextRow;

    public Server(ServerOptions options) {
        this.options = options;
        this.log = new LogicalLog(options.logCount(), options.logBytes());
        createDatabase(
                Database.SYSMASTER, ServerOptions.ADMINISTRATOR, Logging.UNBUFFERED, DbLocale.parse("en_US.819"));
    }

    public ServerOptions options() {
        return options;
    }

    public synchronized long bootTime() {
        return bootTime;
    }

    /** No real server starts twice in a second, so the time always moves on. */
    public synchronized void reboot() {
        bootTime = Math.max(bootTime + 1, Instant.now().getEpochSecond());
    }

    public synchronized boolean isSecondary() {
        return secondary;
    }

    public synchronized void setSecondary(boolean secondary) {
        this.secondary = secondary;
    }

    public LogicalLog log() {
        return log;
    }

    public RowStore rows() {
        return rows;
    }

    public LargeObjects largeObjects() {
        return largeObjects;
    }

    Locks locks() {
        return locks;
    }

    public Collection<Database> databases() {
        return databases.values();
    }

    public Optional<Database> findDatabase(String name) {
        return Optional.ofNullable(databases.get(name));
    }

    public Database database(String name) {
        return findDatabase(name).orElseThrow(() -> Failure.NO_DATABASE.error(name));
    }

    public synchronized Database createDatabase(String name, String owner, Logging logging, DbLocale locale) {
        Database database = new Database(name, owner, logging, locale);
        if (databases.putIfAbsent(name, database) != null) {
            throw Failure.DATABASE_EXISTS.error();
        }
        return database;
    }

    /** Its rows stay in H2, where a rewind of the log may still have to undo them. */
    public void dropDatabase(Database database, Login login) {
        String user = login.user();
        if (!user.equals(ServerOptions.ADMINISTRATOR)
                && !"D".equals(database.userTypes().get(user))) {
            throw Failure.NO_DBA_PERMISSION.error();
        } else if (database.name().equals(Database.SYSMASTER)
                || sessions.stream().anyMatch(s -> s.uses(database))) {
            throw Failure.DATABASE_IN_USE.error();
        }
        databases.remove(database.name());
        catalogChanged();
    }

    public Partition newPartition(int tabid) {
        return new Partition(++lastPartition, tabid);
    }

    /** Rises with every change to what the system catalog shows. */
    public long schemaVersion() {
        return schemaVersion;
    }

    public void catalogChanged() {
        schemaVersion++;
    }

    /** Creates, changes or drops a table. One whose layout changes must be empty. */
    void install(@Nullable Table before, @Nullable Table after) {
        rows.redefine(before, after);
        if (before != null) {
            before.database().remove(before);
        }
        if (after != null) {
            after.database().put(after);
        }
        catalogChanged();
    }

    public synchronized Session openSession(Login login) {
        Session session = new Session(this, ++lastSessionId, login);
        sessions.add(session);
        return session;
    }

    public synchronized List<Session> sessions() {
        return List.copyOf(sessions);
    }

    void forget(Session session) {
        sessions.remove(session);
        notifyAll();
    }

    int takeTransactionId() {
        int id = transactionIds.nextClearBit(FIRST_TRANSACTION_ID);
        transactionIds.set(id);
        return id;
    }

    void returnTransactionId(int id) {
        transactionIds.clear(id);
    }

    public synchronized void damageNextRow() {
        damageNextRow = true;
    }

    boolean takeDamage() {
        boolean damage = damageNextRow;
        damageNextRow = false;
        return damage;
    }

    public synchronized long position() {
        return log.end();
    }

    /** Acts on the log from outside any session, and lets readers see the result. */
    public synchronized void changeLog(Consumer<LogicalLog> change) {
        change.accept(log);
        flushLog();
    }

    public synchronized void flushLog() {
        log.flush();
        notifyAll();
    }

    /** Ends every session, which rolls back its open transaction. */
    public synchronized void endSessions() {
        sessions().forEach(Session::close);
        flushLog();
    }

    /** Returns the data and the log to an earlier position. Transactions that were open there are rolled back. */
    public synchronized void rewind(long position) {
        if (position < log.oldest()) {
            throw new IllegalArgumentException("That position has been overwritten, so it cannot be returned to");
        }
        endSessions();
        reboot();
        for (LogEntry entry : log.cutAfter(position)) {
            if (entry instanceof LogEntry.Commit commit) {
                commit.undo().run();
                if (commit.beginLsn() <= position) {
                    log.append(new LogEntry.Rollback(commit.txid(), commit.beginLsn()), 0);
                }
            } else if (entry instanceof LogEntry.Rollback rollback && rollback.beginLsn() <= position) {
                log.append(rollback, 0);
            }
        }
        flushLog();
    }

    /** Lets other sessions run until the condition holds or the time is up, and tells which. */
    public synchronized boolean await(BooleanSupplier condition, long startNanos, int seconds) {
        long limit = seconds < 0 ? Long.MAX_VALUE : TimeUnit.SECONDS.toNanos(seconds);
        while (!condition.getAsBoolean()) {
            long left = limit - (System.nanoTime() - startNanos);
            if (left <= 0) {
                return false;
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
        return true;
    }

    @Override
    public synchronized void close() {
        endSessions();
        rows.close();
    }
}
