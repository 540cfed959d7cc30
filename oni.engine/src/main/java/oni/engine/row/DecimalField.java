package oni.engine.row;

import java.math.BigDecimal;
import oni.api.change.Bytes;
import oni.api.change.ColumnType;

/** DECIMAL and MONEY. */
final class DecimalField extends PackedField {
    private static final int FLOATING = -1;

    private final int scale;
    private final int highestExponent;

    DecimalField(Layout layout, int column) {
        super(layout, column);
        ColumnType.Decimal decimal = (ColumnType.Decimal) type;
        scale = decimal.scale().orElse(FLOATING);
        highestExponent = (decimal.precision() - scale + 1) / 2;
    }

    @Override
    boolean isValid(byte[] bytes, int at) {
        return number.load(bytes, at, width)
                && (scale == FLOATING || (number.fitsScale(scale) && number.exponent() <= highestExponent));
    }

    @Override
    void appendText(byte[] bytes, int at, Bytes target) {
        load(bytes, at).appendDecimal(scale == FLOATING ? number.scale() : scale, target);
    }

    @Override
    BigDecimal get(byte[] bytes, int at) {
        return new BigDecimal(getString(bytes, at));
    }
}
