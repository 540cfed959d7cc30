package oni.simulator.catalog;

import java.util.List;

/**
 * A constraint other than NOT NULL.
 *
 * @param columns the ids of its columns
 * @param index the name of the index behind it; empty for a check
 */
public record Constraint(int id, String name, List<Integer> columns, String index, Rule rule, boolean enabled) {
    /** What a constraint demands. */
    public sealed interface Rule {}

    /** A primary key or a unique constraint. */
    public record Key(boolean primary) implements Rule {}

    /** A foreign key. Its columns are in the order of the parent's key. */
    public record Reference(Partition parent, int keyId, boolean cascades) implements Rule {}

    /** A condition in H2's SQL, on the stored names of the columns. */
    public record Check(String condition) implements Rule {}

    public Constraint withMode(boolean on) {
        return new Constraint(id, name, columns, index, rule, on);
    }

    public boolean isPrimaryKey() {
        return rule instanceof Key key && key.primary();
    }

    /** The value of {@code sysconstraints.constrtype}. */
    public String letter() {
        if (rule instanceof Key key) {
            return key.primary() ? "P" : "U";
        }
        return rule instanceof Reference ? "R" : "C";
    }
}
