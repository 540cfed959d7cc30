package oni.engine.row;

/** A type that is stored as a {@link PackedNumber}. */
abstract sealed class PackedField extends Field permits DecimalField, TimeValueField {
    final PackedNumber number = new PackedNumber();

    PackedField(Layout layout, int column) {
        super(layout, column, 0);
    }

    @Override
    final boolean holdsNull(byte[] bytes, int at) {
        return isZero(bytes, at, width);
    }

    final PackedNumber load(byte[] bytes, int at) {
        number.load(bytes, at, width);
        return number;
    }
}
