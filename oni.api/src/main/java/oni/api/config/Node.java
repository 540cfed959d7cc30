package oni.api.config;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A value of a configuration, before it is given a type. Scalars stay text, so that a password {@code 0123} or a table
 * {@code no} is not taken for a number or a boolean. Read nodes through {@link Settings}.
 */
public sealed interface Node {
    /** Returns where it was written, such as {@code config.yml:12}, or an empty string. */
    String origin();

    /**
     * A key that is missing or has no value.
     *
     * @param origin where it, or else the block around it, was written
     */
    record Absent(String origin) implements Node {}

    /**
     * A single value.
     *
     * @param origin where it was written
     * @param text without quotes; {@code toString} hides it, as it may be a secret
     */
    record Scalar(String origin, String text) implements Node {
        @Override
        public String toString() {
            return "a value at " + origin;
        }
    }

    /**
     * A list.
     *
     * @param origin where it was written
     * @param items in the order written
     */
    record Sequence(String origin, List<Node> items) implements Node {
        /** Copies the list. */
        public Sequence {
            items = List.copyOf(items);
        }
    }

    /**
     * A block of keys, in the order written.
     *
     * @param origin where it was written
     * @param entries the value of each key
     */
    record Block(String origin, Map<String, Node> entries) implements Node {
        /** Copies the map. */
        public Block {
            entries = Collections.unmodifiableMap(new LinkedHashMap<>(entries));
        }
    }

    /** Converts nested maps, lists and values. Anything but a map, a list or a node stands for its text. */
    static Node of(Object value) {
        if (value instanceof Node node) {
            return node;
        }
        if (value instanceof List<?> list) {
            return new Sequence("", list.stream().map(Node::of).toList());
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, Node> entries = new LinkedHashMap<>();
            map.forEach((key, entry) -> entries.put(key.toString(), of(entry)));
            return new Block("", entries);
        }
        return new Scalar("", value.toString());
    }
}
