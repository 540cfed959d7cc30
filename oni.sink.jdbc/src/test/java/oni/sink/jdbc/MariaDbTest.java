package oni.sink.jdbc;

import java.sql.SQLException;
import java.util.List;
import oni.format.sql.Dialect;
import oni.test.database.MariaDbServer;
import oni.test.database.SharedServers;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedServers.class)
@EnabledIfSystemProperty(named = MariaDbServer.SWITCH, matches = ".*")
class MariaDbTest extends AnyMySqlFamilyTarget {
    @BeforeEach
    void createDatabase(MariaDbServer server) throws SQLException {
        replica = new Replica(server.newDatabase(), Dialect.MARIADB);
    }

    @Override
    List<String> awkwardSession() {
        return List.of("SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES,EMPTY_STRING_IS_NULL'");
    }
}
