package oni.engine.row;

import oni.api.change.Bytes;
import oni.format.text.Digits;

/** Any integer or serial type. */
final class IntegerField extends Field {
    IntegerField(Layout layout, int column) {
        super(layout, column, layout.encodings[column] == Encoding.INT8 ? 0 : 0x80);
    }

    @Override
    boolean holdsNull(byte[] bytes, int at) {
        return isZero(bytes, at + 1, encoding == Encoding.INT8 ? 1 : width - 1);
    }

    @Override
    boolean isValid(byte[] bytes, int at) {
        if (encoding != Encoding.INT8) {
            return true;
        }
        int sign = BigEndian.getShort(bytes, at);
        return sign == 0 || (Math.abs(sign) == 1 && BigEndian.getInt(bytes, at + 6) >= 0);
    }

    long getLong(byte[] bytes, int at) {
        return switch (width) {
            case Short.BYTES -> BigEndian.getShort(bytes, at);
            case Integer.BYTES -> BigEndian.getInt(bytes, at);
            case Long.BYTES -> BigEndian.getLong(bytes, at);
            default -> BigEndian.getShort(bytes, at) * Long.rotateLeft(BigEndian.getLong(bytes, at + 2), 32);
        };
    }

    @Override
    void appendText(byte[] bytes, int at, Bytes target) {
        Digits.appendDecimal(getLong(bytes, at), target);
    }

    @Override
    Long get(byte[] bytes, int at) {
        return getLong(bytes, at);
    }
}
