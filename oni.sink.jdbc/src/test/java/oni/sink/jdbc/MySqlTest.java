package oni.sink.jdbc;

import static oni.sink.contract.Samples.customer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import oni.api.sink.SinkException;
import oni.format.sql.Dialect;
import oni.test.database.MySqlServer;
import oni.test.database.SharedServers;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedServers.class)
@EnabledIfSystemProperty(named = MySqlServer.SWITCH, matches = ".*")
class MySqlTest extends AnyMySqlFamilyTarget {
    @BeforeEach
    void createDatabase(MySqlServer server) throws SQLException {
        replica = new Replica(server.newDatabase(), Dialect.MYSQL);
    }

    @Override
    List<String> awkwardSession() {
        return List.of("SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'");
    }

    @Test
    void saysHowToLogInWithAPassword() throws Exception {
        replica.execute(
                "CREATE USER writer IDENTIFIED BY 'Zq7plant'",
                "GRANT ALL ON " + replica.settings.get("database") + ".* TO writer");
        replica.settings.putAll(Map.of("user", "writer", "password", "Zq7plant"));
        assertThat(catchThrowableOfType(SinkException.class, replica::open))
                .hasMessageContaining("{sslMode: trust}")
                .matches(SinkException::isUnusable);

        replica.settings.put("properties", Map.of("sslMode", "trust"));
        replica.deliver(replica.entry().insert(customer(1, "Ann")));
        assertThat(replica.rows(CUSTOMERS)).containsExactly("1|Ann");
    }
}
