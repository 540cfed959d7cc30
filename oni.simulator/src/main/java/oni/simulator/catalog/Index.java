package oni.simulator.catalog;

import java.util.List;

/**
 * An index. Those made for constraints have names that start with a space.
 *
 * @param parts column ids, negated where the order is descending
 */
public record Index(String name, boolean unique, List<Integer> parts, boolean enabled) {
    public Index(String name, boolean unique, List<Integer> parts) {
        this(name, unique, parts, true);
    }

    public Index withMode(boolean on) {
        return new Index(name, unique, parts, on);
    }

    public List<Integer> columns() {
        return parts.stream().map(Math::abs).toList();
    }

    public boolean isImplicit() {
        return name.startsWith(" ");
    }
}
