package oni.engine.source;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import oni.api.engine.OniException;

/** Explains the source's errors, and tells those that may pass from those that need an operator. */
public final class Faults {
    static final int NO_SUCH_DATABASE = -329;
    static final int LOCALE_MISMATCH = -23197;
    static final String CREATE_SYSCDCV1 = "The server has no syscdcv1 database. As user informix, create it with:"
            + " dbaccess - $INFORMIXDIR/etc/syscdcv1.sql";

    private static final int MAX_CAUSES = 10;
    private static final List<Integer> CONNECTION_LOST = List.of(-908, -25582, -27001, -79716, -79730, -79879);
    private static final List<Integer> LOCKED = List.of(-107, -113, -143, -144, -154, -243, -244, -245, -289);

    private Faults() {}

    /** Returns the error to stop with, or empty if a new connection may do better. */
    public static Optional<OniException> fatal(SQLException fault) {
        for (Throwable cause : causes(fault)) {
            String remedy = cause instanceof SQLException sql ? remedy(sql.getErrorCode()) : "";
            if (cause instanceof GeneralSecurityException) {
                remedy = "Put the server's certificate in the key store that source.tls.truststore names, and check"
                        + " source.tls.truststore_password.";
            }
            if (!remedy.isEmpty()) {
                return Optional.of(new OniException("The source refuses: " + describe(fault) + ". " + remedy, fault));
            }
        }
        return Optional.empty();
    }

    /** Returns the error for a command, which does not try again. */
    public static OniException failure(SQLException fault) {
        return fatal(fault)
                .orElseGet(() -> new OniException(
                        "The source cannot be read: " + describe(fault)
                                + ". Check that the server is up, and try again.",
                        fault));
    }

    /** Returns the error for a fault that has come back at the same place too often. */
    public static OniException persistent(SQLException fault) {
        String remedy = fault instanceof CdcException cdc && cdc.mayBeOldLayout()
                ? "A pending in-place ALTER can cause this: finish it with an UPDATE of every row, then start again."
                : "Look in the server's message log, then start again.";
        return new OniException("The source keeps failing: " + describe(fault) + ". " + remedy, fault);
    }

    /** Returns one line. The driver often hides the real error behind a general one, so the deepest is added. */
    public static String describe(SQLException fault) {
        List<Throwable> causes = causes(fault);
        String first = sentence(fault);
        String last = sentence(causes.get(causes.size() - 1));
        return first.contains(last) ? first : first + ": " + last;
    }

    /** Tells whether the connection was lost or a lock was in the way, rather than the request refused. */
    public static boolean isOutage(SQLException fault) {
        return isLockTimeout(fault)
                || causes(fault).stream().anyMatch(IOException.class::isInstance)
                || !Collections.disjoint(CONNECTION_LOST, codes(fault));
    }

    /** Tells whether the statement met a lock for longer than it would wait. */
    public static boolean isLockTimeout(SQLException fault) {
        return !Collections.disjoint(LOCKED, codes(fault));
    }

    public static boolean hasCode(SQLException fault, int code) {
        return codes(fault).contains(code);
    }

    /** Returns the error's code, and those of its causes, such as an ISAM error. */
    public static List<Integer> codes(SQLException fault) {
        return causes(fault).stream()
                .map(cause -> cause instanceof SQLException sql ? sql.getErrorCode() : 0)
                .filter(code -> code != 0)
                .distinct()
                .toList();
    }

    private static String remedy(int code) {
        return switch (code) {
            case -951, -952, -1809 -> "Check source.user and source.password.";
            case -956 -> "Set source.user and source.password, or have the server trust this host and user.";
            case -761 -> "Set source.server to the server's DBSERVERNAME or an alias of it.";
            case -387, -272, -273, -275, -388, -674 ->
                "Connect as user informix, or grant the user DBA on the database and on syscdcv1.";
            case -201, -206, -217 ->
                "Check that the source is Informix 12.10 or later, and that source.heartbeat_table"
                        + " names a table of Oni Ripper's own.";
            case LOCALE_MISMATCH, -83796, -83794 -> "Set source.locale to the database's locale.";
            case -83701 -> CREATE_SYSCDCV1;
            case -83702 -> "The CDC API is in use with another version than 1.1. Stop the other CDC client.";
            case -83703 -> "Check source.database.";
            case -83704 -> "Give the database logging, for example with: ontape -s -U <database>";
            case -83705, -83707 ->
                "The table has changed, or the CDC API cannot take its name. Start again, or"
                        + " exclude it under source.tables.";
            case -83706 -> "Views, temporary and RAW tables cannot be captured. Exclude it under source.tables.";
            case -83710, -83712, -83714, -83720, -83721, -83722, -83723, -83724, -83725, -83726, -83799, -83802 ->
                "Look the code up in syscdcv1:syscdcerrcodes, and in the server's message log.";
            default -> "";
        };
    }

    private static List<Throwable> causes(Throwable fault) {
        List<Throwable> causes = new ArrayList<>();
        for (Throwable cause = fault; cause != null && causes.size() < MAX_CAUSES; cause = cause.getCause()) {
            causes.add(cause);
        }
        return causes;
    }

    private static String sentence(Throwable fault) {
        String text = fault.getMessage() == null ? fault.getClass().getSimpleName() : fault.getMessage();
        String bare = text.strip().replaceAll("\\s+", " ").replaceFirst("\\.$", "");
        boolean coded =
                fault instanceof SQLException sql && sql.getErrorCode() != 0 && !(fault instanceof CdcException);
        return coded ? bare + " (" + ((SQLException) fault).getErrorCode() + ")" : bare;
    }
}
