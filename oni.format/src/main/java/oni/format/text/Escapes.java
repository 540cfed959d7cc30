package oni.format.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import oni.api.change.Bytes;

/** Replaces ASCII characters in UTF-8 text, looking at eight bytes at a time. Safe for use by several threads. */
public final class Escapes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;
    private static final int BLOCK_BYTES = 1024;

    // By byte: its replacement, from the low end of the long, and in the top byte the length of that.
    private final long[] replacements = new long[256];
    // Each holds one byte eight times. Only what is below the first, or equal to another, can need replacing.
    private final long aboveControls;
    private final long special;
    private final long otherSpecial;

    /**
     * Takes a function from each ASCII character to itself, or to up to seven bytes. Beside control characters, it
     * changes one or two.
     */
    public Escapes(UnaryOperator<String> escape) {
        for (int unit = 0; unit < replacements.length; unit++) {
            byte[] text = unit < 128
                    ? escape.apply(Character.toString(unit)).getBytes(StandardCharsets.UTF_8)
                    : new byte[] {(byte) unit};
            replacements[unit] =
                    (long) WORDS.get(Arrays.copyOf(text, Long.BYTES), 0) | ((long) text.length << LENGTH_SHIFT);
        }
        int[] changed = IntStream.range(0, 128)
                .filter(unit -> replacements[unit] != (unit | (1L << LENGTH_SHIFT)))
                .toArray();
        int[] printable = Arrays.stream(changed).filter(unit -> unit >= ' ').toArray();
        if (printable.length < 1 || printable.length > 2) {
            throw new IllegalArgumentException("it changes " + printable.length + " printable characters");
        }
        aboveControls = changed[0] < ' ' ? ' ' * ONES : 0;
        special = printable[0] * ONES;
        otherSpecial = printable[printable.length - 1] * ONES;
    }

    /** Escapes the text from an offset to its end. */
    public void apply(Bytes text, int from) {
        int end = text.length();
        byte[] array = text.reserve(Long.BYTES);
        for (int at = from; at < end; at += Long.BYTES) {
            long marks = marks((long) WORDS.get(array, at));
            if (marks != 0) {
                int first = at + Long.numberOfTrailingZeros(marks) / Byte.SIZE;
                if (first < end) {
                    rewrite(text, first);
                }
                return;
            }
        }
    }

    /** Builds the new text behind the old, and moves it down. */
    private void rewrite(Bytes text, int from) {
        int end = text.length();
        for (int at = from; at < end; at += BLOCK_BYTES) {
            int stop = Math.min(end, at + BLOCK_BYTES);
            text.setLength(copy(text.reserve(Long.BYTES * (stop - at + 1)), at, stop, text.length()));
        }
        int length = text.length() - end;
        System.arraycopy(text.array(), end, text.array(), from, length);
        text.setLength(from + length);
    }

    private int copy(byte[] array, int from, int stop, int target) {
        int to = target;
        for (int at = from; at < stop; ) {
            long word = (long) WORDS.get(array, at);
            WORDS.set(array, to, word);
            long marks = marks(word);
            if (marks == 0 && at + Long.BYTES <= stop) {
                at += Long.BYTES;
                to += Long.BYTES;
            } else {
                int plain = Math.min(Long.numberOfTrailingZeros(marks) >>> 3, stop - at - 1);
                long replacement = replacements[(int) (word >>> (Byte.SIZE * plain)) & 0xff];
                WORDS.set(array, to + plain, replacement);
                at += plain + 1;
                to += plain + (int) (replacement >>> LENGTH_SHIFT);
            }
        }
        return to;
    }

    /** Sets the top bit of the first byte that may need replacing, and of none before it. */
    private long marks(long word) {
        long found = (word - aboveControls) | ((word ^ special) - ONES) | ((word ^ otherSpecial) - ONES);
        return found & ~word & (ONES << 7);
    }
}
