package oni.simulator.sql.system;

import static java.util.stream.Collectors.joining;
import static oni.simulator.option.ServerOptions.ADMINISTRATOR;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import oni.simulator.catalog.Column;
import oni.simulator.catalog.Constraint;
import oni.simulator.catalog.Database;
import oni.simulator.catalog.Index;
import oni.simulator.catalog.Table;
import oni.simulator.sql.system.SystemTable.Rows;
import oni.simulator.type.Family;
import oni.simulator.type.Kind;

/** The system tables that every database has. */
final class SchemaTables {
    private static final int INDEX_PARTS = 16;
    private static final int NOT_NULL = 0x100;
    private static final int RAW_FLAG = 0x10;

    private SchemaTables() {}

    static List<SystemTable> all() {
        return List.of(
                new SystemTable(
                        "systables",
                        "tabname varchar(128), owner char(32), partnum integer, tabid integer, rowsize integer,"
                                + " ncols smallint, nindexes smallint, nrows float, tabtype char(1), locklevel char(1),"
                                + " flags smallint, site varchar(128)",
                        SchemaTables::tables),
                perTable(
                        "syscolumns",
                        "colname varchar(128), tabid integer, colno smallint, coltype smallint, collength smallint,"
                                + " extended_id integer, colattr smallint",
                        SchemaTables::columns),
                new SystemTable(
                        "sysxtdtypes",
                        "extended_id integer, mode char(1), owner char(32), name varchar(128), type smallint,"
                                + " source integer, length integer",
                        (database, rows) -> extendedTypes(rows)),
                perTable(
                        "sysconstraints",
                        "constrid integer, constrname varchar(128), owner char(32), tabid integer, constrtype char(1),"
                                + " idxname varchar(128)",
                        SchemaTables::constraints),
                perTable(
                        "sysindexes",
                        "idxname varchar(128), owner char(32), tabid integer, idxtype char(1), clustered char(1)"
                                + IntStream.rangeClosed(1, INDEX_PARTS)
                                        .mapToObj(n -> ", part" + n + " smallint")
                                        .collect(joining()),
                        SchemaTables::indexes),
                perTable(
                        "sysreferences",
                        "constrid integer, primary integer, ptabid integer, updrule char(1), delrule char(1),"
                                + " matchtype char(1)",
                        SchemaTables::references),
                perTable(
                        "sysdefaults",
                        "tabid integer, colno smallint, type char(1), default char(256), class char(1)",
                        SchemaTables::defaults),
                new SystemTable(
                        "sysusers",
                        "username char(32), usertype char(1)",
                        (database, rows) -> database.userTypes().forEach(rows::add)),
                empty(
                        "systriggers",
                        "trigid integer, trigname varchar(128), owner char(32), tabid integer, event char(1)"),
                perTable(
                        "sysobjstate",
                        "objtype char(1), owner char(32), name varchar(128), tabid integer, state char(1)",
                        SchemaTables::states),
                empty("sysfragments", "fragtype char(1), tabid integer, indexname varchar(128), partn integer"),
                JdbcColumns.TABLE);
    }

    private static SystemTable perTable(String name, String columns, BiConsumer<Table, Rows> content) {
        return new SystemTable(
                name, columns, (database, rows) -> database.tables().forEach(t -> content.accept(t, rows)));
    }

    private static SystemTable empty(String name, String columns) {
        return new SystemTable(name, columns, (database, rows) -> {});
    }

    private static void tables(Database database, Rows rows) {
        int tabid = 0;
        for (SystemTable table : all()) {
            rows.add(table.name(), ADMINISTRATOR, 0, ++tabid, 0, 0, 0, 0, "T", "R", 0, null);
        }
        rows.add(
                " GL_COLLATE",
                "",
                0,
                90,
                0,
                0,
                0,
                0,
                null,
                null,
                0,
                database.locale().name());
        rows.add(
                " GL_CTYPE",
                "",
                0,
                91,
                0,
                0,
                0,
                0,
                null,
                null,
                0,
                database.locale().name());
        rows.add(" VERSION", "", 0, 99, 0, 0, 0, 0, null, null, 0, null);
        for (Table table : database.tables()) {
            boolean view = table.form() == Table.Form.VIEW;
            rows.add(
                    table.name(),
                    table.owner(),
                    view ? 0 : table.partition().number(),
                    table.partition().tabid(),
                    table.columns().stream()
                            .mapToInt(column -> column.type().width())
                            .sum(),
                    table.columns().size(),
                    table.indexes().size(),
                    table.partition().countedRows(),
                    view ? "V" : "T",
                    "R",
                    table.form() == Table.Form.RAW ? RAW_FLAG : 0,
                    null);
        }
    }

    private static void columns(Table table, Rows rows) {
        for (Column column : table.columns()) {
            Kind kind = column.type().kind();
            int code = coltype(table, column);
            short length = (short) column.type().length();
            rows.add(
                    column.name(),
                    table.partition().tabid(),
                    number(table, column.id()),
                    code,
                    length,
                    kind.extendedId(),
                    0);
        }
    }

    static int coltype(Table table, Column column) {
        return column.type().kind().code() + (table.forbidsNull(column) ? NOT_NULL : 0);
    }

    private static void extendedTypes(Rows rows) {
        for (Kind kind : Kind.values()) {
            if (kind.family() == Family.COMPLEX) {
                rows.add(kind.extendedId(), kind == Kind.ROW ? "R" : "C", "", "", kind.code(), 0, 0);
            } else if (kind.extendedId() != 0) {
                rows.add(
                        kind.extendedId(),
                        "B",
                        ADMINISTRATOR,
                        kind.sqlName(),
                        kind.code(),
                        0,
                        kind.type().length());
            }
        }
    }

    private static void constraints(Table table, Rows rows) {
        for (Constraint c : table.constraints()) {
            rows.add(
                    c.id(),
                    c.name(),
                    table.owner(),
                    table.partition().tabid(),
                    c.letter(),
                    c.index().isEmpty() ? null : c.index());
        }
    }

    private static void states(Table table, Rows rows) {
        int tabid = table.partition().tabid();
        table.constraints()
                .forEach(constraint ->
                        rows.add("C", table.owner(), constraint.name(), tabid, constraint.enabled() ? "E" : "D"));
        table.indexes()
                .forEach(index -> rows.add("I", table.owner(), index.name(), tabid, index.enabled() ? "E" : "D"));
    }

    private static void indexes(Table table, Rows rows) {
        for (Index index : table.indexes()) {
            List<Object> row = new ArrayList<>(
                    List.of(index.name(), table.owner(), table.partition().tabid(), index.unique() ? "U" : "D", ""));
            for (int i = 0; i < INDEX_PARTS; i++) {
                int part = i < index.parts().size() ? index.parts().get(i) : 0;
                row.add(Integer.signum(part) * number(table, Math.abs(part)));
            }
            rows.add(row.toArray());
        }
    }

    private static void references(Table table, Rows rows) {
        for (Constraint constraint : table.constraints()) {
            if (constraint.rule() instanceof Constraint.Reference to) {
                rows.add(constraint.id(), to.keyId(), to.parent().tabid(), "R", to.cascades() ? "C" : "R", "N");
            }
        }
    }

    private static void defaults(Table table, Rows rows) {
        for (Column column : table.columns()) {
            Column.Default fallback = column.fallback();
            if (fallback != null) {
                // Before the text of a number or a time, Informix keeps an encoded copy that clients skip.
                Family family = column.type().family();
                String encoded = family == Family.STRING || family == Family.BOOLEAN ? "" : "AAAAAA ";
                String text = fallback.letter().equals("L") ? encoded + fallback.clause() : "";
                rows.add(table.partition().tabid(), number(table, column.id()), fallback.letter(), text, "T");
            }
        }
    }

    private static int number(Table table, int columnId) {
        return table.position(columnId) + 1;
    }
}
