package oni.engine.row;

import com.fasterxml.jackson.core.io.NumberOutput;
import oni.api.change.Bytes;
import oni.format.text.Digits;

/** FLOAT and SMALLFLOAT. The text is the shortest that reads back the same, as the JDK's is only from Java 19. */
final class FloatField extends Field {
    private static final int MILLION = 1_000_000;
    private static final int PLACES = 6;
    private static final int LONGEST_SHORT_FORM = 15;

    FloatField(Layout layout, int column) {
        super(layout, column, 0xff);
    }

    @Override
    boolean holdsNull(byte[] bytes, int at) {
        return isSmall() ? BigEndian.getInt(bytes, at) == -1 : BigEndian.getLong(bytes, at) == -1;
    }

    double getDouble(byte[] bytes, int at) {
        return isSmall()
                ? Float.intBitsToFloat(BigEndian.getInt(bytes, at))
                : Double.longBitsToDouble(BigEndian.getLong(bytes, at));
    }

    @Override
    void appendText(byte[] bytes, int at, Bytes target) {
        double value = getDouble(bytes, at);
        if (isSmall()) {
            target.append(NumberOutput.toString((float) value, true));
            return;
        }
        // Most stored floats were typed as short decimals. One of up to 15 digits that reads back is the shortest text.
        double size = Math.abs(value);
        long millionths = (long) (size * MILLION + 0.5);
        if (size >= 1e-3 && size < 1e7 && (double) millionths / MILLION == size) {
            appendMillionths(millionths, value < 0, target);
        } else {
            target.append(NumberOutput.toString(value, true));
        }
    }

    @Override
    Object get(byte[] bytes, int at) {
        if (isSmall()) {
            return (float) getDouble(bytes, at);
        }
        return getDouble(bytes, at);
    }

    private boolean isSmall() {
        return encoding == Encoding.FLOAT32;
    }

    private static void appendMillionths(long millionths, boolean negative, Bytes target) {
        byte[] out = target.reserve(LONGEST_SHORT_FORM + Digits.SLACK);
        int at = target.length();
        out[at] = '-';
        at = Digits.putNumber((int) (millionths / MILLION), out, negative ? at + 1 : at);
        out[at] = '.';
        long fraction = Digits.of((int) (millionths % MILLION)) << (Byte.SIZE * (Long.BYTES - PLACES));
        int places = Math.max(1, Long.BYTES - Long.numberOfTrailingZeros(fraction) / Byte.SIZE);
        target.setLength(Digits.put(fraction, places, out, at + 1));
    }
}
