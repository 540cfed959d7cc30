package oni.test.database;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * A database that one test has to itself.
 *
 * @param mode the sink's mode that writes to it
 * @param url with the login, for the test's own connections
 * @param settings the block of that mode
 */
public record Database(String mode, String url, Map<String, Object> settings) {
    static Database onLoopback(String mode, String subprotocol, int port, String name, String user) {
        return new Database(
                mode,
                "jdbc:" + subprotocol + "://127.0.0.1:" + port + "/" + name + "?user=" + user,
                Map.of("host", "127.0.0.1", "port", port, "database", name, "user", user));
    }

    /** Returns the block with some more keys. */
    public Map<String, Object> settings(Map<String, ?> more) {
        Map<String, Object> all = new HashMap<>(settings);
        all.putAll(more);
        return all;
    }

    /** Returns a target of the config, on one line, with some more keys in its block. */
    public String yaml(Map<String, ?> more) {
        StringJoiner block = new StringJoiner(", ", "{mode: " + mode + ", " + mode + ": {", "}}");
        settings(more).forEach((key, value) -> block.add(key + ": '" + value + "'"));
        return block.toString();
    }

    public Connection connect() throws SQLException {
        return DriverManager.getConnection(url);
    }

    public void execute(String... statements) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Returns each row as its values joined by "|", with "null" for NULL. */
    public List<String> rows(String query) throws SQLException {
        try (Connection connection = connect()) {
            return rows(connection, query);
        }
    }

    /** As {@link #rows(String)}, on any connection. */
    public static List<String> rows(Connection connection, String query) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= width; column++) {
                    row.add(result.getString(column));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }
}
