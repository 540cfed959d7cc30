package oni.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import oni.simulator.Simulator;
import oni.simulator.option.Logging;
import oni.test.database.Database;
import oni.test.database.MariaDbServer;
import oni.test.database.MySqlServer;
import oni.test.database.PostgresServer;
import oni.test.database.SharedServers;
import oni.test.harness.EndToEnd;
import oni.test.harness.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.ExtendWith;

/** A move off Informix: {@code ddl}, a copy, {@code ddl --finish}, and then the target's own writes. */
@ExtendWith(SharedServers.class)
class CutoverTest extends EndToEnd {
    @Test
    void movesToPostgres(PostgresServer server) throws Exception {
        move(server.newDatabase());
    }

    @Test
    @EnabledIfSystemProperty(named = MariaDbServer.SWITCH, matches = ".*")
    void movesToMariaDb(MariaDbServer server) throws Exception {
        move(server.newDatabase());
    }

    @Test
    @EnabledIfSystemProperty(named = MySqlServer.SWITCH, matches = ".*")
    void movesToMySql(MySqlServer server) throws Exception {
        move(server.newDatabase());
    }

    @Test
    void movesToAnotherInformixDatabase() throws Exception {
        Simulator simulator = source().simulator();
        simulator.createDatabase("copy", Logging.UNBUFFERED, "en_US.819");
        move(new Database(
                "informix",
                simulator.url("copy") + ";user=" + Simulator.USER + ";password=" + Simulator.PASSWORD
                        + ";IFX_LOCK_MODE_WAIT=30",
                Map.of(
                        "host", Simulator.HOST,
                        "port", simulator.port(),
                        "database", "copy",
                        "user", Simulator.USER,
                        "password", Simulator.PASSWORD)));
    }

    private void move(Database target) throws Exception {
        source().sql(
                        "CREATE TABLE customer (id SERIAL PRIMARY KEY, code CHAR(4) NOT NULL UNIQUE,"
                                + " note VARCHAR(20) DEFAULT 'it''s \\ new', credit DECIMAL(8,2) DEFAULT -1.50,"
                                + " active BOOLEAN DEFAULT 't', since DATE DEFAULT TODAY,"
                                + " seen DATETIME YEAR TO SECOND DEFAULT CURRENT YEAR TO SECOND, secret INT)",
                        "CREATE INDEX by_credit ON customer (credit DESC, note)",
                        "CREATE INDEX by_secret ON customer (secret)",
                        "CREATE TABLE orders (id INT PRIMARY KEY,"
                                + " code CHAR(4) REFERENCES customer (code) ON DELETE CASCADE)",
                        "INSERT INTO customer (id, code) VALUES (41, 'ann')",
                        "INSERT INTO customer (id, code) VALUES (76, 'gone')",
                        "DELETE FROM customer WHERE id = 76",
                        "INSERT INTO orders VALUES (1, 'ann')");
        configure("  tables: [{name: customer, columns: ['!secret']}, orders]\nsnapshot: initial\ntarget: "
                + target.yaml(Map.of("create_tables", false)));

        run(target, admin("ddl").exits(0).out());
        Program daemon = startDaemon();
        await().until(() -> target.rows("SELECT id FROM orders").size() == 1
                && target.rows("SELECT id FROM customer").size() == 1);
        daemon.stop();
        String finish = admin("ddl", "--finish").exits(0).out();
        assertThat(finish).containsPattern("by_credit.*credit.? DESC").contains("Left out: index by_secret");
        run(target, finish);
        assertThat(target.rows("SELECT writer FROM oni_ripper_position")).containsExactly("cut over");

        target.execute("INSERT INTO customer (code) VALUES ('bob')");
        assertThat(target.rows("SELECT id, note, credit FROM customer WHERE code = 'bob'"
                        + " AND active AND since IS NOT NULL AND seen IS NOT NULL"))
                .containsExactly("77|it's \\ new|-1.50");
        assertThatThrownBy(() -> target.execute("INSERT INTO customer (code) VALUES ('bob')"))
                .isInstanceOf(SQLException.class);
        target.execute("DELETE FROM customer WHERE code = 'ann'");
        assertThat(target.rows("SELECT id FROM orders")).isEmpty();
    }

    private static void run(Database target, String script) throws SQLException {
        target.execute(Arrays.stream(script.replaceAll("(?m)^--.*", "").split(";\n"))
                .filter(statement -> !statement.isBlank())
                .toArray(String[]::new));
    }
}
