package oni.api.change;

/**
 * A captured column.
 *
 * @param name as the source spells it
 * @param type its type after the transforms
 * @param nullable false if it never holds NULL
 */
public record Column(String name, ColumnType type, boolean nullable) {}
