package oni.engine.row;

import java.util.Arrays;
import java.util.Base64;
import oni.api.change.Bytes;
import oni.api.change.Kind;
import org.jspecify.annotations.Nullable;

/** BLOB and CLOB: a locator among the fixed-length columns, and perhaps content at the end of the row. */
final class LobField extends Field {
    private final TextDecoder text;
    private int contentAt;
    private int contentLength;

    LobField(Layout layout, int column) {
        super(layout, column, ANY_BYTE);
        text = new TextDecoder(layout.charset(column));
    }

    /** Takes where this row's content would stand, and returns its end, or -1 if that lies outside the row. */
    int findContent(byte[] bytes, int at, int rowEnd) {
        contentLength = at < rowEnd ? BigEndian.getInt(bytes, at) : Layout.NOT_CAPTURED;
        contentAt = at + Integer.BYTES;
        return contentLength > Math.max(0, rowEnd - contentAt) ? -1 : contentAt + Math.max(0, contentLength);
    }

    @Override
    boolean holdsNull(byte[] bytes, int at) {
        return contentLength < 0;
    }

    boolean isCaptured(byte[] bytes, int at) {
        return contentLength >= 0 || hasNullLocator(bytes, at);
    }

    byte @Nullable [] locator(byte[] bytes, int at) {
        int from = at + Encoding.LOCATOR_PREFIX_BYTES;
        return hasNullLocator(bytes, at) ? null : Arrays.copyOfRange(bytes, from, from + Encoding.LOCATOR_BYTES);
    }

    byte[] content(byte[] bytes) {
        return Arrays.copyOfRange(bytes, contentAt, contentAt + contentLength);
    }

    /** Appends the content as it is stored, with its length. */
    void copyContent(byte[] bytes, Bytes target) {
        BigEndian.putInt(target.reserve(Integer.BYTES), target.length(), contentLength);
        target.setLength(target.length() + Integer.BYTES);
        if (contentLength > 0) {
            target.append(bytes, contentAt, contentLength);
        }
    }

    @Override
    void appendText(byte[] bytes, int at, Bytes target) {
        if (type.kind() == Kind.BLOB) {
            target.append(Base64.getEncoder().encode(content(bytes)));
        } else {
            text.appendAsUtf8(bytes, contentAt, contentLength, target);
        }
    }

    @Override
    Object get(byte[] bytes, int at) {
        return type.kind() == Kind.BLOB ? content(bytes) : getString(bytes, at);
    }

    private static boolean hasNullLocator(byte[] bytes, int at) {
        return isZero(bytes, at + Encoding.LOCATOR_PREFIX_BYTES, Encoding.LOCATOR_BYTES);
    }
}
