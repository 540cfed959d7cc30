package oni.simulator.catalog;

import java.util.EnumMap;
import java.util.Map;
import oni.simulator.type.Kind;

/** A table's identity and counters, which outlast changes to its definition. */
public final class Partition {
    private final int number;
    private final int tabid;
    private final Map<Kind, Long> lastSerials = new EnumMap<>(Kind.class);
    private long lastRowId;
    private long countedRows;
    private boolean fullRowLogging;

    public Partition(int number, int tabid) {
        this.number = number;
        this.tabid = tabid;
    }

    public int number() {
        return number;
    }

    public int tabid() {
        return tabid;
    }

    public long nextRowId() {
        return ++lastRowId;
    }

    /** The value that a serial column takes: the next one if 0 is given. Later values are higher. */
    public long serial(Kind kind, long given) {
        long value = given == 0 ? nextSerial(kind) : given;
        lastSerials.merge(kind, Math.max(0, value), Math::max);
        return value;
    }

    public long nextSerial(Kind kind) {
        return lastSerials.getOrDefault(kind, 0L) + 1;
    }

    /** The row count at the last UPDATE STATISTICS. */
    public long countedRows() {
        return countedRows;
    }

    public void setCountedRows(long count) {
        countedRows = count;
    }

    public boolean hasFullRowLogging() {
        return fullRowLogging;
    }

    public void setFullRowLogging(boolean on) {
        fullRowLogging = on;
    }
}
