package oni.api.change;

import java.util.OptionalInt;

/** The declared type of a column. */
public sealed interface ColumnType {
    /** Returns which type this is. */
    Kind kind();

    /** Returns the type as Informix's CREATE TABLE spells it. */
    String declaration();

    /**
     * A type without parameters.
     *
     * @param kind any that the other records do not cover
     */
    record Simple(Kind kind) implements ColumnType {
        @Override
        public String declaration() {
            return kind.name();
        }
    }

    /**
     * CHAR, NCHAR, VARCHAR, NVARCHAR or LVARCHAR.
     *
     * @param kind which of these it is
     * @param length the most bytes that a value takes in the source's code set
     */
    record Text(Kind kind, int length) implements ColumnType {
        @Override
        public String declaration() {
            return kind + "(" + length + ")";
        }
    }

    /**
     * DECIMAL or MONEY.
     *
     * @param kind which of these it is
     * @param precision the most significant digits that a value has
     * @param scale empty for a floating decimal, whose exponent runs from -130 to 125
     */
    record Decimal(Kind kind, int precision, OptionalInt scale) implements ColumnType {
        @Override
        public String declaration() {
            return kind + "(" + precision + (scale.isPresent() ? "," + scale.getAsInt() : "") + ")";
        }
    }

    /**
     * DATETIME or INTERVAL.
     *
     * @param kind which of these it is
     * @param first the largest field of the qualifier
     * @param last the smallest field of the qualifier
     * @param leadingDigits the digits of the first field, or 0 if that is the fraction
     * @param fractionDigits 1 to 5 if the last field is the fraction, else 0
     */
    record Temporal(Kind kind, TimeField first, TimeField last, int leadingDigits, int fractionDigits)
            implements ColumnType {
        /** Tells whether the qualifier covers the field. */
        public boolean has(TimeField field) {
            return first.compareTo(field) <= 0 && field.compareTo(last) <= 0;
        }

        /** Returns the qualifier, such as {@code DAY(3) TO FRACTION(5)}. */
        public String qualifier() {
            boolean sized = kind == Kind.INTERVAL && first != TimeField.FRACTION;
            return first + (sized ? "(" + leadingDigits + ")" : "") + " TO " + last
                    + (last == TimeField.FRACTION ? "(" + fractionDigits + ")" : "");
        }

        @Override
        public String declaration() {
            return kind + " " + qualifier();
        }
    }
}
