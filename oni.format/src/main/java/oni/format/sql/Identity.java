package oni.format.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.UUID;
import oni.api.change.Row;

/**
 * What tells a row from the others of its table, in little memory.
 *
 * @param key a digest of its key
 * @param rest one of its other values, but for large objects, which an old row lacks
 */
record Identity(UUID key, UUID rest) {
    static Identity of(Row row, List<Integer> keyColumns, List<Integer> restColumns) {
        return new Identity(digest(row, keyColumns), digest(row, restColumns));
    }

    private static UUID digest(Row row, List<Integer> columns) {
        StringBuilder text = new StringBuilder();
        for (int column : columns) {
            String value = row.isNull(column) ? null : row.getString(column);
            text.append(value == null ? "-" : value.length() + ":" + value);
        }
        return UUID.nameUUIDFromBytes(text.toString().getBytes(UTF_8));
    }
}
