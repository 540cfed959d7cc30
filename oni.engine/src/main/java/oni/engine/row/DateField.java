package oni.engine.row;

import java.time.LocalDate;
import oni.api.change.Bytes;

/** DATE. */
final class DateField extends Field {
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    DateField(Layout layout, int column) {
        super(layout, column, 0x80);
    }

    @Override
    boolean holdsNull(byte[] bytes, int at) {
        return BigEndian.getInt(bytes, at) == Integer.MIN_VALUE;
    }

    @Override
    boolean isValid(byte[] bytes, int at) {
        long day = epochDay(bytes, at);
        return (day >= FIRST_DAY && day <= LAST_DAY) || holdsNull(bytes, at);
    }

    @Override
    void appendText(byte[] bytes, int at, Bytes target) {
        Qualifier.appendDate(get(bytes, at), target);
    }

    @Override
    LocalDate get(byte[] bytes, int at) {
        return LocalDate.ofEpochDay(epochDay(bytes, at));
    }

    private static long epochDay(byte[] bytes, int at) {
        return (long) BigEndian.getInt(bytes, at) - Encoding.UNIX_EPOCH_DAY;
    }
}
