package oni.format.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.IntPredicate;
import oni.api.change.Bytes;

/**
 * Writes the statements that change one table, without a closing semicolon. UPDATE and DELETE touch one row: the one
 * with the old key or, in a table without a key, one of those that equal the old row.
 */
public final class Statements {
    private static final byte[] COMMA = utf8(", ");
    private static final byte[] AND = utf8(" AND ");
    private static final byte[] EQUALS = utf8(" = ");
    private static final byte[] VALUES = utf8(") VALUES (");

    private final String table;
    private final List<byte[]> names;
    private final List<Match> matches;
    private final byte[] insertInto;
    private final byte[] updateSet;
    private final byte[] deleteFrom;
    private final byte[] where;
    private final byte[] whereEnd;

    /** Prepares the fixed parts. */
    public Statements(TargetTable target) {
        table = target.quoted();
        names = target.columns().stream().map(column -> utf8(column.quoted())).toList();
        boolean keyless = target.key().isEmpty();
        matches = (keyless ? target.columns() : target.key())
                .stream()
                        .filter(column -> !column.isLob())
                        .map(column -> new Match(target.name(), column))
                        .toList();
        String top = keyless && target.dialect() == Dialect.MSSQL ? "TOP (1) " : "";
        insertInto = utf8("INSERT INTO " + table + " (");
        updateSet = utf8("UPDATE " + top + table + " SET ");
        deleteFrom = utf8("DELETE " + top + "FROM " + table);
        where = utf8(" WHERE " + (keyless ? oneRowStart(target.dialect()) : "") + (matches.isEmpty() ? "1 = 1" : ""));
        whereEnd = utf8(keyless ? oneRowEnd(target.dialect()) : "");
    }

    /** Appends an INSERT. */
    public void insert(Operands operands, Bytes out) {
        int start = out.append(insertInto).length();
        for (int column = 0; column < names.size(); column++) {
            if (operands.assigns(column)) {
                separate(start, COMMA, out).append(names.get(column));
            }
        }
        if (out.length() == start) {
            out.append(names.get(0)).append(VALUES).append("NULL)");
            return;
        }
        start = out.append(VALUES).length();
        for (int column = 0; column < names.size(); column++) {
            if (operands.assigns(column)) {
                operands.appendNew(column, separate(start, COMMA, out));
            }
        }
        out.append(')');
    }

    /** Appends an UPDATE, or nothing and returns false if no column is assigned. */
    public boolean update(Operands operands, Bytes out) {
        boolean assigned = set(operands, operands::assigns, out);
        if (assigned) {
            where(operands, out);
        }
        return assigned;
    }

    /** Appends an UPDATE of some columns up to its WHERE clause, or nothing and returns false if there are none. */
    boolean set(Operands operands, IntPredicate chosen, Bytes out) {
        int mark = out.length();
        int start = out.append(updateSet).length();
        for (int column = 0; column < names.size(); column++) {
            if (chosen.test(column)) {
                separate(start, COMMA, out).append(names.get(column)).append(EQUALS);
                operands.appendNew(column, out);
            }
        }
        if (out.length() == start) {
            out.setLength(mark);
            return false;
        }
        return true;
    }

    /** Appends a DELETE. */
    public void delete(Operands operands, Bytes out) {
        where(operands, out.append(deleteFrom));
    }

    /** Appends the WHERE clause that finds the old row, with a leading blank. */
    public void where(Operands operands, Bytes out) {
        int start = out.append(where).length();
        for (int index = 0; index < matches.size(); index++) {
            matches.get(index).append(operands, separate(start, AND, out));
        }
        out.append(whereEnd);
    }

    /**
     * Returns the statement that empties the table. TRUNCATE itself would commit in MySQL and Oracle, must stand alone
     * in Db2 and Informix, and in PostgreSQL shows an empty table to readers who began earlier.
     */
    public String truncate() {
        return "DELETE FROM " + table;
    }

    private String oneRowStart(Dialect dialect) {
        return switch (dialect) {
            case INFORMIX -> "rowid = (SELECT MIN(rowid) FROM " + table + " WHERE ";
            case POSTGRES -> "(tableoid, ctid) = (SELECT tableoid, ctid FROM " + table + " WHERE ";
            default -> "";
        };
    }

    private static String oneRowEnd(Dialect dialect) {
        return switch (dialect) {
            case INFORMIX -> ")";
            case POSTGRES -> " LIMIT 1)";
            case MYSQL, MARIADB -> " LIMIT 1";
            case DB2 -> " FETCH FIRST 1 ROW ONLY";
            case ORACLE -> " AND ROWNUM = 1";
            case MSSQL -> "";
        };
    }

    private static Bytes separate(int start, byte[] separator, Bytes out) {
        return out.length() == start ? out : out.append(separator);
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }
}
