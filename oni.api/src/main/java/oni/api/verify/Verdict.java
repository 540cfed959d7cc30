package oni.api.verify;

import java.util.List;
import java.util.Map;

/**
 * How one table of one target compares.
 *
 * @param sink the target's name
 * @param table as {@code owner.name}
 * @param rows how many the source had
 * @param counts of the rows that are not known to be the same; a kind without any is absent
 * @param notCompared columns of either side, each with the reason in brackets
 * @param lagging why the sink could not catch up, so that differences may be changes it has yet to get; or empty
 * @param problem why the table could not be compared to the end, or an empty string
 */
public record Verdict(
        String sink,
        String table,
        long rows,
        Map<Difference.Kind, Long> counts,
        List<String> notCompared,
        String lagging,
        String problem) {
    /** Tells whether every row was seen to be the same. */
    public boolean isEqual() {
        return counts.isEmpty() && problem.isEmpty();
    }

    /** Tells whether some row is missing, extra or different. */
    public boolean differs() {
        return counts.keySet().stream().anyMatch(kind -> kind != Difference.Kind.UNSETTLED);
    }
}
