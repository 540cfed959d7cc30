package oni.engine.row;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import oni.api.change.Bytes;
import org.jspecify.annotations.Nullable;

/** Checks and converts text in a code set. All of Informix's code sets agree with ASCII below 128. */
public final class TextDecoder {
    private record Decoding(CharsetDecoder decoder, CharBuffer discarded) {}

    private final Charset charset;
    private final boolean utf8;
    private final boolean takesEveryByte;
    private @Nullable Decoding decoding;

    public TextDecoder(Charset charset) {
        this.charset = charset;
        utf8 = charset.equals(StandardCharsets.UTF_8);
        takesEveryByte = charset.equals(StandardCharsets.ISO_8859_1);
    }

    public boolean isValid(byte[] bytes, int from, int to) {
        return takesEveryByte || isAscii(bytes, from, to) || decodes(ByteBuffer.wrap(bytes, from, to - from));
    }

    void appendAsUtf8(byte[] bytes, int at, int length, Bytes target) {
        if (utf8 || isAscii(bytes, at, at + length)) {
            target.append(bytes, at, length);
        } else {
            target.append(new String(bytes, at, length, charset));
        }
    }

    private boolean decodes(ByteBuffer input) {
        if (decoding == null) {
            decoding = new Decoding(charset.newDecoder(), CharBuffer.allocate(256));
        }
        CharsetDecoder decoder = decoding.decoder().reset();
        CoderResult result;
        do {
            result = decoder.decode(input, decoding.discarded().clear(), true);
        } while (result.isOverflow());
        return !result.isError();
    }

    private static boolean isAscii(byte[] bytes, int from, int to) {
        long seen = 0;
        if (to - from < Long.BYTES) {
            for (int at = from; at < to; at++) {
                seen |= bytes[at];
            }
        } else {
            for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
                seen |= BigEndian.getLong(bytes, at);
            }
            seen |= BigEndian.getLong(bytes, to - Long.BYTES);
        }
        return (seen & 0x8080808080808080L) == 0;
    }
}
