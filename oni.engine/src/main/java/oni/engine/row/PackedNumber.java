package oni.engine.row;

import oni.api.change.Bytes;
import oni.format.text.Digits;

/**
 * Reads Informix's packed numbers, and is used again for each. The first byte holds the sign and an exponent e + 64,
 * each later byte a base-100 digit, and the value is 0.d1 d2 ... times 100^e. A negative number has its first byte
 * inverted and its digits in hundreds' complement.
 */
final class PackedNumber {
    private static final long TOP_BITS = 0x8080808080808080L;
    private static final long UP_TO_TOP_BIT = 0x1c1c1c1c1c1c1c1cL;
    private static final int PAIRS_PER_WORD = 4;

    // The magnitude's digits, a byte each from the top of `high` on. The first is not 0, unless all are.
    private long high;
    private long middle;
    private long low;
    private int exponent;
    private boolean negative;

    /** Returns false if a byte is no base-100 digit. */
    boolean load(byte[] bytes, int at, int width) {
        int head = bytes[at];
        high = BigEndian.getUpToLong(bytes, at + 1, width - 1);
        middle = BigEndian.getUpToLong(bytes, at + 1 + Long.BYTES, width - 1 - Long.BYTES);
        low = BigEndian.getUpToLong(bytes, at + 1 + 2 * Long.BYTES, width - 1 - 2 * Long.BYTES);
        boolean valid = ((overflow(high) | overflow(middle) | overflow(low)) & TOP_BITS) == 0;
        negative = head >= 0;
        exponent = ((negative ? ~head : head) & 0x7f) - 64;
        if (negative || (high >>> 56) == 0) {
            normalize();
        }
        return valid;
    }

    boolean isNegative() {
        return negative;
    }

    boolean isZero() {
        return high == 0;
    }

    /** Returns the power of 100 just above the highest digit. */
    int exponent() {
        return exponent;
    }

    /** Returns the power of 100 of the lowest digit that is not 0. */
    int lowestPower() {
        long last = low != 0 ? low : middle != 0 ? middle : high;
        int words = low != 0 ? 3 : middle != 0 ? 2 : 1;
        return exponent - words * Long.BYTES + (Long.numberOfTrailingZeros(last) >>> 3);
    }

    /** Returns the digit that counts 100^power. */
    int digit(int power) {
        return (int) (digitsFrom(power) >>> 56);
    }

    /** Returns eight digits, a byte each, from the one that counts 100^power downwards. */
    long digitsFrom(int power) {
        int bits = (exponent - 1 - power) * Byte.SIZE;
        if (bits < 0) {
            return bits > -Long.SIZE ? high >>> -bits : 0;
        }
        return bits < Long.SIZE
                ? across(high, middle, bits)
                : bits < 2 * Long.SIZE ? across(middle, low, bits) : bits < 3 * Long.SIZE ? low << bits : 0;
    }

    /** Returns the magnitude divided by 100^power, rounded down. The caller has checked that it fits. */
    long quotient(int power) {
        long value = 0;
        for (int place = exponent - 1; place >= power; place--) {
            value = value * 100 + digit(place);
        }
        return value;
    }

    /** Tells whether so many decimal places are enough to write the number exactly. */
    boolean fitsScale(int scale) {
        int lowest = -(scale + 1) / 2;
        return lowestPower() >= lowest && (scale % 2 == 0 || digit(lowest) % 10 == 0);
    }

    /** Returns how many decimal places it takes to write the number exactly. */
    int scale() {
        int lowest = lowestPower();
        return lowest >= 0 ? 0 : -2 * lowest - (digit(lowest) % 10 == 0 ? 1 : 0);
    }

    /** Appends plain notation with that many decimal places. */
    void appendDecimal(int scale, Bytes target) {
        int pairs = Math.max(exponent, 1);
        byte[] out = target.reserve(2 * pairs + scale + 2 + Digits.SLACK);
        int at = target.length();
        out[at] = '-';
        int power = (pairs - 1) | (PAIRS_PER_WORD - 1);
        at = Digits.putTrimmed(decimalDigitsFrom(power), out, negative ? at + 1 : at);
        while (power >= PAIRS_PER_WORD) {
            power -= PAIRS_PER_WORD;
            at = Digits.put(decimalDigitsFrom(power), Long.BYTES, out, at);
        }
        target.setLength(scale == 0 ? at : putFraction(scale, out, at));
    }

    /** Writes the point and that many places, and returns their end. It needs {@link Digits#SLACK}. */
    int putFraction(int places, byte[] out, int at) {
        out[at] = '.';
        Digits.put(decimalDigitsFrom(-1), Long.BYTES, out, at + 1);
        for (int place = Long.BYTES; place < places; place += Long.BYTES) {
            Digits.put(decimalDigitsFrom(-1 - place / 2), Long.BYTES, out, at + 1 + place);
        }
        return at + 1 + places;
    }

    /** Returns eight decimal digits, as {@link Digits} takes them. */
    long decimalDigitsFrom(int power) {
        return Digits.ofPairs((int) (digitsFrom(power) >>> Integer.SIZE));
    }

    /** Undoes the complement of a negative number, and drops leading zeros. */
    private void normalize() {
        if ((high | middle | low) == 0) {
            negative = false;
            exponent = 0;
            return;
        }
        if (negative) {
            high = complement(high, (middle | low) != 0);
            middle = complement(middle, low != 0);
            low = complement(low, false);
        }
        while ((high >>> 56) == 0 && (high | middle | low) != 0) {
            high = across(high, middle, Byte.SIZE);
            middle = across(middle, low, Byte.SIZE);
            low <<= Byte.SIZE;
            exponent--;
        }
    }

    /** Takes each digit from 99, but the number's last that is not 0 from 100. Zeros after that one stay. */
    private static long complement(long digits, boolean continues) {
        long nineties = 0x6363636363636363L;
        if (continues) {
            return nineties - digits;
        }
        int zeroBits = Long.numberOfTrailingZeros(digits) & -Byte.SIZE;
        return digits == 0 ? 0 : (nineties << zeroBits) + (1L << zeroBits) - digits;
    }

    /** Returns the 64 bits that begin so many bits, modulo 64, into the first word. */
    private static long across(long first, long second, int bits) {
        return (first << bits) | ((second >>> 1) >>> ~bits);
    }

    /** Sets the top bit of some byte if any is above 99. */
    private static long overflow(long digits) {
        return digits | ((digits & ~TOP_BITS) + UP_TO_TOP_BIT);
    }
}
