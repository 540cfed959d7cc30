package oni.bench.peer;

import com.informix.jdbc.IfmxStatement;
import com.informix.jdbc.IfxDriver;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** Reads every value of a table with one query, and answers with the sum of its ids. Takes the URL and the table. */
public final class TableReader {
    private static final int FETCH_BYTES = 256 << 10;

    private TableReader() {}

    public static void main(String[] args) throws Exception {
        Connection source = new IfxDriver().connect(args[0], new Properties());
        Dialogue.serve(unused -> read(source, args[1]));
    }

    private static long read(Connection source, String table) throws SQLException {
        long idSum = 0;
        try (Statement statement = source.createStatement()) {
            ((IfmxStatement) statement).setFetchBufferSize(FETCH_BYTES);
            try (ResultSet rows = statement.executeQuery("SELECT * FROM " + table)) {
                int columns = rows.getMetaData().getColumnCount();
                while (rows.next()) {
                    idSum += rows.getInt(1);
                    for (int column = 2; column <= columns; column++) {
                        rows.getObject(column);
                    }
                }
            }
        }
        return idSum;
    }
}
