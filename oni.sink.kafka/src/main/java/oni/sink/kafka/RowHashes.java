package oni.sink.kafka;

import java.util.List;
import oni.api.change.Bytes;
import oni.api.change.Column;
import oni.api.change.Kind;
import oni.api.change.Row;
import oni.api.change.Table;

/** Well-mixed hashes that are never 0. */
final class RowHashes {
    private final Bytes text = new Bytes(256);

    long ofKey(byte[] key, Table table) {
        text.setLength(0);
        text.append(table.qualifiedName()).append(0).append(key);
        return mix(1);
    }

    /** Leaves out large objects, which a before image lacks. */
    long ofRow(Row row) {
        List<Column> columns = row.table().columns();
        long hash = 1;
        for (int column = 0; column < columns.size(); column++) {
            Kind kind = columns.get(column).type().kind();
            text.setLength(0);
            if (kind != Kind.BLOB && kind != Kind.CLOB && !row.isNull(column)) {
                row.appendText(column, text.append(1));
            }
            hash = mix(hash);
        }
        return hash;
    }

    private long mix(long seed) {
        long hash = seed;
        for (int at = 0; at <= text.length(); at++) {
            hash = (hash ^ (at < text.length() ? text.array()[at] & 0xff : 0x100)) * 0x9e3779b97f4a7c15L;
            hash ^= hash >>> 29;
        }
        return hash | 1;
    }
}
