package oni.engine.row;

import oni.api.change.Bytes;
import oni.api.change.ColumnType;
import oni.api.change.TimeValue;

/** DATETIME and INTERVAL. */
final class TimeValueField extends PackedField {
    private final Qualifier qualifier;

    TimeValueField(Layout layout, int column) {
        super(layout, column);
        qualifier = new Qualifier((ColumnType.Temporal) type);
    }

    @Override
    boolean isValid(byte[] bytes, int at) {
        return number.load(bytes, at, width) && ((bytes[at] == 0 && number.isZero()) || qualifier.isValid(number));
    }

    @Override
    void appendText(byte[] bytes, int at, Bytes target) {
        if (encoding == Encoding.DATETIME) {
            qualifier.appendDateTime(load(bytes, at), target);
        } else {
            qualifier.appendInterval(load(bytes, at), target);
        }
    }

    @Override
    TimeValue get(byte[] bytes, int at) {
        return qualifier.value(load(bytes, at));
    }
}
