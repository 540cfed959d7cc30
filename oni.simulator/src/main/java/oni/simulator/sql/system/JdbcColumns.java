package oni.simulator.sql.system;

import java.sql.Types;
import oni.simulator.catalog.Column;
import oni.simulator.catalog.Table;
import oni.simulator.type.Family;
import oni.simulator.type.SqlType;

/**
 * Answers the driver's query for {@code DatabaseMetaData.getColumns}. It is the one query that is known by its text,
 * because it calls stored procedures of the real server. What they return here is plausible, not authentic.
 */
public final class JdbcColumns {
    static final SystemTable TABLE = new SystemTable(
            "sysjdbccolumns",
            "owner varchar(32), tabname varchar(128), colname varchar(128), datatype smallint, typename varchar(128),"
                    + " size integer, scale integer, nullable integer, fallback varchar(255), coltype smallint,"
                    + " colno smallint, serial varchar(3), extended_id integer",
            (database, rows) -> database.tables().forEach(table -> describe(table, rows)));

    private static final String QUERY = """
            SELECT owner, tabname, colname, datatype, typename, size, 0, scale, 10, nullable, NULL::VARCHAR(1),
                fallback, coltype, NULL::INTEGER, size, colno, DECODE(nullable, 1, 'YES', 'NO'), NULL::VARCHAR(1),
                NULL::VARCHAR(1), NULL::VARCHAR(1), NULL::SMALLINT, serial, extended_id
            FROM %ssysjdbccolumns
            WHERE tabname LIKE ? AND owner LIKE ? AND colname LIKE ?
                AND tabname LIKE ? AND owner LIKE ? AND colname LIKE ?
            ORDER BY 1, 2, 16""";

    private JdbcColumns() {}

    /** The query to run in place of the given one; usually the same. */
    public static String substitute(String sql) {
        if (!sql.contains("informix.get_data_type(")) {
            return sql;
        }
        int from = sql.indexOf(" FROM ") + " FROM ".length();
        return QUERY.formatted(sql.substring(from, sql.indexOf("systables", from)));
    }

    private static void describe(Table table, SystemTable.Rows rows) {
        for (Column column : table.columns()) {
            SqlType type = column.type();
            boolean time = type.family() == Family.DATETIME || type.family() == Family.INTERVAL;
            int scale = type.family() == Family.EXACT
                    ? type.scale()
                    : time ? type.qualifier().fractionDigits() : 0;
            Column.Default fallback = column.fallback();
            rows.add(
                    table.owner(),
                    table.name(),
                    column.name(),
                    jdbcType(type),
                    time ? type.declaration(false) : type.kind().sqlName(),
                    size(type),
                    scale,
                    table.forbidsNull(column) ? 0 : 1,
                    fallback == null ? null : fallback.clause(),
                    SchemaTables.coltype(table, column),
                    table.position(column.id()) + 1,
                    type.kind().isSerial() ? "YES" : "NO",
                    type.kind().extendedId());
        }
    }

    private static int size(SqlType type) {
        return switch (type.family()) {
            case WHOLE -> type.length() == Short.BYTES ? 5 : type.length() == Integer.BYTES ? 10 : 19;
            case REAL -> type.length() == Float.BYTES ? 7 : 15;
            case EXACT, INTERVAL -> type.precision();
            case DATETIME -> type.length();
            case DATE -> 10;
            case SIMPLE_LOB, SMART_LOB -> Integer.MAX_VALUE;
            default -> type.maxBytes();
        };
    }

    private static int jdbcType(SqlType type) {
        return switch (type.kind()) {
            case CHAR, NCHAR, INTERVAL -> Types.CHAR;
            case VARCHAR, NVARCHAR -> Types.VARCHAR;
            case LVARCHAR, TEXT -> Types.LONGVARCHAR;
            case SMALLINT -> Types.SMALLINT;
            case INTEGER, SERIAL -> Types.INTEGER;
            case INT8, SERIAL8, BIGINT, BIGSERIAL -> Types.BIGINT;
            case FLOAT -> Types.DOUBLE;
            case SMALLFLOAT -> Types.REAL;
            case DECIMAL, MONEY -> Types.DECIMAL;
            case DATE -> Types.DATE;
            case DATETIME -> Types.TIMESTAMP;
            case BOOLEAN -> Types.BOOLEAN;
            case BYTE -> Types.LONGVARBINARY;
            case BLOB -> Types.BLOB;
            case CLOB -> Types.CLOB;
            case ROW -> Types.STRUCT;
            case SET, MULTISET, LIST -> Types.OTHER;
        };
    }
}
