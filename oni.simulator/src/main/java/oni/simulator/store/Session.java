package oni.simulator.store;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;
import oni.simulator.catalog.Database;
import oni.simulator.option.Logging;
import oni.simulator.option.ServerOptions;
import oni.simulator.option.Switch;
import oni.simulator.type.DbLocale;
import oni.simulator.type.Failure;
import org.jspecify.annotations.Nullable;

/** A client's state in the server: its login, its database and its settings. */
public final class Session {
    private final Server server;
    private final int id;
    private final Login login;
    private final Database temporary;
    private final Transactions transactions;
    private @Nullable Database database;
    private boolean useLastCommitted;
    private Isolation isolation = Isolation.COMMITTED_READ;
    private int lockWaitSeconds;
    private long lastSerial;
    private boolean buffered;
    private boolean newlinesAllowed;
    private boolean closed;

    Session(Server server, int id, Login login) {
        this.server = server;
        this.id = id;
        this.login = login;
        this.useLastCommitted = server.options().has(Switch.USE_LAST_COMMITTED);
        this.temporary = new Database("", login.user(), Logging.NONE, DbLocale.UTF8);
        this.transactions = new Transactions(this);
    }

    public Server server() {
        return server;
    }

    public int id() {
        return id;
    }

    public Login login() {
        return login;
    }

    public Database database() {
        if (database == null) {
            throw Failure.NO_DATABASE_SELECTED.error();
        }
        return database;
    }

    /** Where the session's temporary tables are. */
    public Database temporary() {
        return temporary;
    }

    /** The code set of the text on the wire. */
    public Charset charset() {
        DbLocale locale = login.locale() != null || database == null ? login.locale() : database.locale();
        return locale == null ? StandardCharsets.ISO_8859_1 : locale.charset();
    }

    public void open(Database chosen) {
        boolean cdc = chosen.name().equals(Database.SYSCDC);
        if (cdc && !login.user().equals(ServerOptions.ADMINISTRATOR)) {
            throw Failure.NO_CONNECT_PERMISSION.error();
        }
        boolean anyLocale = chosen.name().equals(Database.SYSMASTER)
                || (cdc && !server.options().has(Switch.SYSCDC_REQUIRES_UTF8));
        if (!anyLocale && login.locale() != null && !login.locale().sharesCodeSetWith(chosen.locale())) {
            throw Failure.LOCALE_MISMATCH.error();
        }
        database = chosen;
        buffered = chosen.logging() == Logging.BUFFERED;
        isolation = switch (chosen.logging()) {
            case NONE -> Isolation.DIRTY_READ;
            case ANSI -> Isolation.REPEATABLE_READ;
            default -> Isolation.COMMITTED_READ;
        };
    }

    Isolation isolation() {
        return isolation == Isolation.COMMITTED_READ && useLastCommitted ? Isolation.LAST_COMMITTED : isolation;
    }

    public void setUseLastCommitted(boolean use) {
        useLastCommitted = use;
    }

    public void setIsolation(Isolation level) {
        requireLogging();
        isolation = level;
    }

    public void setLockWait(int seconds) {
        lockWaitSeconds = seconds;
    }

    int lockWaitSeconds() {
        return lockWaitSeconds;
    }

    boolean isBuffered() {
        return buffered;
    }

    public void setBuffered(boolean on) {
        requireLogging();
        buffered = on;
    }

    public boolean allowsNewlines() {
        return newlinesAllowed;
    }

    public void allowNewlines(boolean on) {
        newlinesAllowed = on;
    }

    public long lastSerial() {
        return lastSerial;
    }

    void setLastSerial(long value) {
        lastSerial = value;
    }

    public boolean isClosed() {
        return closed;
    }

    public Transactions transactions() {
        return transactions;
    }

    /** Runs something that is not a statement on data, such as a change of settings. */
    public <T> T control(Supplier<T> action) {
        synchronized (server) {
            if (closed) {
                throw Failure.SESSION_ENDED.error();
            }
            return action.get();
        }
    }

    public void apply(Runnable action) {
        control(() -> {
            action.run();
            return this;
        });
    }

    public void close() {
        synchronized (server) {
            if (!closed) {
                closed = true;
                transactions.abandon();
                List.copyOf(temporary.tables()).forEach(table -> server.install(table, null));
                server.largeObjects().dropUnused(this);
                server.forget(this);
            }
        }
    }

    boolean isAnsi() {
        return database != null && database.logging() == Logging.ANSI;
    }

    void requireLogging() {
        if (database().logging() == Logging.NONE) {
            throw Failure.NO_TRANSACTIONS.error();
        }
    }

    boolean uses(Database other) {
        return other.equals(database);
    }
}
