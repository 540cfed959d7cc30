package oni.engine.source;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import oni.engine.config.Endpoint;

/** A connection to the source database, for everything but the stream itself. */
public final class Source implements AutoCloseable {
    // "Flagged for Log Snooping" in a partition's header.
    private static final int FULL_ROW_LOGGING = 0x04000000;
    // In sysha_type, 0 is a server that stands alone, and the kinds of secondary follow the primary.
    private static final int HA_PRIMARY = 1;

    private final Connector connector;
    private final Endpoint endpoint;
    private final DatabaseFacts facts;
    private final Sql sql;

    Source(Connector connector, Endpoint endpoint, DatabaseFacts facts, Sql sql) {
        this.connector = connector;
        this.endpoint = endpoint;
        this.facts = facts;
        this.sql = sql;
    }

    public DatabaseFacts facts() {
        return facts;
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public Sql sql() {
        return sql;
    }

    /** Opens a second connection, to the same server, for the CDC functions. */
    public CdcApi openCdc() throws SQLException {
        return new CdcApi(connector.openCdc(endpoint, facts), facts);
    }

    public LogWindow logWindow() throws SQLException {
        return LogWindow.read(sql);
    }

    /** Returns the server's clock, in Unix seconds. */
    public long now() throws SQLException {
        return sql.query("SELECT DBINFO('utc_current') FROM sysmaster:sysdual", row -> row.getLong(1))
                .get(0);
    }

    /** Returns the id of the table that was created last. */
    public int newestTableId() throws SQLException {
        return sql.pastLocks(() -> sql.query("SELECT MAX(tabid) FROM informix.systables", row -> row.getInt(1)))
                .get(0);
    }

    /** Returns the name of a user who has a session now. The stream gives only the number. */
    public Optional<String> userName(int userId) throws SQLException {
        return sql
                .query(
                        "SELECT FIRST 1 username FROM sysmaster:syssessions WHERE uid = ?",
                        row -> row.getString(1).strip(),
                        userId)
                .stream()
                .findFirst();
    }

    /** Returns the partition numbers that have full row logging. A fragmented table has no one number. */
    public Set<Integer> fullyLoggedPartitions() throws SQLException {
        return partitions("sysptnhdr WHERE BITAND(flags, " + FULL_ROW_LOGGING + ") <> 0");
    }

    /** Returns the partition numbers that still have pages from before an in-place ALTER. */
    public Set<Integer> partitionsWithPendingAlter() throws SQLException {
        return partitions("sysactptnhdr WHERE pta_totpgs <> 0");
    }

    /** Returns when the server was started, in Unix seconds. */
    public Optional<Long> bootTime() throws SQLException {
        return numbersIfShown("SELECT sh_boottime FROM sysmaster:sysshmvals").stream()
                .findFirst();
    }

    /** Returns when the last of the logs before that LSN's was filled, in Unix seconds. */
    public Optional<Long> fillTimeBefore(long lsn) throws SQLException {
        long previous = (lsn >>> Integer.SIZE) - 1;
        return numbersIfShown("SELECT filltime FROM sysmaster:syslogfil WHERE uniqid > 0 AND uniqid = " + previous)
                .stream()
                .findFirst();
    }

    /** Tells whether the server is an HDR, shared-disk or remote secondary. */
    public Optional<Boolean> isSecondary() throws SQLException {
        return numbersIfShown("SELECT ha_type FROM sysmaster:sysha_type").stream()
                .findFirst()
                .map(type -> type > HA_PRIMARY);
    }

    private Set<Integer> partitions(String from) throws SQLException {
        return numbersIfShown("SELECT partnum FROM sysmaster:" + from).stream()
                .map(Long::intValue)
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Much of sysmaster is not documented, so a server that refuses such a query has nothing to report. */
    private List<Long> numbersIfShown(String query) throws SQLException {
        try {
            return sql.query(query, row -> row.getLong(1));
        } catch (SQLException e) {
            if (Faults.fatal(e).isPresent()) {
                return List.of();
            }
            throw e;
        }
    }

    @Override
    public void close() {
        sql.close();
    }
}
