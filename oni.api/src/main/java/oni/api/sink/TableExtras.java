package oni.api.sink;

import java.util.List;
import oni.api.change.Table;

/**
 * What a source table has beyond its columns and key: things that a copy can do without until it takes over. Columns
 * are numbered as in {@link Table#columns()}.
 *
 * @param table its captured layout
 * @param defaults of the columns that have one
 * @param indexes other than that of the key
 * @param serials its serial columns
 * @param foreignKeys from this table to others
 * @param leftOut a sentence for each thing that cannot be carried over, such as an index on an excluded column
 */
public record TableExtras(
        Table table,
        List<Default> defaults,
        List<Index> indexes,
        List<Serial> serials,
        List<ForeignKey> foreignKeys,
        List<String> leftOut) {

    /**
     * The default of a column.
     *
     * @param column which has the default
     * @param origin where the value comes from
     * @param text of a literal, as Informix prints the value, without quotes
     */
    public record Default(int column, Origin origin, String text) {}

    /** Where a default comes from. */
    public enum Origin {
        /** A fixed value. */
        LITERAL,
        /** TODAY, CURRENT or SYSDATE. */
        CLOCK,
        /** The name of the user. */
        USER
    }

    /**
     * An index other than that of the key.
     *
     * @param name empty if the server chose it
     * @param unique whether it refuses duplicates
     * @param constraint whether it serves a UNIQUE or PRIMARY KEY constraint, to which a foreign key may refer
     * @param parts its columns, in index order
     */
    public record Index(String name, boolean unique, boolean constraint, List<Part> parts) {}

    /**
     * One column of an index.
     *
     * @param column which is indexed
     * @param descending whether it is in falling order
     */
    public record Part(int column, boolean descending) {}

    /**
     * A serial column.
     *
     * @param column which is serial
     * @param next what the source would give out next, and above its highest value
     */
    public record Serial(int column, long next) {}

    /**
     * A foreign key to a table that is captured too.
     *
     * @param name of the constraint; empty if the server chose it
     * @param columns those that refer
     * @param parent the table referred to
     * @param parentColumns those referred to, numbered as in the parent
     * @param cascades whether deleting a parent row deletes its children
     */
    public record ForeignKey(
            String name, List<Integer> columns, Table parent, List<Integer> parentColumns, boolean cascades) {}
}
