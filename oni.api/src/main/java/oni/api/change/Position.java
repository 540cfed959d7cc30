package oni.api.change;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The place of an entry in a journal. It never changes, so it is the key to deduplicate on.
 *
 * @param journalId drawn at random when the journal begins
 * @param sequence counts that journal's entries from 1. A sink sees holes where an entry was skipped or was for another
 *     sink
 * @param commitLsn the LSN of the entry's commit, or 0 for an entry that is no source transaction
 */
public record Position(long journalId, long sequence, long commitLsn) {
    private static final Pattern STORED = Pattern.compile("([0-9a-f]{16}):([0-9]{1,18})@(0x[0-9a-f]{1,16})");

    /**
     * Reads what {@link #encode()} wrote.
     *
     * @throws IllegalArgumentException for any other text
     */
    public static Position decode(String text) {
        Matcher parts = STORED.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("not a stored position: " + text);
        }
        return new Position(
                HexFormat.fromHexDigitsToLong(parts.group(1)),
                Long.parseLong(parts.group(2)),
                Lsn.parse(parts.group(3)));
    }

    /** Returns the text for a sink to store, such as {@code 9f3c0a1b2c3d4e5f:42@0x43006c220c}. */
    public String encode() {
        return this + "@" + Lsn.format(commitLsn);
    }

    /** Returns the form that output and messages show, such as {@code 9f3c0a1b2c3d4e5f:42}. */
    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(journalId) + ":" + sequence;
    }
}
