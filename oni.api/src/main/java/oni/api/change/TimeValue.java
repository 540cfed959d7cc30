package oni.api.change;

/**
 * A DATETIME or INTERVAL value. Fields outside the column's qualifier are 0. The leading field of an interval is not
 * carried over: 36 hours in HOUR TO MINUTE has {@code hour} 36.
 *
 * @param negative the sign of an interval, which applies to all its fields
 * @param year 1 to 9999, or the years of an interval
 * @param month 1 to 12, or the months of an interval
 * @param day 1 to 31, or the days of an interval
 * @param hour 0 to 23, unless it leads an interval
 * @param minute 0 to 59, unless it leads an interval
 * @param second 0 to 59, unless it leads an interval
 * @param nanos the fraction of a second
 */
public record TimeValue(boolean negative, int year, int month, int day, int hour, int minute, int second, int nanos) {}
