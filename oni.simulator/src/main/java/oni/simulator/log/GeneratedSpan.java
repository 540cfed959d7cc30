package oni.simulator.log;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import oni.simulator.catalog.Table;
import oni.simulator.option.GeneratedLog;
import oni.simulator.option.RowShape;
import org.jspecify.annotations.Nullable;

/**
 * A generated log in its place. Every record is a function of its LSN: each change has four slots, for a BEGINTX, two
 * row images and a COMMTX, and uses those that it needs.
 *
 * <p>A table's changes come in rounds of ten. Round n inserts six rows. It updates two of round n/2's first four rows,
 * updates one of round n/4's a second time, and deletes one of round n/2's last two. So no state is needed to know
 * what a row held before.
 *
 * @param changesBefore changes of earlier spans, which this one continues
 */
public record GeneratedSpan(
        GeneratedLog shape, List<Table> tables, long changesBefore, long firstLsn, long epochSecond, int uid)
        implements LogEntry {
    public static final int SLOT_LSNS = 16;
    public static final int SLOTS_PER_CHANGE = 4;
    public static final int ROUND = 10;

    /** Apart from its key, a row is one of so many variants. */
    public static final int VARIANTS = 1024;

    private static final int INSERTS = 6;
    private static final int SECOND_UPDATE = 8;
    private static final int DELETE = 9;

    public long lastLsn() {
        return firstLsn + (shape.changes() * SLOTS_PER_CHANGE - 1) * SLOT_LSNS;
    }

    /** The operation of the first image at a step of a round. */
    public static Operation operation(int step) {
        if (step < INSERTS) {
            return Operation.INSERT;
        }
        return step == DELETE ? Operation.DELETE : Operation.UPDATE_BEFORE;
    }

    /** The key of the row that a step of a table's round changes. */
    public static int key(long round, int step) {
        if (step < INSERTS) {
            return (int) (round * INSERTS + step + 1);
        } else if (step == SECOND_UPDATE) {
            return (int) (round / 4 * INSERTS + round % 4 + 1);
        }
        int pair = step == DELETE ? 2 : step - INSERTS;
        return (int) (round / 2 * INSERTS + 2L * pair + round % 2 + 1);
    }

    /** How often the row of the first image at a step has been updated. */
    public static int version(int step) {
        return step == SECOND_UPDATE ? 1 : 0;
    }

    public static int variant(int key, int version) {
        return (((key * 0x9e3779b1) >>> 16) + version) % VARIANTS;
    }

    public static List<@Nullable Object> row(RowShape shape, int key, int variant) {
        return new ArrayList<>(shape.row(key, new SplittableRandom(VARIANTS + variant)));
    }
}
