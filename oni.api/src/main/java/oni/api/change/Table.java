package oni.api.change;

import java.util.List;

/**
 * One layout of a table. While a sink is open, all changes of one layout share one instance, so an identity map is the
 * fast way to keep something per table.
 *
 * @param database the name of the source database
 * @param owner empty where it is not known
 * @param name without the owner
 * @param columns the captured columns, in table order
 * @param key indexes into {@code columns} of the primary key, else of a unique index on NOT NULL columns; empty if the
 *     table has neither
 */
public record Table(String database, String owner, String name, List<Column> columns, List<Integer> key) {
    /** Copies the lists. */
    public Table {
        columns = List.copyOf(columns);
        key = List.copyOf(key);
    }

    /** Returns {@code owner.name}, for messages. */
    public String qualifiedName() {
        return owner.isEmpty() ? name : owner + "." + name;
    }

    /**
     * Returns the index of a column, for use with {@link Row}.
     *
     * @throws IllegalArgumentException if no captured column has that name
     */
    public int indexOf(String column) {
        for (int index = 0; index < columns.size(); index++) {
            if (columns.get(index).name().equals(column)) {
                return index;
            }
        }
        throw new IllegalArgumentException(qualifiedName() + " has no captured column " + column);
    }
}
