package oni.format.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import oni.api.change.Bytes;

/** Ready-made text that is appended very often. A short one is two stores, which beats a call to copy an array. */
public final class Snippet {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int SHORT_BYTES = 2 * Long.BYTES;

    private final byte[] bytes;
    private final int length;
    private final long first;
    private final long second;

    /** Takes the text, which it keeps as UTF-8. */
    public Snippet(String text) {
        bytes = text.getBytes(StandardCharsets.UTF_8);
        length = bytes.length;
        byte[] padded = Arrays.copyOf(bytes, SHORT_BYTES);
        first = (long) WORDS.get(padded, 0);
        second = (long) WORDS.get(padded, Long.BYTES);
    }

    /** Returns the target. */
    public Bytes appendTo(Bytes target) {
        if (length > SHORT_BYTES) {
            return target.append(bytes);
        }
        byte[] out = target.reserve(SHORT_BYTES);
        int at = target.length();
        WORDS.set(out, at, first);
        WORDS.set(out, at + Long.BYTES, second);
        target.setLength(at + length);
        return target;
    }
}
