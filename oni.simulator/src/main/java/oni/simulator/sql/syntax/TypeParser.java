package oni.simulator.sql.syntax;

import java.util.Arrays;
import oni.simulator.type.Failure;
import oni.simulator.type.Kind;
import oni.simulator.type.Qualifier;
import oni.simulator.type.SqlType;

/** Reads the declaration of a type. */
public final class TypeParser {
    private static final int MAX_CHAR = 32_767;
    private static final int MAX_LEADING_DIGITS = 9;
    private static final int MAX_FRACTION_DIGITS = 5;

    private final Tokens in;
    private final boolean ansi;

    public TypeParser(Tokens in, boolean ansi) {
        this.in = in;
        this.ansi = ansi;
    }

    /** Leaves the starting value of a serial, if any, unread. */
    public SqlType type() {
        Kind kind = kind();
        return switch (kind) {
            case CHAR, NCHAR -> new SqlType(kind, size(1, MAX_CHAR));
            case LVARCHAR -> new SqlType(kind, size(kind.type().length(), SqlType.LONG_TEXT.length()));
            case VARCHAR, NVARCHAR -> varchar(kind);
            case DECIMAL, MONEY -> decimal(kind);
            case DATETIME, INTERVAL -> qualified(kind);
            case FLOAT, SET, MULTISET, LIST, ROW -> {
                if (in.accept("(")) {
                    in.skipTo(")");
                    in.next();
                }
                yield kind.type();
            }
            default -> kind.type();
        };
    }

    /** Reads a qualifier such as {@code DAY(3) TO FRACTION(5)}. */
    public SqlType qualified(Kind kind) {
        int first = field();
        int leading = Qualifier.defaultDigits(first);
        if (kind == Kind.INTERVAL && first != Qualifier.FRACTION) {
            leading = size(leading, MAX_LEADING_DIGITS);
        }
        in.expect("to");
        int last = field();
        if (last < first || (kind == Kind.INTERVAL && first <= Qualifier.MONTH && last > Qualifier.MONTH)) {
            throw in.unexpected();
        } else if (last == Qualifier.FRACTION) {
            last = Qualifier.SECOND + size(Qualifier.DEFAULT_FRACTION_DIGITS, MAX_FRACTION_DIGITS);
        }
        return Qualifier.of(first, leading, last).type(kind);
    }

    /** The type of CURRENT, which may be followed by a qualifier. */
    public SqlType clock() {
        return Qualifier.NAMES.stream().anyMatch(in::at)
                ? qualified(Kind.DATETIME)
                : Qualifier.of(Qualifier.YEAR, 4, Qualifier.SECOND + Qualifier.DEFAULT_FRACTION_DIGITS)
                        .type(Kind.DATETIME);
    }

    public int field() {
        int index = Qualifier.NAMES.indexOf(in.peek().text());
        if (index < 0) {
            throw in.unexpected();
        }
        in.next();
        return 2 * index;
    }

    private Kind kind() {
        in.accept("informix", ".");
        if (in.accept("double", "precision")) {
            return Kind.FLOAT;
        } else if (in.accept("character", "varying")) {
            return Kind.VARCHAR;
        }
        String name = in.name();
        return switch (name) {
            case "int" -> Kind.INTEGER;
            case "real" -> Kind.SMALLFLOAT;
            case "character" -> Kind.CHAR;
            case "dec", "numeric" -> Kind.DECIMAL;
            default ->
                Arrays.stream(Kind.values())
                        .filter(kind -> kind.sqlName().equals(name))
                        .findFirst()
                        .orElseThrow(() -> Failure.NO_TYPE.error(name));
        };
    }

    private SqlType varchar(Kind kind) {
        if (!in.accept("(")) {
            return kind.type();
        }
        int most = between(1, SqlType.SHORT_TEXT.length());
        int reserve = in.accept(",") ? between(0, most) : 0;
        in.expect(")");
        return new SqlType(kind, reserve << 8 | most);
    }

    private SqlType decimal(Kind kind) {
        int precision = kind.type().precision();
        int scale = ansi && kind == Kind.DECIMAL ? 0 : kind.type().scale();
        if (in.accept("(")) {
            precision = between(1, SqlType.MAX_PRECISION);
            scale = in.accept(",") ? between(0, precision) : scale;
            in.expect(")");
        }
        return new SqlType(kind, SqlType.decimal(precision, scale).length());
    }

    private int size(int otherwise, int most) {
        return in.at("(") ? in.parenthesized(() -> between(1, most)) : otherwise;
    }

    private int between(int least, int most) {
        int value = in.integer();
        if (value < least || value > most) {
            throw in.unexpected();
        }
        return value;
    }
}
