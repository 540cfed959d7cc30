package oni.sink.jdbc.connect;

import java.io.IOException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Collection;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import oni.format.sql.Dialect;

/** Sorts a target's errors, and words them without the row values that servers like to quote. */
public final class Faults {
    private static final Pattern PASSING_STATES =
            Pattern.compile("08...|40...|53...|57P0[1235]|57014|55P03|25006|25P03|58030|HYT0.|70100|90067|90098|90121");

    private final Endpoint endpoint;

    /** Takes the target whose errors these are. */
    public Faults(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    /** Tells whether trying again may help: a lost connection, a lock, a deadlock, a failover or a full disk. */
    public boolean isPassing(SQLException fault) {
        SQLException cause = unwrap(fault);
        if (cause instanceof Refusal || isLoginRefused(cause)) {
            return false;
        }
        Set<Integer> codes = switch (endpoint.dialect()) {
            case MYSQL, MARIADB -> Set.of(1021, 1040, 1047, 1053, 1114, 1205, 1213, 1290, 1412, 1792, 1836, 1927);
            case INFORMIX -> Set.of(-107, -113, -131, -134, -143, -144, -154, -908, -930, -25582, -26097, -27002);
            case ORACLE -> Set.of(54, 60, 1033, 1034, 1089, 12514, 12541, 16000);
            case MSSQL -> Set.of(976, 983, 1205, 1222, 3906, 9002, 40613);
            case DB2 -> Set.of(-911, -913, -964, -1776, -4498, -4499);
            case POSTGRES -> Set.of();
        };
        for (Throwable link : cause) {
            if (link instanceof IOException
                    || link instanceof SQLTransientException
                    || link instanceof SQLRecoverableException
                    || (link instanceof SQLException sql
                            && (codes.contains(sql.getErrorCode())
                                    || PASSING_STATES.matcher(state(sql)).matches()))) {
                return true;
            }
        }
        return false;
    }

    /** Tells whether a unique index or constraint refused a row. */
    public boolean isDuplicate(SQLException fault) {
        return state(unwrap(fault)).equals("23505")
                || hasCode(
                        fault,
                        switch (endpoint.dialect()) {
                            case MYSQL, MARIADB -> Set.of(1062, 1586);
                            case INFORMIX -> Set.of(-100, -239, -268);
                            case ORACLE -> Set.of(1);
                            case MSSQL -> Set.of(2601, 2627);
                            case DB2, POSTGRES -> Set.of();
                        });
    }

    /** Tells whether a statement named a table that does not exist. */
    public boolean isMissingTable(SQLException fault) {
        return isMissingSchema(fault)
                || state(fault).matches("42P01|42S0[234]|42704")
                || hasCode(
                        fault,
                        switch (endpoint.dialect()) {
                            case INFORMIX -> Set.of(-206);
                            case ORACLE -> Set.of(942);
                            case MSSQL -> Set.of(208);
                            default -> Set.of();
                        });
    }

    /** Tells whether a statement named a schema that does not exist. */
    public boolean isMissingSchema(SQLException fault) {
        return state(fault).matches("3F000|90079")
                || (endpoint.dialect().isMySqlFamily() && hasCode(fault, Set.of(1049)));
    }

    /** Tells whether the fault may lie in the values of one row. */
    public boolean isAboutARow(SQLException fault) {
        return !isPassing(fault)
                && !(fault instanceof Refusal)
                && !state(unwrap(fault)).matches("42...|28...");
    }

    /** Words a fault of a statement that carried no row. */
    public String describe(SQLException fault) {
        SQLException cause = unwrap(fault);
        String line = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        return cause instanceof Refusal ? line : endpoint.scrub(line) + " " + codes(cause);
    }

    /** Words a failure to connect or to set up, with its remedy. */
    public String describeConnecting(SQLException fault) {
        String cause = describe(fault);
        if (fault instanceof Refusal) {
            return cause;
        }
        // PostgreSQL's driver has advice of its own, which would stand beside ours.
        return "Cannot use " + endpoint + ": " + cause.replaceFirst("\\. Check that the hostname[^\\[]*", " ") + ". "
                + remedy(fault);
    }

    private String remedy(SQLException fault) {
        boolean mySql = endpoint.dialect().isMySqlFamily();
        if (state(fault).equals("3D000") || (mySql && hasCode(fault, Set.of(1049)))) {
            return "Create that database, or correct its name";
        }
        if (mySql && String.valueOf(fault.getMessage()).contains("RSA public key")) {
            return "MySQL takes this login only over TLS. Add properties: {sslMode: verify-full} or, for a server with"
                    + " the certificate that it made itself, {sslMode: trust}";
        }
        return "Check that it runs, and the address, login and rights";
    }

    /** Words the refusal of a row. Of the server's own message it keeps only the names of columns. */
    public String describeRow(SQLException fault, Collection<String> columns) {
        SQLException cause = unwrap(fault);
        String message = String.valueOf(cause.getMessage());
        String named = columns.stream()
                .filter(name -> Pattern.compile("[\"'`.]" + Pattern.quote(name) + "[\"'`)]")
                        .matcher(message)
                        .find())
                .collect(Collectors.joining(", "));
        String reason = switch (state(cause)) {
            case "22001" -> "a value is too long";
            case "22003", "22008", "22015" -> "a value is out of range";
            case "22021", "22P05" -> "a character is not in the target's character set";
            case "23502" -> "a column does not take NULL";
            default ->
                state(cause).startsWith("23")
                        ? "a constraint forbids it"
                        : state(cause).startsWith("22") ? "a value does not suit its column" : "see the target's log";
        };
        return reason + (named.isEmpty() ? "" : " (" + named + ")") + " " + codes(cause);
    }

    private boolean isLoginRefused(SQLException fault) {
        return state(fault).startsWith("28")
                || (endpoint.dialect() == Dialect.INFORMIX
                        && hasCode(fault, Set.of(-329, -387, -761, -951, -952, -23197)));
    }

    private static boolean hasCode(SQLException fault, Set<Integer> codes) {
        for (Throwable link : fault) {
            if (link instanceof SQLException sql && codes.contains(sql.getErrorCode())) {
                return true;
            }
        }
        return false;
    }

    private static String codes(SQLException fault) {
        return "[SQLSTATE " + state(fault) + (fault.getErrorCode() == 0 ? "" : ", error " + fault.getErrorCode()) + "]";
    }

    private static String state(SQLException fault) {
        return Objects.requireNonNullElse(fault.getSQLState(), "");
    }

    private static SQLException unwrap(SQLException fault) {
        return fault instanceof BatchUpdateException && fault.getNextException() != null
                ? fault.getNextException()
                : fault;
    }
}
