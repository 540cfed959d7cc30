package oni.test.database;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;

/** A MySQL server, of a program that is already installed. Its user {@code root} needs no password. */
public final class MySqlServer implements AutoCloseable {
    /** The system property that has the path of {@code mysqld}. */
    public static final String SWITCH = "oni.test.mysql";

    private static final long PATIENCE_MINUTES = 3;

    private final Path directory = Files.createTempDirectory("oni-mysql");
    private final Path log = directory.resolve("log");
    private final int port = Scratch.freePort();
    private final AtomicInteger databases = new AtomicInteger();
    private final Process process;

    /** Starts a server. */
    public MySqlServer() throws IOException, InterruptedException {
        Process initializing = run("--initialize-insecure");
        if (!initializing.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES) || initializing.exitValue() != 0) {
            throw failure(initializing);
        }
        process = run("--port=" + port);
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(PATIENCE_MINUTES);
        while (!Files.readString(log).contains("ready for connections")) {
            if (process.waitFor(100, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
                throw failure(process);
            }
        }
    }

    /** Creates an empty database, with the server's default collation, which ignores letter case. */
    public Database newDatabase() throws SQLException {
        String name = "copy" + databases.incrementAndGet();
        database("mysql").execute("CREATE DATABASE " + name);
        return database(name);
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly()
                .onExit()
                .orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES)
                .join();
        FileUtils.deleteDirectory(directory.toFile());
    }

    private Database database(String name) {
        return Database.onLoopback("mysql", "mariadb", port, name, "root");
    }

    private Process run(String action) throws IOException {
        return new ProcessBuilder(
                        System.getProperty(SWITCH),
                        "--no-defaults",
                        action,
                        "--datadir=" + directory.resolve("data"),
                        "--socket=" + directory.resolve("socket"),
                        "--user=" + System.getProperty("user.name"),
                        "--bind-address=127.0.0.1",
                        "--loose-mysqlx=OFF",
                        "--skip-log-bin",
                        "--innodb-flush-log-at-trx-commit=2")
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
    }

    private IOException failure(Process failed) throws IOException {
        failed.destroyForcibly();
        return new IOException("MySQL did not start: " + Files.readString(log));
    }
}
