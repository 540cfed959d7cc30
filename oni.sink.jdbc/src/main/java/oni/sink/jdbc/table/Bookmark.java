package oni.sink.jdbc.table;

import java.security.SecureRandom;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import oni.api.change.Position;
import oni.api.sink.Held;
import oni.format.sql.Dialect;
import oni.format.sql.Naming;
import oni.format.sql.TargetTable;
import oni.sink.jdbc.connect.Refusal;
import oni.sink.jdbc.connect.Session;

/** The row that holds the position, and the mark of the one writer who may move it. */
public final class Bookmark {
    private static final String NOTHING = "none";

    /** Stands in place of the writer once applications have taken the copy over. */
    private static final String CUT_OVER = "cut over";

    /** Whose position it is. The source server's name is no part of that, since a failover changes it. */
    public record Origin(String database, String target) {
        /** Returns the name of one worker's stream. */
        public String stream(int worker) {
            return database + "/" + worker + "/" + target;
        }

        /** Returns the SQL that follows a column's name to match the streams of all workers. */
        String anyStream() {
            return " LIKE '" + escaped(database) + "/%/" + escaped(target) + "' ESCAPE '!'";
        }

        private static String escaped(String name) {
            return name.replaceAll("[!%_]", "!$0").replace("'", "''");
        }
    }

    /** Another writer has claimed the row. */
    public static final class Fenced extends SQLException {
        private static final long serialVersionUID = 1;

        Fenced() {
            super("Another writer has taken over this target's position in oni_ripper_position. Stop one of the two"
                    + " or, if they copy different sources, give their targets different names");
        }
    }

    /** The row has changed under an open connection, as in a restore. A new opening finds out where it stands. */
    public static final class SetBack extends SQLException {
        private static final long serialVersionUID = 1;

        SetBack() {
            super("The position in oni_ripper_position is not the one that was stored last, as after a restore");
        }
    }

    private final Session session;
    private final TargetTable table;
    private final Origin origin;
    private final String stream;
    private final String writer = Long.toHexString(new SecureRandom().nextLong());
    private volatile String stored = NOTHING;

    /** Takes the sink's session. */
    public Bookmark(Session session, Rules rules, Origin origin, int worker) {
        this.session = session;
        this.origin = origin;
        stream = origin.stream(worker);
        table = OwnTables.position(session.dialect(), rules.naming());
    }

    /** Returns the statement that keeps every worker from writing again: a later snapshot would delete new rows. */
    public static String cutOver(Dialect dialect, Naming naming, Origin origin) {
        TargetTable table = OwnTables.position(dialect, naming);
        return "UPDATE " + table.quoted() + " SET " + table.columns().get(1).quoted() + " = '" + CUT_OVER + "' WHERE "
                + table.columns().get(0).quoted() + origin.anyStream();
    }

    /**
     * Fences any earlier writer and reads the position. The update waits for a commit that is under way, so an outcome
     * that an earlier session never learnt is settled here.
     */
    public Held claim() throws SQLException {
        if (isCutOver()) {
            throw cutOverRefusal();
        }
        if (session.update("UPDATE " + table.quoted() + " SET " + name(1) + " = ?" + where(), writer, stream) == 0) {
            session.update("INSERT INTO " + table.quoted() + " VALUES (?, ?, ?)", stream, writer, NOTHING);
        }
        stored = String.join(",", read(2));
        session.commit();
        if (stored.equals(NOTHING)) {
            return new Held.Nothing();
        }
        try {
            return new Held.UpTo(Position.decode(stored));
        } catch (IllegalArgumentException e) {
            throw new Refusal("The position of " + stream + " in " + table.name()
                    + " is damaged. Delete that row, and take a snapshot of every table");
        }
    }

    /** Commits the open transaction with the position, unless the row is no longer as this writer left it. */
    public void commit(Position position) throws SQLException {
        String sql = "UPDATE " + table.quoted() + " SET " + name(2) + " = ?" + where() + " AND " + name(1) + " = ? AND "
                + name(2) + " = ?";
        if (session.update(sql, position.encode(), stream, writer, stored) != 1) {
            throw new Fenced();
        }
        session.commit();
        stored = position.encode();
    }

    /** Rolls back, and says so if the row is known to be no longer as this writer left it. */
    public Optional<SQLException> upset() {
        try {
            session.connection().rollback();
            if (isCutOver()) {
                return Optional.of(cutOverRefusal());
            }
            List<String> writers = read(1);
            if (!writers.isEmpty() && !writers.contains(writer)) {
                return Optional.of(new Fenced());
            }
            return read(2).contains(stored) ? Optional.empty() : Optional.of(new SetBack());
        } catch (SQLException e) {
            return Optional.empty();
        }
    }

    private boolean isCutOver() throws SQLException {
        return session.column(
                        "SELECT " + name(1) + " FROM " + table.quoted() + " WHERE " + name(0) + origin.anyStream())
                .contains(CUT_OVER);
    }

    private Refusal cutOverRefusal() {
        return new Refusal("This target was cut over by ddl --finish, and more copying could overwrite or delete what"
                + " applications have written to it. Remove it from the config. Or, to copy to it after all,"
                + " run there: UPDATE "
                + table.quoted() + " SET " + name(1) + " = '" + NOTHING + "' WHERE " + name(0) + origin.anyStream());
    }

    private List<String> read(int column) throws SQLException {
        return session.column("SELECT " + name(column) + " FROM " + table.quoted() + where(), stream);
    }

    private String where() {
        return " WHERE " + name(0) + " = ?";
    }

    private String name(int column) {
        return table.columns().get(column).quoted();
    }
}
