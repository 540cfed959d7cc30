package oni.engine.row;

import oni.api.change.Bytes;

/** BOOLEAN. */
final class BooleanField extends Field {
    BooleanField(Layout layout, int column) {
        super(layout, column, 1);
    }

    @Override
    boolean holdsNull(byte[] bytes, int at) {
        return true;
    }

    @Override
    boolean isValid(byte[] bytes, int at) {
        return bytes[at] == 1 || (bytes[at] == 0 && (bytes[at + 1] & ~1) == 0);
    }

    @Override
    void appendText(byte[] bytes, int at, Bytes target) {
        target.append(get(bytes, at).toString());
    }

    @Override
    Boolean get(byte[] bytes, int at) {
        return bytes[at + 1] != 0;
    }
}
