package oni.test.database;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;

/** A PostgreSQL server whose superuser {@code postgres} needs no password. */
public final class PostgresServer implements AutoCloseable {
    private final Path directory = Files.createTempDirectory("oni-postgres");
    private final int port = Scratch.freePort();
    private final Map<String, String> configuration = new HashMap<>();
    private final AtomicInteger databases = new AtomicInteger();
    private EmbeddedPostgres process;

    /** Starts a server. Unless told otherwise it leaves syncing to the system, so it survives no power loss. */
    public PostgresServer(Map<String, String> configuration) throws IOException {
        // Or the server's whole log is copied to standard error.
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.io.zonky", "warn");
        this.configuration.put("listen_addresses", "127.0.0.1");
        this.configuration.put("unix_socket_directories", "");
        this.configuration.put("synchronous_commit", "on");
        this.configuration.putAll(configuration);
        process = start();
    }

    /** Creates an empty database. */
    public Database newDatabase() throws SQLException {
        String name = "copy" + databases.incrementAndGet();
        database("postgres").execute("CREATE DATABASE " + name + " TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C'");
        return database(name);
    }

    /** Shuts the server down until {@link #restart}. */
    public void stop() throws IOException {
        process.close();
    }

    /** Shuts the server down, which aborts every open transaction, and starts it on the same port and data. */
    public void restart() throws IOException {
        process.close();
        process = start();
    }

    @Override
    public void close() throws IOException {
        process.close();
        FileUtils.deleteDirectory(directory.toFile());
    }

    private Database database(String name) {
        return Database.onLoopback("postgres", "postgresql", port, name, "postgres");
    }

    private EmbeddedPostgres start() throws IOException {
        EmbeddedPostgres.Builder builder = EmbeddedPostgres.builder()
                .setOverrideWorkingDirectory(Scratch.programs("postgres").toFile())
                .setDataDirectory(directory)
                .setCleanDataDirectory(false)
                .setPGStartupWait(Duration.ofMinutes(2))
                .setPort(port);
        configuration.forEach(builder::setServerConfig);
        return builder.start();
    }
}
