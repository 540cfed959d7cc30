package oni.engine.row;

import oni.api.change.Bytes;

/** The character types, of fixed or variable length. */
final class TextField extends Field {
    private static final long SPACES = 0x2020202020202020L;

    private final TextDecoder text;
    private final int prefixBytes;

    TextField(Layout layout, int column) {
        super(layout, column, firstByteOfNull(layout.encodings[column]));
        text = new TextDecoder(layout.charset(column));
        prefixBytes = encoding.prefixBytes();
    }

    private static int firstByteOfNull(Encoding encoding) {
        return encoding == Encoding.CHAR ? 0 : encoding == Encoding.VARCHAR ? 1 : ANY_BYTE;
    }

    @Override
    boolean holdsNull(byte[] bytes, int at) {
        return encoding == Encoding.CHAR || (encoding == Encoding.VARCHAR ? bytes[at + 1] == 0 : bytes[at + 2] != 0);
    }

    /** Returns the bytes that a value takes with its prefix. It is less than the prefix if that is damaged. */
    int storedBytes(byte[] bytes, int at) {
        return prefixBytes == 0 ? width : prefixBytes + encoding.textLength(bytes, at);
    }

    /** Returns that size if a value lies within so many bytes, or else -1. */
    int storedBytesWithin(byte[] bytes, int at, int room) {
        int size = room < prefixBytes ? -1 : storedBytes(bytes, at);
        return size >= prefixBytes && size <= room ? size : -1;
    }

    @Override
    boolean isValid(byte[] bytes, int at) {
        return text.isValid(bytes, at + prefixBytes, at + storedBytes(bytes, at))
                || (encoding == Encoding.CHAR && bytes[at] == 0);
    }

    @Override
    void appendText(byte[] bytes, int at, Bytes target) {
        int length = prefixBytes == 0 ? unpadded(bytes, at) : encoding.textLength(bytes, at);
        text.appendAsUtf8(bytes, at + prefixBytes, length, target);
    }

    @Override
    String get(byte[] bytes, int at) {
        return getString(bytes, at);
    }

    private int unpadded(byte[] bytes, int at) {
        int length = width;
        for (; length >= Long.BYTES; length -= Long.BYTES) {
            long others = BigEndian.getLong(bytes, at + length - Long.BYTES) ^ SPACES;
            if (others != 0) {
                return length - Long.numberOfTrailingZeros(others) / Byte.SIZE;
            }
        }
        while (length > 0 && bytes[at + length - 1] == ' ') {
            length--;
        }
        return length;
    }
}
