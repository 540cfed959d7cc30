package oni.engine.source;

import java.util.regex.Pattern;
import oni.api.change.Table;
import oni.engine.config.TableName;

/** Writes names for the source. Every connection sets DELIMIDENT, so double quotes keep a name as it is. */
public final class SqlNames {
    private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");

    private SqlNames() {}

    public static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String quoted(TableName table) {
        return (table.owner().isEmpty() ? "" : quoted(table.owner()) + ".") + quoted(table.name());
    }

    static String quoted(Table table) {
        return quoted(new TableName(table.owner(), table.name()));
    }

    /** For dbschema's text, and for the CDC functions, to which all known clients pass ordinary names bare. */
    public static String bareIfPlain(String name) {
        return PLAIN.matcher(name).matches() ? name : quoted(name);
    }
}
