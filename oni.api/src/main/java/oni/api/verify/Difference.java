package oni.api.verify;

import java.util.List;

/**
 * A row that is not known to be the same on both sides.
 *
 * @param sink the target's name
 * @param table as {@code owner.name}
 * @param kind how it differs
 * @param key such as {@code id = 7}, after the transforms; for a table without a key, the start of each value
 * @param columns those that differ, if the kind is DIFFERENT
 * @param copies how many such rows are missing or extra; 1 for the other kinds
 */
public record Difference(String sink, String table, Kind kind, String key, List<String> columns, long copies) {
    /** How the target's row stands to the source's. */
    public enum Kind {
        /** Only the source has it. */
        MISSING,
        /** Only the target has it. */
        EXTRA,
        /** Both have it, with other values. */
        DIFFERENT,
        /** It kept changing, and was never seen to be the same. */
        UNSETTLED
    }
}
