package oni.format.sql;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** The statements that create and widen a table, without closing semicolons. */
public final class Ddl {
    private Ddl() {}

    /** Returns the statement that makes a schema, where a target needs one to be made. */
    public static String createSchema(Dialect dialect, String schema) {
        return "CREATE SCHEMA IF NOT EXISTS " + dialect.quote(schema);
    }

    /** Returns CREATE TABLE, with the key and no other constraint or index. */
    public static String createTable(TargetTable table) {
        List<String> parts = new ArrayList<>();
        table.columns().forEach(column -> parts.add(definition(column)));
        if (!table.key().isEmpty()) {
            parts.add(table.key().stream().map(TargetColumn::quoted).collect(joining(", ", "PRIMARY KEY (", ")")));
        }
        String options = switch (table.dialect()) {
            case MYSQL, MARIADB -> " ENGINE=InnoDB";
            case INFORMIX -> " LOCK MODE ROW";
            default -> "";
        };
        return "CREATE TABLE " + table.quoted() + " (\n    " + String.join(",\n    ", parts) + "\n)" + options;
    }

    /** Returns the statement that adds a column. It takes NULL, since the rows that exist have no value for it. */
    public static String addColumn(TargetTable table, TargetColumn column) {
        String add = table.dialect() == Dialect.DB2 ? " ADD COLUMN " : " ADD ";
        return alter(table) + add + column.quoted() + " " + column.type().declaration();
    }

    /** Returns the statement that gives a column its mapped type, and leaves it taking NULL or not. */
    public static String retype(TargetTable table, TargetColumn column, boolean takesNull) {
        String type = column.type().declaration();
        String restated = column.quoted() + " " + type + (takesNull ? "" : " NOT NULL");
        return alter(table)
                + switch (table.dialect()) {
                    case POSTGRES, DB2 -> " ALTER COLUMN " + column.quoted() + " SET DATA TYPE " + type;
                    case MSSQL -> " ALTER COLUMN " + restated + (takesNull ? " NULL" : "");
                    case ORACLE -> " MODIFY (" + column.quoted() + " " + type + ")";
                    case INFORMIX -> informixModify(table, column, "", takesNull);
                    case MYSQL, MARIADB -> " MODIFY " + restated;
                };
    }

    /** Returns the statement that lets a column take NULL. Some dialects restate the type for that. */
    public static String allowNull(TargetTable table, TargetColumn column) {
        return switch (table.dialect()) {
            case POSTGRES, DB2 -> alter(table) + " ALTER COLUMN " + column.quoted() + " DROP NOT NULL";
            case ORACLE -> alter(table) + " MODIFY (" + column.quoted() + " NULL)";
            default -> retype(table, column, true);
        };
    }

    /** Tells whether the column must take NULL. A large object must, because its content may not be captured. */
    public static boolean takesNull(TargetColumn column) {
        return !column.inKey() && (column.source().nullable() || column.isLob());
    }

    /** Informix forgets what MODIFY does not restate, a key of that one column included. */
    static String informixModify(TargetTable table, TargetColumn column, String afterType, boolean takesNull) {
        return " MODIFY (" + column.quoted() + " " + column.type().declaration() + afterType
                + (takesNull ? "" : " NOT NULL") + (table.key().equals(List.of(column)) ? " PRIMARY KEY" : "") + ")";
    }

    static String dropColumn(TargetTable table, TargetColumn column) {
        return alter(table) + (table.dialect() == Dialect.INFORMIX ? " DROP " : " DROP COLUMN ") + column.quoted();
    }

    static String alter(TargetTable table) {
        return "ALTER TABLE " + table.quoted();
    }

    private static String definition(TargetColumn column) {
        return column.quoted() + " " + column.type().declaration() + (takesNull(column) ? "" : " NOT NULL");
    }
}
