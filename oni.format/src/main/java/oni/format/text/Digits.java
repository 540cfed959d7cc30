package oni.format.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import oni.api.change.Bytes;

/**
 * Writes numbers as ASCII, eight digits at a time in the bytes of one long, the first digit highest. A loop over digits
 * would cost a mispredicted branch for each number. A {@code put} may write up to {@link #SLACK} bytes past its text.
 */
public final class Digits {
    /** The room that a {@code put} needs after its text. */
    public static final int SLACK = Long.BYTES;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final long ZEROS = 0x3030303030303030L;
    private static final long ONES = 0x0101010101010101L;
    private static final int WORD_LIMIT = 100_000_000;
    private static final int LONGEST_LONG = 20;
    private static final int LONGEST_LSN = 18;

    private Digits() {}

    /** Appends a number in decimal. */
    public static void appendDecimal(long value, Bytes target) {
        byte[] out = target.reserve(LONGEST_LONG + SLACK);
        int at = target.length();
        target.setLength(value >= 0 && value < WORD_LIMIT ? putNumber((int) value, out, at) : putLong(value, out, at));
    }

    /** Appends what {@link oni.api.change.Lsn#format(long)} returns. */
    public static void appendLsn(long lsn, Bytes target) {
        byte[] out = target.reserve(LONGEST_LSN + SLACK);
        int at = target.length();
        out[at] = '0';
        out[at + 1] = 'x';
        int high = (int) (lsn >>> Integer.SIZE);
        long low = hex((int) lsn);
        target.setLength(
                high == 0
                        ? putTrimmed(low, out, at + 2)
                        : put(low, Long.BYTES, out, putTrimmed(hex(high), out, at + 2)));
    }

    /** Returns the eight digits of a number below 100,000,000. */
    public static long of(int value) {
        long upper = (value * 109_951_163L) >>> 40;
        return splitFours((upper << 32) | (value - upper * 10_000));
    }

    private static long splitFours(long fours) {
        long hundreds = ((fours * 10_486) >>> 20) & 0x0000007f0000007fL;
        return split((hundreds << 16) | (fours - hundreds * 100));
    }

    /** Returns the eight digits of four numbers below 100, each in a byte. */
    public static long ofPairs(int pairs) {
        return split(spread(pairs));
    }

    /** Writes the first so many of eight digits, and returns their end. */
    public static int put(long digits, int count, byte[] out, int at) {
        WORDS.set(out, at, digits + ZEROS);
        return at + count;
    }

    /** Writes eight digits without their leading zeros, and returns their end. */
    public static int putTrimmed(long digits, byte[] out, int at) {
        int zeros = Long.numberOfLeadingZeros(digits | 1) >>> 3;
        return put(digits << (zeros << 3), Long.BYTES - zeros, out, at);
    }

    /** Writes a number below 100,000,000, and returns its end. */
    public static int putNumber(int value, byte[] out, int at) {
        // The count comes from the value, so that what follows need not wait for the digits.
        if (value < 10_000) {
            int count = value < 100 ? (value < 10 ? 1 : 2) : (value < 1000 ? 3 : 4);
            return put(splitFours(value) << (Long.SIZE - Byte.SIZE * count), count, out, at);
        }
        int count = value < 1_000_000 ? (value < 100_000 ? 5 : 6) : (value < 10_000_000 ? 7 : 8);
        return put(of(value) << (Long.SIZE - Byte.SIZE * count), count, out, at);
    }

    private static int putLong(long value, byte[] out, int at) {
        out[at] = '-';
        int start = value < 0 ? at + 1 : at;
        // Dividing first leaves no exception for Long.MIN_VALUE.
        long upper = Math.abs(value / WORD_LIMIT);
        long low = of((int) Math.abs(value % WORD_LIMIT));
        return upper == 0
                ? putNumber((int) Math.abs(value), out, start)
                : put(
                        low,
                        Long.BYTES,
                        out,
                        upper < WORD_LIMIT ? putNumber((int) upper, out, start) : putLong(upper, out, start));
    }

    /** Gives each of four bytes 16 bits. */
    private static long spread(int bytes) {
        long halves = ((long) (bytes >>> 16) << 32) | (bytes & 0xffff);
        return (halves | (halves << 8)) & 0x00ff00ff00ff00ffL;
    }

    private static long split(long pairs) {
        long tens = ((pairs * 103) >>> 10) & 0x000f000f000f000fL;
        return (tens << 8) | (pairs - tens * 10);
    }

    /** Returns eight hexadecimal digits, each as its distance from the character 0. */
    private static long hex(int value) {
        long bytes = spread(value);
        long nibbles = (bytes | (bytes << 4)) & (0xf * ONES);
        return nibbles + (((nibbles + 6 * ONES) >>> 4) & ONES) * ('a' - '0' - 10);
    }
}
