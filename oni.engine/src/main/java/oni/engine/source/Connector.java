package oni.engine.source;

import com.informix.jdbc.IfxDriver;
import com.informix.jdbc.IfxSqliConnect;
import com.informix.jdbcx.InformixDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import oni.api.engine.OniException;
import oni.engine.config.Endpoint;
import oni.engine.config.SourceConfig;

/** Opens connections to the source, each with bounded waits, and can cut them all from another thread. */
public final class Connector {
    static final Duration LOCK_WAIT = Duration.ofSeconds(10);

    private static final Duration LOGIN_LIMIT = Duration.ofSeconds(5);

    private final SourceConfig config;
    private final Supplier<Duration> silenceLimit;
    private final Consumer<String> sqlTrace;
    private final Set<Connection> open = ConcurrentHashMap.newKeySet();
    private volatile int preferred;
    private volatile boolean shutDown;

    /** Takes how long the server may leave a request unanswered, beyond any wait for a lock. */
    public Connector(SourceConfig config, Supplier<Duration> silenceLimit, Consumer<String> sqlTrace) {
        this.config = config;
        this.silenceLimit = silenceLimit;
        this.sqlTrace = sqlTrace;
    }

    /** Connects to the source database, on the first of its servers that answers. */
    public Source connect() throws SQLException {
        List<Endpoint> endpoints = config.endpoints();
        for (int tried = 1; ; tried++) {
            try {
                return connect(endpoints.get(preferred % endpoints.size()));
            } catch (SQLException e) {
                tryAnotherServer();
                if (tried == endpoints.size() || Faults.fatal(e).isPresent()) {
                    throw e;
                }
            }
        }
    }

    public int serverCount() {
        return config.endpoints().size();
    }

    /** Starts the next attempt at another member of the server group: this one may be a secondary. */
    public synchronized void tryAnotherServer() {
        preferred = (preferred + 1) % config.endpoints().size();
    }

    /** Cuts every connection, which is the only way to end a blocked read, and opens no more. */
    public void shutDown() {
        shutDown = true;
        open.forEach(this::abort);
    }

    /** Connects to one server, and never to another member of its group, which may be a secondary that lags. */
    public Source connect(Endpoint endpoint) throws SQLException {
        DatabaseFacts facts;
        // The database cannot be opened without knowing its locale.
        try (Sql master = open(endpoint, "sysmaster", Optional.empty())) {
            facts = DatabaseFacts.read(master, config);
        }
        return new Source(this, endpoint, facts, open(endpoint, config.database(), Optional.of(facts.locale())));
    }

    Sql openCdc(Endpoint endpoint, DatabaseFacts facts) throws SQLException {
        try {
            try {
                return open(endpoint, "syscdcv1", Optional.of(config.locale().orElse(facts.locale())));
            } catch (SQLException e) {
                // IBM says both that DB_LOCALE must be the source's, and that syscdcv1 has a locale of its own.
                if (config.locale().isEmpty() && Faults.hasCode(e, Faults.LOCALE_MISMATCH)) {
                    return open(endpoint, "syscdcv1", Optional.empty());
                }
                throw e;
            }
        } catch (SQLException e) {
            if (Faults.hasCode(e, Faults.NO_SUCH_DATABASE)) {
                throw new OniException(Faults.CREATE_SYSCDCV1, e);
            }
            throw e;
        }
    }

    private Sql open(Endpoint endpoint, String database, Optional<String> locale) throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("LOGINTIMEOUT", Long.toString(LOGIN_LIMIT.toMillis()));
        properties.setProperty("IFX_SOC_TIMEOUT", Long.toString(LOGIN_LIMIT.toMillis()));
        properties.setProperty("IFX_SOC_KEEPALIVE", "true");
        // By default the driver spools TEXT and BYTE of over 4 KiB, hidden or not, to the working directory.
        properties.setProperty("LOBCACHE", Integer.toString(Math.max(1, config.maxLobBytes())));
        endpoint.properties().forEach((name, value) -> properties.setProperty(name, value.reveal()));
        properties.setProperty("DELIMIDENT", "y");
        properties.remove("DB_LOCALE");
        locale.ifPresent(name -> properties.setProperty("DB_LOCALE", name));
        Connection connection = logIn(endpoint, database, properties);
        open.add(connection);
        Sql sql = new Sql(this, connection);
        try {
            if (shutDown) {
                throw new SQLException("the engine is stopping");
            }
            sql.allowLockWait(true);
            // A server may be set to read past locks, and a snapshot would then miss a transaction that is under way.
            sql.execute("SET ENVIRONMENT USELASTCOMMITTED 'NONE'");
            sql.execute(Sql.WAIT_FOR_WRITERS);
            sql.execute("SET LOCK MODE TO WAIT " + LOCK_WAIT.toSeconds());
            return sql;
        } catch (SQLException e) {
            abort(connection);
            throw e;
        }
    }

    // Not through DriverManager: it cannot see into a bundle, and its errors quote the URL.
    private static Connection logIn(Endpoint endpoint, String database, Properties properties) throws SQLException {
        if ("i".toUpperCase(Locale.getDefault()).equals("I")
                || endpoint.address().isEmpty()) {
            return new IfxDriver().connect(endpoint.url(database), properties);
        }
        // In Turkish the driver respells DELIMIDENT with dotted capitals, and then does not send it to the server.
        InformixDataSource settings =
                IfxSqliConnect.convertLegacyConstructorToDataSource("", "", endpoint.address(), properties);
        List.of("USER", "PASSWORD").stream()
                .filter(key -> !properties.containsKey(key))
                .forEach(settings::remove);
        settings.setProperty("DATABASE", database);
        settings.setProperty("DELIMIDENT", "y");
        return settings.getConnection();
    }

    Duration silenceLimit() {
        return silenceLimit.get();
    }

    void trace(String sql) {
        sqlTrace.accept(sql);
    }

    void close(Connection connection) {
        try {
            connection.close();
            open.remove(connection);
        } catch (SQLException e) {
            abort(connection);
        }
    }

    void abort(Connection connection) {
        try {
            if (open.remove(connection)) {
                connection.abort(Runnable::run);
            }
        } catch (SQLException e) {
            trace("-- the connection was already gone: " + e.getMessage());
        }
    }
}
