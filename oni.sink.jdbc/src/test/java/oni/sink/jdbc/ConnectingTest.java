package oni.sink.jdbc;

import static oni.sink.contract.Samples.CUSTOMER;
import static oni.sink.contract.Samples.customer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oni.api.config.ConfigException;
import oni.api.sink.Held;
import oni.api.sink.Sink;
import oni.api.sink.SinkException;
import oni.sink.contract.MemoryEntry;
import oni.sink.contract.Sinks;
import oni.sink.jdbc.connect.Drivers;
import oni.test.database.Database;
import oni.test.database.PostgresServer;
import oni.test.database.SharedServers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways to name a target, and to find its driver. */
@ExtendWith(SharedServers.class)
class ConnectingTest {
    private static final MemoryEntry ENTRY = MemoryEntry.at(1).insert(customer(1, "Ann"));

    @TempDir
    Path directory;

    @Test
    void takesTheDialectFromAUrl(PostgresServer server) throws Exception {
        Database database = server.newDatabase();
        deliver(mode("jdbc"), Map.of("url", database.url()));
        assertThat(database.rows(AnyTarget.CUSTOMERS)).containsExactly("1|Ann");
    }

    @Test
    void readsADataSourceOfOdbc(PostgresServer server) throws Exception {
        Database database = server.newDatabase();
        Files.writeString(
                directory.resolve("odbc.ini"),
                "[other]\nDatabase = wrong\n[Copy]\n; a comment\nDriver = PostgreSQL Unicode\nServername = 127.0.0.1\n"
                        + "Port = %s\nDatabase = %s\nUserName = postgres\n"
                                .formatted(
                                        database.settings().get("port"),
                                        database.settings().get("database")));
        deliver(mode("odbc"), Map.of("dsn", "copy"));
        assertThat(database.rows(AnyTarget.CUSTOMERS)).containsExactly("1|Ann");
    }

    @Test
    void saysWhichBlockToWriteForADataSourceThatItCannotFollow() throws IOException {
        Files.writeString(
                directory.resolve("odbc.ini"),
                "[tds]\nDriver = FreeTDS\nServername = entry\nDatabase = d\n"
                        + "[safe]\nDriver = PostgreSQL\nServer = 127.0.0.1\nDatabase = d\nSSLMode = verify-full\n");
        assertThatThrownBy(() -> Sinks.configure(mode("odbc"), Map.of("dsn", "tds")))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("mssql: {host:");
        assertThatThrownBy(() -> Sinks.configure(mode("odbc"), Map.of("dsn", "safe")))
                .hasMessageContaining("TLS");
        assertThatThrownBy(() -> Sinks.configure(mode("odbc"), Map.of("dsn", "absent")))
                .hasMessageContaining("odbc.ini");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "1", "y"})
    void refusesTlsToInformixWithoutATrustStore(String on) {
        Map<String, ?> settings =
                Map.of("host", "127.0.0.1", "database", "d", "properties", Map.of("sslConnection", on));
        assertThatThrownBy(() -> Sinks.configure(mode("informix"), settings)).hasMessageContaining("SSL_TRUSTSTORE");
    }

    @Test
    void usesADriverOnceItIsDroppedIn() throws Exception {
        DatabaseMode mode = mode("db2");
        Map<String, ?> settings = Map.of("url", "jdbc:h2:" + directory.resolve("db") + ";MODE=DB2;PASSWORD=secret");
        assertThat(catchThrowableOfType(SinkException.class, () -> deliver(mode, settings)))
                .hasMessageContainingAll("jdbc:h2", directory.toString())
                .hasMessageNotContaining("secret");

        Path jar = Path.of(org.h2.Driver.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Files.copy(jar, directory.resolve("driver.jar"));
        deliver(mode, settings);
        try (Sink sink = Sinks.open(mode, settings, 0)) {
            assertThat(sink.held()).isEqualTo(new Held.UpTo(ENTRY.position()));
        }
    }

    @Test
    void haltsForADatabaseThatDoesNotExist(PostgresServer server) throws Exception {
        Map<String, Object> settings = server.newDatabase().settings(Map.of("database", "absent"));
        assertThat(catchThrowableOfType(SinkException.class, () -> deliver(mode("postgres"), settings)))
                .hasMessageContainingAll("absent", "Create that database")
                .matches(SinkException::isUnusable);
        assertThat(Sinks.configure(mode("postgres"), settings).check(List.of(CUSTOMER)))
                .singleElement()
                .matches(finding -> finding.message().contains("absent"));
    }

    private DatabaseMode mode(String name) {
        return new DatabaseMode(name, new Drivers(Optional.of(directory)), Map.of("ODBCSYSINI", directory.toString()));
    }

    private static void deliver(DatabaseMode mode, Map<String, ?> settings) throws SinkException {
        try (Sink sink = Sinks.open(mode, settings, 0)) {
            Sinks.deliver(sink, ENTRY);
        }
    }
}
