package oni.simulator.type;

/** The SQL errors that the server raises, by Informix's numbers. The driver supplies their texts. */
public enum Failure {
    SYNTAX(-201),
    NO_TABLE(-206),
    NO_COLUMN(-217),
    SERIAL_UPDATED(-232),
    VALUE_COUNT(-236),
    DUPLICATE_IN_INDEX(-239, -100),
    TABLE_IN_USE(-242),
    ROW_LOCKED(-244),
    PARAMETER_COUNT(-254),
    NOT_IN_TRANSACTION(-255),
    NO_TRANSACTIONS(-256),
    UNIQUE_VIOLATED(-268, -100),
    UNCLOSED_QUOTE(-282),
    SUBQUERY_ROWS(-284),
    NOT_GROUPED(-294),
    NO_REFERENCED_KEY(-297),
    TABLE_EXISTS(-310),
    INDEX_EXISTS(-316),
    NO_INDEX(-319),
    AMBIGUOUS_COLUMN(-324),
    COLUMN_EXISTS(-328),
    NO_DATABASE(-329, -111),
    DATABASE_EXISTS(-330, -100),
    NO_DATABASE_SELECTED(-349),
    NO_CONNECT_PERMISSION(-387, -111),
    NO_DBA_PERMISSION(-389),
    NULL_IN_COLUMN(-391),
    CURSOR_NOT_OPEN(-400),
    NO_STATEMENT(-404),
    DATABASE_IN_USE(-425, -107),
    SESSION_ENDED(-457),
    NOT_A_BASE_TABLE(-511),
    LOCK_OUTSIDE_TRANSACTION(-524),
    CHECK_FAILED(-530),
    ALREADY_IN_TRANSACTION(-535),
    SIMPLE_LOB_EXPECTED(-617),
    NO_CONSTRAINT(-623),
    CONSTRAINT_EXISTS(-625),
    NO_ROUTINE(-674),
    MISSING_PARENT(-691, -111),
    STILL_REFERENCED(-692),
    NULL_IN_PRIMARY_KEY(-703),
    PRIMARY_KEY_EXISTS(-704),
    TABLE_CHANGED(-710),
    WRONG_SERVER(-761),
    UNKNOWN_USER(-951),
    WRONG_PASSWORD(-952),
    DIVISION_BY_ZERO(-1202),
    NOT_A_NUMBER(-1213),
    SMALLINT_RANGE(-1214),
    INTEGER_RANGE(-1215),
    NOT_A_DATE(-1218),
    DECIMAL_RANGE(-1226),
    NO_CONVERSION(-1260),
    MALFORMED_TIME(-1262),
    TIME_FIELD_RANGE(-1263),
    INTERVAL_RANGE(-1265),
    STRING_TOO_LONG(-1279),
    BIGINT_RANGE(-1284),
    NO_TYPE(-9628),
    NO_CAST(-9634),
    SMART_LOB(-9810, -12014),
    REPLICATED_TABLE(-19816),
    UNKNOWN_LOCALE(-23101),
    UNMAPPABLE_TEXT(-23103),
    LOCALE_MISMATCH(-23197),
    ONLY_COMMIT_AFTER_TRUNCATE(-26021),
    NO_SAVEPOINT(-26076);

    private final int code;
    private final int isamCode;

    Failure(int code) {
        this(code, 0);
    }

    Failure(int code, int isamCode) {
        this.code = code;
        this.isamCode = isamCode;
    }

    public SqlError error() {
        return error("");
    }

    /** The error, with the name that the driver puts into its text. */
    public SqlError error(String argument) {
        return error(argument, isamCode);
    }

    public SqlError error(String argument, int isam) {
        return new SqlError(code, isam, argument);
    }
}
