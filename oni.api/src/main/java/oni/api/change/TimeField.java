package oni.api.change;

/** The fields of a DATETIME or INTERVAL qualifier, largest first. */
public enum TimeField {
    /** Years. */
    YEAR,
    /** Months. */
    MONTH,
    /** Days. */
    DAY,
    /** Hours. */
    HOUR,
    /** Minutes. */
    MINUTE,
    /** Whole seconds. */
    SECOND,
    /** One to five decimal places of a second. */
    FRACTION
}
