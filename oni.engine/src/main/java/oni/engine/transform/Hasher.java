package oni.engine.transform;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import oni.api.change.Bytes;
import oni.api.change.Row;
import oni.api.config.Secret;
import oni.engine.config.TransformSpec;

/** Hashes a value's text as UTF-8, so that equal values join whatever their column's width or code set. */
final class Hasher implements Rewrite.Writer {
    static final int HEX_DIGITS = 64;

    private static final String HMAC = "HmacSHA256";
    private static final HexFormat HEX = HexFormat.of();

    private final Digest digest;
    private final Bytes text = new Bytes(HEX_DIGITS);
    private final byte[] sum = new byte[HEX_DIGITS / 2];
    private final byte[] hex = new byte[HEX_DIGITS];

    private interface Digest {
        void sumText() throws GeneralSecurityException;
    }

    Hasher(TransformSpec.Hash hash) {
        try {
            digest = hash.secret().isPresent() ? keyed(hash.secret().get()) : plain();
        } catch (GeneralSecurityException e) {
            throw missing(e);
        }
    }

    @Override
    public void write(Row row, int from, Cell target) {
        text.setLength(0);
        row.appendText(from, text);
        sumText();
        for (int index = 0; index < sum.length; index++) {
            hex[2 * index] = (byte) HEX.toHighHexDigit(sum[index]);
            hex[2 * index + 1] = (byte) HEX.toLowHexDigit(sum[index]);
        }
        target.setEncoded(hex);
    }

    /** Returns the start of the empty text's hash, which tells secrets apart and gives away no more than a row does. */
    String check() {
        text.setLength(0);
        sumText();
        return HEX.formatHex(sum, 0, Integer.BYTES);
    }

    private void sumText() {
        try {
            digest.sumText();
        } catch (GeneralSecurityException e) {
            throw missing(e);
        }
    }

    private Digest plain() throws GeneralSecurityException {
        MessageDigest sha = MessageDigest.getInstance("SHA-256");
        return () -> {
            sha.update(text.array(), 0, text.length());
            sha.digest(sum, 0, sum.length);
        };
    }

    private Digest keyed(Secret secret) throws GeneralSecurityException {
        Mac mac = Mac.getInstance(HMAC);
        mac.init(new SecretKeySpec(secret.reveal().getBytes(StandardCharsets.UTF_8), HMAC));
        return () -> {
            mac.update(text.array(), 0, text.length());
            mac.doFinal(sum, 0);
        };
    }

    private static IllegalStateException missing(GeneralSecurityException cause) {
        return new IllegalStateException("every JDK has SHA-256 and its HMAC", cause);
    }
}
