package oni.simulator.sql.system;

import java.util.function.BiConsumer;
import oni.simulator.catalog.Database;
import org.jspecify.annotations.Nullable;

/**
 * A table of the system catalog.
 *
 * @param columns as in CREATE TABLE
 * @param content lists the rows that it has in a database just now
 */
record SystemTable(String name, String columns, BiConsumer<Database, Rows> content) {
    /** Takes a table's rows. */
    interface Rows {
        void add(@Nullable Object... values);
    }
}
