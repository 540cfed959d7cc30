package oni.format.json;

import static java.util.stream.Collectors.joining;

import java.util.EnumMap;
import java.util.Map;
import oni.api.change.Bytes;
import oni.api.change.Change;
import oni.api.change.Column;
import oni.api.change.Op;
import oni.api.change.Row;
import oni.api.change.Table;
import oni.format.text.Digits;
import oni.format.text.Snippet;
import org.jspecify.annotations.Nullable;

/** Writes the changes of one layout as JSON. Safe for use by several threads. */
public final class RecordJson {
    private static final Snippet BEFORE = new Snippet(",\"before\":");
    private static final Snippet AFTER = new Snippet(",\"after\":");

    private final Map<Op, byte[]> openings = new EnumMap<>(Op.class);
    private final RowJson rows;

    /** Works out what all changes of the layout have in common. */
    public RecordJson(Table table) {
        rows = new RowJson(table);
        String name = ",\"owner\":" + Json.quote(table.owner()) + ",\"table\":" + Json.quote(table.name());
        for (Op op : Op.values()) {
            String layout = op == Op.SCHEMA ? layout(table) : "";
            openings.put(op, Json.bytes("{\"op\":\"" + op + '"' + name + layout + ",\"lsn\":\""));
        }
    }

    /** Appends the change's object but for its closing brace, so that the caller can add fields. */
    public void appendOpen(Change change, Bytes target) {
        appendOpen(change.op(), change.lsn(), change.before(), change.after(), target);
    }

    /** As {@link #appendOpen(Change, Bytes)}, from the parts of a change. */
    @SuppressWarnings("NullAway") // Every op has an opening.
    public void appendOpen(Op op, long lsn, @Nullable Row before, @Nullable Row after, Bytes target) {
        Digits.appendLsn(lsn, target.append(openings.get(op)));
        target.append('"');
        if (before != null) {
            rows.append(before, BEFORE.appendTo(target));
        }
        if (after != null) {
            rows.append(after, AFTER.appendTo(target));
        }
    }

    private static String layout(Table table) {
        return table.columns().stream().map(RecordJson::column).collect(joining(",", ",\"columns\":[", "]"))
                + table.key().stream()
                        .map(index -> Json.quote(table.columns().get(index).name()))
                        .collect(joining(",", ",\"key\":[", "]"));
    }

    private static String column(Column column) {
        return "{\"name\":" + Json.quote(column.name()) + ",\"type\":"
                + Json.quote(column.type().declaration()) + ",\"nullable\":" + column.nullable() + "}";
    }
}
