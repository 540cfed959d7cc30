package oni.api.log;

/** How much a log message matters, least first. */
public enum Severity {
    /** Detail, which is logged only while a debug key is on. */
    TRACE,
    /** Progress. */
    INFO,
    /** Something that an operator should look at. */
    WARN,
    /** Work has stopped until an operator acts. */
    CRITICAL
}
