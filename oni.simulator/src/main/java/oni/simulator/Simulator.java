package oni.simulator;

import com.informix.jdbc.IfxDriver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLSocketFactory;
import oni.simulator.catalog.Database;
import oni.simulator.cdc.CdcFunctions;
import oni.simulator.cdc.Records;
import oni.simulator.log.LogEntry;
import oni.simulator.log.LogicalLog;
import oni.simulator.option.GeneratedLog;
import oni.simulator.option.Logging;
import oni.simulator.option.ServerOptions;
import oni.simulator.option.Switch;
import oni.simulator.sql.SqlFrontEnd;
import oni.simulator.store.Server;
import oni.simulator.type.Bytes;
import oni.simulator.type.DbLocale;
import oni.simulator.wire.Listener;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in Informix server on loopback, for IBM's unmodified JDBC driver. It holds everything in memory. Its methods
 * may be called from any thread.
 *
 * <pre>{@code
 * try (Simulator simulator = Simulator.start(); Connection db = simulator.connect(Simulator.DATABASE)) {
 *     db.createStatement().execute("CREATE TABLE t (id INT PRIMARY KEY)");
 * }
 * }</pre>
 */
public final class Simulator implements AutoCloseable {
    public static final String HOST = "127.0.0.1";
    public static final String SERVER = "ol_sim";
    public static final String USER = ServerOptions.ADMINISTRATOR;
    public static final String PASSWORD = "informix";

    /** The database that is always there: logged, unbuffered and in UTF-8. */
    public static final String DATABASE = "stores_demo";

    private static final int ADMINISTRATOR_UID = 200;

    private final Server server;
    private final CdcFunctions cdc;
    private final Generator generator;
    private final Listener listener;
    private final @Nullable TlsKeys tls;

    private Simulator(Builder builder) throws IOException {
        tls = builder.tls;
        SSLSocketFactory tlsSockets = tls == null ? null : tls.socketFactory();
        ServerSocket socket = new ServerSocket(builder.port, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        server = new Server(new ServerOptions(
                SERVER,
                Set.copyOf(builder.switches),
                builder.logCount,
                builder.logBytes,
                Map.copyOf(builder.accounts),
                builder.trustsOsUsers));
        server.createDatabase(DATABASE, USER, Logging.UNBUFFERED, DbLocale.UTF8);
        if (builder.withSyscdc) {
            server.createDatabase(Database.SYSCDC, USER, Logging.UNBUFFERED, DbLocale.UTF8);
        }
        cdc = new CdcFunctions(server);
        SqlFrontEnd sql = new SqlFrontEnd(server, cdc);
        generator = new Generator(server, sql, server.database(DATABASE), ADMINISTRATOR_UID);
        listener = new Listener(socket, tlsSockets, server, sql, cdc);
        listener.start();
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Starts a server with the default settings, on a port that the OS picks. */
    public static Simulator start() {
        return builder().start();
    }

    public int port() {
        return listener.port();
    }

    /** The JDBC URL of a database, without user or password. */
    public String url(String database) {
        return "jdbc:informix-sqli://" + HOST + ":" + port() + "/" + database + ":INFORMIXSERVER=" + SERVER
                + (tls == null ? "" : ";sslConnection=true");
    }

    /** Connects through IBM's driver as {@link #USER}, with {@code DELIMIDENT} set and a lock wait of 30 seconds. */
    public Connection connect(String database) throws SQLException {
        return connect(database, Map.of());
    }

    /** The same, with driver properties that are added or take the place of those. */
    public Connection connect(String database, Map<String, String> properties) throws SQLException {
        Properties all = new Properties();
        all.putAll(Map.of("user", USER, "password", PASSWORD, "DELIMIDENT", "y", "IFX_LOCK_MODE_WAIT", "30"));
        all.putAll(tls == null ? Map.of() : tls.clientProperties());
        all.putAll(properties);
        return new IfxDriver().connect(url(database), all);
    }

    /** Adds a database with a locale such as {@code en_US.819} or {@code en_US.utf8}. */
    public void createDatabase(String name, Logging logging, String locale) {
        server.createDatabase(name, USER, logging, DbLocale.parse(locale));
    }

    /** An LSN above everything logged so far and below everything to come. */
    public long position() {
        return server.position();
    }

    /** The connections that have logged in and not ended. */
    public int openConnections() {
        return server.sessions().size();
    }

    public int openCdcSessions() {
        synchronized (server) {
            return cdc.openSessions();
        }
    }

    /** Creates the tables of a generated log in {@link #DATABASE}, unless they exist. They have no rows. */
    public void createTables(GeneratedLog log) {
        generator.tables(log);
    }

    /**
     * Appends a generated log, creating its tables if need be, and returns a position just before it. The tables' rows
     * do not change. A further log with the same tables and seed goes on from where this one ends.
     */
    public long append(GeneratedLog log) {
        return generator.append(log);
    }

    /** Puts so many rows into each table of a generated log, without logging them, for a snapshot to read. */
    public void fillTables(GeneratedLog log, int rowsPerTable) {
        generator.fill(log, rowsPerTable);
    }

    /** Closes every connection and rolls back open transactions. New connections are served as before. */
    public void dropConnections() {
        listener.dropAll();
    }

    /** Acts as a server that went down, until {@link #resume}. Committed data and the log are kept. */
    public void stop() {
        listener.setState(Listener.State.REFUSING);
        listener.dropAll();
        server.reboot();
    }

    /** Acts as a host that vanished, until {@link #resume}: nothing is closed and nothing is answered. */
    public void goSilent() {
        listener.setState(Listener.State.SILENT);
    }

    public void resume() {
        listener.setState(Listener.State.SERVING);
    }

    /** Has {@code sysha_type} say that this is an HDR secondary. Nothing else changes. */
    public void setSecondary(boolean secondary) {
        server.setSecondary(secondary);
    }

    /** Flushes the log buffer, as a checkpoint does, so that commits under buffered logging can be captured. */
    public void flushLog() {
        server.flushLog();
    }

    /** Moves on to the next log file, as {@code onmode -l} does. */
    public void switchLog() {
        server.changeLog(LogicalLog::switchFile);
    }

    /** Overwrites every log file. Earlier positions are gone, and active sessions are overtaken. */
    public void wrapLog() {
        server.changeLog(LogicalLog::wrap);
    }

    /**
     * Acts as a failover to a server that had got only as far as an earlier {@link #position}. Connections are dropped,
     * later commits are undone, and their LSNs are used again.
     */
    public void rewindTo(long position) {
        listener.dropAll();
        server.rewind(position);
    }

    /** Sends an ERROR record to the first session that reads this far. After a fatal one, it can only be closed. */
    public void injectError(int code, boolean fatal) {
        inject(Records.error(new Bytes(), code, fatal), fatal);
    }

    /** Sends arbitrary bytes, between two records, to the first session that reads this far. */
    public void injectBytes(byte[] bytes) {
        inject(new Bytes().put(bytes), false);
    }

    /** Makes every reading of the next logged row have a sound header and a payload of {@code 0xEE} bytes. */
    public void damageNextRow() {
        server.damageNextRow();
    }

    @Override
    public void close() {
        listener.close();
        server.close();
    }

    private void inject(Bytes bytes, boolean fatal) {
        server.changeLog(log -> log.append(new LogEntry.Injected(bytes, fatal, new AtomicBoolean()), 0));
    }

    /** The settings of a server that is yet to start. */
    public static final class Builder {
        private static final int FIRST_UID = 1000;

        private final Set<Switch> switches = EnumSet.noneOf(Switch.class);
        private final Map<String, ServerOptions.Account> accounts =
                new HashMap<>(Map.of(USER, new ServerOptions.Account(PASSWORD, ADMINISTRATOR_UID)));
        private int port;
        private int logCount = 32;
        private int logBytes = 4 << 20;
        private boolean trustsOsUsers;
        private boolean withSyscdc = true;
        private @Nullable TlsKeys tls;

        private Builder() {}

        /** The default, 0, lets the OS pick. */
        public Builder port(int number) {
            port = number;
            return this;
        }

        /** Turns switches on. All are off by default. */
        public Builder switches(Switch... on) {
            switches.addAll(List.of(on));
            return this;
        }

        /** The number and size of the log files; by default 32 of 4 MiB. */
        public Builder logs(int count, int bytesEach) {
            if (count < 2 || bytesEach < 4 * LogicalLog.PAGE_BYTES) {
                throw new IllegalArgumentException("There must be at least 2 log files of at least 8 KiB");
            }
            logCount = count;
            logBytes = bytesEach;
            return this;
        }

        /** Adds a user. The first has the uid 1001, the next 1002; {@link #USER} has 200. */
        public Builder user(String name, String password) {
            int uid = name.equals(USER) ? ADMINISTRATOR_UID : FIRST_UID + accounts.size();
            accounts.put(name, new ServerOptions.Account(password, uid));
            return this;
        }

        /** Lets in any user who sends no password, as a trusted host does. */
        public Builder osAuthentication() {
            trustsOsUsers = true;
            return this;
        }

        public Builder withoutSyscdcv1() {
            withSyscdc = false;
            return this;
        }

        /** Serves TLS only, with the key in a PKCS12 or JKS store, which {@link #connect} also trusts. */
        public Builder tls(Path keyStore, String password) {
            tls = new TlsKeys(keyStore, password);
            return this;
        }

        /** Starts the server. Throws {@link UncheckedIOException} if the port is taken or the key store is unusable. */
        public Simulator start() {
            try {
                return new Simulator(this);
            } catch (IOException e) {
                throw new UncheckedIOException("The simulator cannot start on port " + port + ": " + e.getMessage(), e);
            }
        }
    }
}
