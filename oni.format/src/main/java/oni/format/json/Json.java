package oni.format.json;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.nio.charset.StandardCharsets;
import oni.api.change.Bytes;
import oni.api.change.Row;
import oni.format.text.Escapes;

/** Pieces of JSON text. */
public final class Json {
    private static final Escapes ESCAPES = new Escapes(Json::escape);

    private Json() {}

    /** Returns the text as a JSON string. */
    public static String quote(String text) {
        return '"' + escape(text) + '"';
    }

    /** Returns ready-made JSON as the bytes to append. */
    public static byte[] bytes(String json) {
        return json.getBytes(StandardCharsets.UTF_8);
    }

    /** Appends the text of a value as the inside of a JSON string. */
    public static void appendEscaped(Row row, int column, Bytes target) {
        int start = target.length();
        row.appendText(column, target);
        escapeFrom(start, target);
    }

    /** Makes the UTF-8 text from an offset to the end fit for the inside of a JSON string. */
    public static void escapeFrom(int start, Bytes target) {
        ESCAPES.apply(target, start);
    }

    /** Appends a FLOAT or SMALLFLOAT. JSON has no number for NaN and the infinities, so they become strings. */
    public static void appendFloat(Row row, int column, Bytes target) {
        int start = target.length();
        row.appendText(column, target);
        if (target.array()[target.length() - 1] > '9') {
            target.setLength(start);
            row.appendText(column, target.append('"'));
            target.append('"');
        }
    }

    private static String escape(String text) {
        return new String(JsonStringEncoder.getInstance().quoteAsString(text));
    }
}
