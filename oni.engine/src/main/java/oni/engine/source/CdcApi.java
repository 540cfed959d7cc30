package oni.engine.source;

import com.informix.jdbc.IfxSmartBlob;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import oni.engine.config.TableName;

/** A connection to syscdcv1, with at most one capture session. Another thread may read between calls. */
public final class CdcApi implements AutoCloseable {
    // A server may hold a partly filled read for the whole timeout. With none, we poll, and set the latency ourselves.
    private static final int RETURN_AT_ONCE = 0;
    private static final int NO_SESSION = -1;

    private final Sql sql;
    private final DatabaseFacts facts;
    private final IfxSmartBlob stream;
    private int session = NO_SESSION;
    private boolean reading;

    CdcApi(Sql sql, DatabaseFacts facts) {
        this.sql = sql;
        this.facts = facts;
        stream = new IfxSmartBlob(sql.connection()).disableFinalize(true);
    }

    /** Returns the name that the server knows us by. */
    public String user() throws SQLException {
        return sql
                .query(
                        "SELECT USER FROM informix.systables WHERE tabid = 1",
                        row -> row.getString(1).strip())
                .stream()
                .findFirst()
                .orElse("");
    }

    public void setFullRowLogging(TableName table, boolean on) throws SQLException {
        call("cdc_set_fullrowlogging", " of " + table, name(table), on ? 1 : 0);
    }

    public void openSession(int recordsPerRead) throws SQLException {
        openSession(recordsPerRead, RETURN_AT_ONCE);
    }

    public void openSession(int recordsPerRead, int timeoutSeconds) throws SQLException {
        session = call("cdc_opensess", "", facts.server(), 0, timeoutSeconds, recordsPerRead, 1, 1);
    }

    /** Takes the number by which the stream will name the table. */
    public void startCapture(TableName table, List<String> columns, int userData) throws SQLException {
        String list = columns.stream().map(SqlNames::bareIfPlain).collect(Collectors.joining(","));
        call("cdc_startcapture", " of " + table, session, 0L, name(table), list, userData);
    }

    public void endCapture(TableName table) throws SQLException {
        call("cdc_endcapture", " of " + table, session, 0L, name(table));
    }

    public void activate(long lsn) throws SQLException {
        call("cdc_activatesess", "", session, lsn);
    }

    /** Reads what the server has, which may end inside a record, and returns the count of bytes. */
    public synchronized int read(byte[] buffer) throws SQLException {
        if (!reading) {
            sql.allowLockWait(false);
            reading = true;
        }
        int count = stream.IfxLoRead(session, buffer, buffer.length);
        if (count < 0) {
            throw new SQLException("a read of the CDC stream returned " + count);
        }
        return count;
    }

    /** Ends the session, and with it the capture of its tables. Full row logging stays on. */
    public synchronized void closeSession() throws SQLException {
        if (session != NO_SESSION) {
            call("cdc_closesess", "", session);
            session = NO_SESSION;
        }
    }

    public void abort() {
        sql.abort();
    }

    @Override
    public synchronized void close() {
        sql.close();
    }

    private synchronized int call(String function, String subject, Object... arguments) throws SQLException {
        sql.allowLockWait(true);
        reading = false;
        String marks = String.join(",", Collections.nCopies(arguments.length, "?"));
        List<Integer> result =
                sql.query("EXECUTE FUNCTION informix." + function + "(" + marks + ")", row -> row.getInt(1), arguments);
        if (result.isEmpty()) {
            throw new SQLException(function + " returned nothing");
        }
        if (result.get(0) < 0) {
            throw new CdcException(function + subject, result.get(0));
        }
        return result.get(0);
    }

    private String name(TableName table) {
        return facts.database() + ":" + SqlNames.bareIfPlain(table.owner()) + "." + SqlNames.bareIfPlain(table.name());
    }
}
