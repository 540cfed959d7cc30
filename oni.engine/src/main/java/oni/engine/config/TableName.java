package oni.engine.config;

import java.util.List;
import oni.api.engine.OniException;

/**
 * The name of a table.
 *
 * @param owner empty if a user left it out
 */
public record TableName(String owner, String name) {
    /** Reads {@code name} or {@code owner.name}. */
    public static TableName parse(String text) {
        int dot = text.lastIndexOf('.');
        return new TableName(dot < 0 ? "" : text.substring(0, dot), text.substring(dot + 1));
    }

    /**
     * Finds the one table that a user means.
     *
     * @param which says what the candidates are, to continue "No table t is"
     */
    public static TableName resolve(String typed, List<TableName> candidates, String which) {
        TableName wanted = parse(typed);
        List<TableName> matches = candidates.stream().filter(wanted::matches).toList();
        if (matches.size() > 1) {
            matches = matches.stream()
                    .filter(name -> name.name().equals(wanted.name()))
                    .toList();
            if (matches.size() != 1) {
                throw new OniException(
                        "Several tables are named " + typed + ". Write it as owner.name, in its exact case.");
            }
        }
        if (matches.isEmpty()) {
            throw new OniException("No table " + typed + " is " + which + ". See oni_ripper tables.");
        }
        return matches.get(0);
    }

    /** Tells whether this name, as a user typed it, can stand for a real one. */
    public boolean matches(TableName real) {
        return name.equalsIgnoreCase(real.name) && (owner.isEmpty() || owner.equalsIgnoreCase(real.owner));
    }

    /** Returns its part of the key of a journal note. That is stored, so it must not change. */
    public String noteKey() {
        return name + "\t" + owner;
    }

    @Override
    public String toString() {
        return owner.isEmpty() ? name : owner + "." + name;
    }
}
