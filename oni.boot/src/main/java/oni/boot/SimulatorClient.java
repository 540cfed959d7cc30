package oni.boot;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import oni.link.CommandFailure;
import oni.link.Printable;
import oni.simulator.Simulator;

/** Stands in for dbaccess, which someone who tries the simulator does not have. */
final class SimulatorClient {
    private static final int LOGIN_SECONDS = 30;

    private SimulatorClient() {}

    /** Runs one statement, and prints its rows if it has any. */
    static void run(int port, String sql) {
        try (Connection db = connect(port);
                Statement statement = db.createStatement()) {
            if (statement.execute(sql)) {
                print(statement.getResultSet());
            }
        } catch (SQLException e) {
            throw CommandFailure.runTime("SQL error " + e.getErrorCode() + ": " + e.getMessage());
        }
    }

    private static Connection connect(int port) {
        String url = "jdbc:informix-sqli://" + Simulator.HOST + ":" + port + "/" + Simulator.DATABASE
                + ":INFORMIXSERVER=" + Simulator.SERVER + ";IFX_LOCK_MODE_WAIT=30";
        try {
            DriverManager.setLoginTimeout(LOGIN_SECONDS);
            return DriverManager.getConnection(url, Simulator.USER, Simulator.PASSWORD);
        } catch (SQLException e) {
            throw CommandFailure.runTime(
                    "No simulator answers on port " + port + ". Check --port, or start one with: oni_ripper simulate");
        }
    }

    private static void print(ResultSet rows) throws SQLException {
        int columns = rows.getMetaData().getColumnCount();
        while (rows.next()) {
            StringJoiner line = new StringJoiner("|");
            for (int column = 1; column <= columns; column++) {
                line.add(rows.getString(column));
            }
            System.out.println(Printable.of(line.toString()));
        }
    }
}
