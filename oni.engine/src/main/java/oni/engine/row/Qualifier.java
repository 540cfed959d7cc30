package oni.engine.row;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import oni.api.change.Bytes;
import oni.api.change.ColumnType;
import oni.api.change.Kind;
import oni.api.change.TimeField;
import oni.api.change.TimeValue;
import oni.format.text.Digits;

/**
 * The fields that a DATETIME or INTERVAL has. A value is the packed number YYYYMMDDhhmmss.fffff, with each field in its
 * fixed place whatever the qualifier. Fields are handled here by that place, their power of 100.
 */
final class Qualifier {
    private static final int YEAR = 5;
    private static final int MONTH = 4;
    private static final int DAY = 3;
    private static final int HOUR = 2;
    private static final int MINUTE = 1;
    private static final int SECOND = 0;
    private static final int FRACTION = -1;

    // Indexed by place.
    private static final String UNIT = "SMHDMY";

    private static final int LONGEST_DATETIME = 26;

    private final int first;
    private final int last;
    private final int fractionDigits;
    private final int highestExponent;
    private final boolean interval;

    Qualifier(ColumnType.Temporal type) {
        first = place(type.first());
        last = place(type.last());
        fractionDigits = type.fractionDigits();
        highestExponent = first + Math.max(1, (type.leadingDigits() + 1) / 2);
        interval = type.kind() == Kind.INTERVAL;
    }

    static void appendDate(LocalDate date, Bytes target) {
        long digits = Digits.of(date.getYear() * 10_000 + date.getMonthValue() * 100 + date.getDayOfMonth());
        target.setLength(putDate(digits, target.reserve(LONGEST_DATETIME + Digits.SLACK), target.length()));
    }

    /** Writes YYYYMMDD with its hyphens. */
    private static int putDate(long digits, byte[] out, int at) {
        Digits.put(digits, 4, out, at);
        Digits.put(digits << 32, 2, out, at + 5);
        out[at + 4] = '-';
        out[at + 7] = '-';
        return Digits.put(digits << 48, 2, out, at + 8);
    }

    /** Tells whether the number has digits only in the type's fields, and each field is within its range. */
    boolean isValid(PackedNumber number) {
        if (!number.isZero()
                && (number.exponent() > highestExponent
                        || (last == FRACTION ? !number.fitsScale(fractionDigits) : number.lowestPower() < last))) {
            return false;
        }
        long fields = number.digitsFrom(YEAR + 1);
        // An interval's first field has no limit of the clock's.
        int limited = interval ? first - 1 : first;
        if ((limited >= HOUR && digit(fields, HOUR) >= 24)
                || (limited >= MINUTE && digit(fields, MINUTE) >= 60)
                || (limited >= SECOND && digit(fields, SECOND) >= 60)) {
            return false;
        }
        if (interval) {
            return number.quotient(first) <= Integer.MAX_VALUE && (first != YEAR || digit(fields, MONTH) < 12);
        }
        return !number.isNegative() && isValidCalendar(fields);
    }

    private boolean isValidCalendar(long fields) {
        // A field outside the qualifier gets the value that allows the most.
        int year = first == YEAR ? 100 * digit(fields, YEAR + 1) + digit(fields, YEAR) : 2000;
        int month = first >= MONTH && last <= MONTH ? digit(fields, MONTH) : 1;
        int day = first >= DAY && last <= DAY ? digit(fields, DAY) : 1;
        return year >= 1
                && month >= 1
                && month <= 12
                && day >= 1
                && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
    }

    /** Takes the digits from the century downwards. */
    private static int digit(long fields, int place) {
        return (int) (fields >>> (Byte.SIZE * (place + 1))) & 0xff;
    }

    TimeValue value(PackedNumber number) {
        return new TimeValue(
                number.isNegative(),
                field(number, YEAR),
                field(number, MONTH),
                field(number, DAY),
                field(number, HOUR),
                field(number, MINUTE),
                field(number, SECOND),
                number.digit(-1) * 10_000_000 + number.digit(-2) * 100_000 + number.digit(-3) * 1000);
    }

    /** Writes every field, and then keeps those of the type. */
    void appendDateTime(PackedNumber number, Bytes target) {
        byte[] out = target.reserve(LONGEST_DATETIME + Digits.SLACK);
        int at = target.length();
        long fields = number.digitsFrom(YEAR + 1);
        putDate(Digits.ofPairs((int) (fields >>> Integer.SIZE)), out, at);
        long clock = Digits.ofPairs((int) fields);
        Digits.put(clock, 2, out, at + startOf(HOUR));
        Digits.put(clock << 16, 2, out, at + startOf(MINUTE));
        Digits.put(clock << 32, 2, out, at + startOf(SECOND));
        out[at + startOf(HOUR) - 1] = 'T';
        out[at + startOf(MINUTE) - 1] = ':';
        out[at + startOf(SECOND) - 1] = ':';
        int end = at + startOf(Math.max(SECOND, last)) + 2;
        if (fractionDigits > 0) {
            end = number.putFraction(fractionDigits, out, end);
        }
        if (first != YEAR) {
            int from = at + startOf(first) - (first == FRACTION ? 1 : 0);
            System.arraycopy(out, from, out, at, end - from);
            end -= from - at;
        }
        target.setLength(end);
    }

    /** Returns where a field's last two digits begin in the whole text. */
    private static int startOf(int place) {
        return 2 + 3 * (YEAR - place);
    }

    void appendInterval(PackedNumber number, Bytes target) {
        if (number.isZero()) {
            target.append(first >= MONTH ? "P0M" : "PT0S");
            return;
        }
        if (number.isNegative()) {
            target.append('-');
        }
        target.append('P');
        for (int place = YEAR; place >= SECOND; place--) {
            if (place == HOUR && first < MONTH && (first < DAY || number.lowestPower() < DAY)) {
                target.append('T');
            }
            int value = field(number, place);
            int places = place == SECOND ? number.scale() : 0;
            if (value != 0 || places > 0) {
                Digits.appendDecimal(value, target);
                if (places > 0) {
                    target.setLength(
                            number.putFraction(places, target.reserve(places + 1 + Digits.SLACK), target.length()));
                }
                target.append(UNIT.charAt(place));
            }
        }
    }

    private int field(PackedNumber number, int place) {
        return place > first ? 0 : place == first ? (int) number.quotient(place) : number.digit(place);
    }

    private static int place(TimeField field) {
        return switch (field) {
            case YEAR -> YEAR;
            case MONTH -> MONTH;
            case DAY -> DAY;
            case HOUR -> HOUR;
            case MINUTE -> MINUTE;
            case SECOND -> SECOND;
            case FRACTION -> FRACTION;
        };
    }
}
