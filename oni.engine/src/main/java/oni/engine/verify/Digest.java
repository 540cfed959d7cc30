package oni.engine.verify;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import oni.api.change.Bytes;
import org.jspecify.annotations.Nullable;

/** 128 bits of the SHA-256 of some values. The sum of several stands for their multiset. */
record Digest(long high, long low) {
    static final Digest ZERO = new Digest(0, 0);

    /** Makes digests, for one thread. */
    static final class Maker {
        // Neither occurs in UTF-8.
        private static final int NULL = 0xfe;
        private static final int END = 0xff;

        private final MessageDigest sha;
        private final Bytes text = new Bytes(256);

        Maker() {
            try {
                sha = MessageDigest.getInstance("SHA-256");
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException("every JDK has SHA-256", e);
            }
        }

        Digest of(List<? extends @Nullable String> values) {
            text.setLength(0);
            for (String value : values) {
                (value == null ? text.append(NULL) : text.append(value)).append(END);
            }
            sha.update(text.array(), 0, text.length());
            ByteBuffer digest = ByteBuffer.wrap(sha.digest());
            return new Digest(digest.getLong(), digest.getLong());
        }
    }

    static Digest read(DataInput in) throws IOException {
        return new Digest(in.readLong(), in.readLong());
    }

    void write(DataOutput out) throws IOException {
        out.writeLong(high);
        out.writeLong(low);
    }

    Digest plus(Digest other) {
        return new Digest(high + other.high, low + other.low);
    }
}
