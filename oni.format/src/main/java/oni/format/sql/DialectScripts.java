package oni.format.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import oni.api.change.Bytes;
import oni.api.change.Table;
import oni.api.sink.DdlScripts;
import oni.api.sink.TableExtras;

/** The DDL scripts in one dialect. Both methods throw {@link UnfitException} for a name that it cannot hold. */
public record DialectScripts(Dialect dialect, Naming naming) implements DdlScripts {
    /** Within the limit of every target. */
    private static final int NAME_BYTES = 63;

    @Override
    public String create(List<Table> tables) {
        List<TargetTable> targets = tables.stream().map(this::target).toList();
        Bytes out = start();
        if (dialect == Dialect.POSTGRES || dialect.isMySqlFamily()) {
            targets.stream()
                    .map(table -> table.name().schema())
                    .filter(schema -> !schema.isEmpty())
                    .distinct()
                    .forEach(schema -> statement(Ddl.createSchema(dialect, schema), out));
        }
        targets.forEach(table -> statement(Ddl.createTable(table), out.append('\n')));
        return out.toString();
    }

    /** Foreign keys come last, since they need the unique indexes and would block changes to their columns. */
    @Override
    public String finish(List<TableExtras> tables) {
        Bytes out = start();
        Comment.append("Check constraints, triggers, views, routines and rights are not carried over.", out);
        for (TableExtras extras : tables) {
            TargetTable table = target(extras.table());
            Comment.append(extras.table().qualifiedName(), out.append('\n'));
            extras.leftOut().forEach(what -> Comment.append("Left out: " + what, out));
            for (TableExtras.Default fallback : extras.defaults()) {
                Defaults.statement(table, fallback)
                        .ifPresentOrElse(
                                sql -> statement(sql, out),
                                () -> Comment.append(
                                        "Left out: the default of "
                                                + table.columns()
                                                        .get(fallback.column())
                                                        .name() + " ("
                                                + fallback.origin() + " " + fallback.text() + "). Set it by hand.",
                                        out));
            }
            List<String> statements = new ArrayList<>();
            extras.indexes().forEach(index -> statements.add(index(table, index)));
            for (TableExtras.Serial serial : extras.serials()) {
                // Informix would drop a constraint on the column, and MySQL needs an index on it.
                statements.addAll(dialect == Dialect.INFORMIX ? 0 : statements.size(), serial(table, serial));
            }
            statements.forEach(sql -> statement(sql, out));
        }
        out.append('\n');
        for (TableExtras extras : tables) {
            extras.foreignKeys().forEach(key -> statement(foreignKey(target(extras.table()), key), out));
        }
        return out.toString();
    }

    private String index(TargetTable table, TableExtras.Index index) {
        List<Integer> columns =
                index.parts().stream().map(TableExtras.Part::column).toList();
        String name =
                name(index.name().isEmpty() ? madeName(table, columns, index.unique() ? "key" : "idx") : index.name());
        if (index.constraint()) {
            return constraint(table, name, "UNIQUE " + list(table, columns));
        }
        String parts = index.parts().stream()
                .map(part -> {
                    TargetColumn column = table.columns().get(part.column());
                    boolean prefixOnly = dialect.isMySqlFamily()
                            && !index.unique()
                            && column.type().declaration().contains("TEXT ");
                    return column.quoted() + (prefixOnly ? "(255)" : "") + (part.descending() ? " DESC" : "");
                })
                .collect(joining(", ", " (", ")"));
        return "CREATE " + (index.unique() ? "UNIQUE " : "") + "INDEX " + name + " ON " + table.quoted() + parts;
    }

    private String foreignKey(TargetTable table, TableExtras.ForeignKey key) {
        TargetTable parent = target(key.parent());
        return constraint(
                table,
                name(key.name()),
                "FOREIGN KEY " + list(table, key.columns()) + " REFERENCES " + parent.quoted() + " "
                        + list(parent, key.parentColumns()) + (key.cascades() ? " ON DELETE CASCADE" : ""));
    }

    private String constraint(TargetTable table, String name, String rule) {
        return Ddl.alter(table) + " ADD CONSTRAINT "
                + (dialect == Dialect.INFORMIX ? rule + " CONSTRAINT " + name : name + " " + rule);
    }

    private List<String> serial(TargetTable table, TableExtras.Serial serial) {
        TargetColumn column = table.columns().get(serial.column());
        String alter = Ddl.alter(table);
        String name = column.quoted();
        String identity = " GENERATED BY DEFAULT AS IDENTITY (START WITH " + serial.next() + ")";
        String sequence = new TableName(
                        table.name().schema(),
                        dialect.fold(shortened(madeName(table, List.of(serial.column()), "seq"))))
                .quoted(dialect);
        String createSequence = "CREATE SEQUENCE " + sequence + " START WITH " + serial.next();
        return switch (dialect) {
            case INFORMIX -> List.of(alter + Ddl.informixModify(table, column, "(" + serial.next() + ")", false));
            case POSTGRES -> {
                TextLiteral text = new TextLiteral(dialect);
                yield List.of(
                        alter + " ALTER COLUMN " + name + " ADD" + identity,
                        "SELECT setval(pg_get_serial_sequence(" + text.of(column, table.quoted()) + ", "
                                + text.of(column, column.name()) + "), max(" + name + ")) FROM " + table.quoted()
                                + " HAVING max(" + name + ") >= " + serial.next());
            }
            case MYSQL, MARIADB ->
                List.of(alter + " MODIFY " + name + " " + column.type().declaration()
                        + " NOT NULL AUTO_INCREMENT, AUTO_INCREMENT = " + serial.next());
            case DB2 -> List.of(alter + " ALTER COLUMN " + name + " SET" + identity);
            case ORACLE -> List.of(createSequence, alter + " MODIFY (" + name + " DEFAULT " + sequence + ".NEXTVAL)");
            case MSSQL -> List.of(createSequence, alter + " ADD DEFAULT (NEXT VALUE FOR " + sequence + ") FOR " + name);
        };
    }

    private static String madeName(TargetTable table, List<Integer> columns, String suffix) {
        List<String> words = new ArrayList<>(List.of(table.source().name()));
        columns.forEach(column -> words.add(table.source().columns().get(column).name()));
        return Stream.concat(words.stream(), Stream.of(suffix)).collect(joining("_"));
    }

    private String name(String name) {
        return dialect.quote(dialect.fold(shortened(name)));
    }

    private static String shortened(String name) {
        String suffix = "_" + HexFormat.of().toHexDigits(name.hashCode());
        String start = name;
        String result = name;
        while (result.getBytes(UTF_8).length > NAME_BYTES) {
            start = start.substring(0, start.offsetByCodePoints(start.length(), -1));
            result = start + suffix;
        }
        return result;
    }

    private static String list(TargetTable table, List<Integer> columns) {
        return columns.stream()
                .map(column -> table.columns().get(column).quoted())
                .collect(joining(", ", "(", ")"));
    }

    private Bytes start() {
        Bytes out = new Bytes(4096);
        dialect.strictSession().forEach(setting -> statement(setting, out));
        return out;
    }

    private TargetTable target(Table table) {
        return TargetTable.of(dialect, table, naming);
    }

    private static void statement(String sql, Bytes out) {
        out.append(sql).append(";\n");
    }
}
