package oni.api.sink;

import java.util.List;
import java.util.function.Consumer;
import oni.api.change.Row;
import oni.api.change.Table;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** A target's means to show what it holds, for {@code verify}. It changes nothing, and leaves open sinks alone. */
@ConsumerType
public interface ReadBack {
    /** Opens the copy of a table. One that does not exist yet has no rows. */
    Rows open(Table table) throws SinkException;

    /**
     * The copy of one table, for one thread. A row is one text for each column of the layout, or null for NULL. Two
     * values are the same exactly if their texts are.
     */
    @ConsumerType
    interface Rows extends AutoCloseable {
        /** Names each column that takes no part in the comparison, with the reason in brackets. */
        List<String> notCompared();

        /** Returns what would be read back if the target held this row of the source. */
        List<@Nullable String> expected(Row row);

        /** Reads all committed rows, in any order and in bounded memory. */
        void readAll(Consumer<List<@Nullable String>> rows) throws SinkException;

        /**
         * Tells whether {@link #read} is quick, and the texts of the key are those of {@link Row#getString}, but for
         * the trailing zeros of a number.
         */
        boolean findsByKey();

        /** Reads at least the rows with this key. */
        void read(List<String> key, Consumer<List<@Nullable String>> rows) throws SinkException;

        /** Frees its connection. */
        @Override
        void close();
    }
}
