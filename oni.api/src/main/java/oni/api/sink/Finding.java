package oni.api.sink;

/**
 * One line of a preflight report.
 *
 * @param level how much it matters
 * @param subject what was checked, such as {@code table informix.orders}
 * @param message what was found and, unless all is well, the remedy
 */
public record Finding(Level level, String subject, String message) {
    /** Whether capture can go ahead. */
    public enum Level {
        /** All is well. */
        OK,
        /** It can, but an operator should look. */
        WARNING,
        /** It cannot. */
        ERROR
    }
}
