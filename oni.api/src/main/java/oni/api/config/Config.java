package oni.api.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A whole configuration, with the keys of the YAML file. It is immutable: each builder method returns a changed copy.
 * The engine validates it.
 *
 * @param root the top-level block
 * @param directory what relative paths are relative to
 */
public record Config(Node root, Path directory) {
    /** Starts a configuration in code, with its state in the given directory. */
    public static Config create(Path stateDir) {
        return new Config(new Node.Absent(""), Path.of("").toAbsolutePath()).with("state_dir", stateDir);
    }

    /** Returns the top-level block. */
    public Settings settings() {
        return new Settings(root, "", directory);
    }

    /** Sets the server's address and the database to capture. */
    public Config source(String host, int port, String database) {
        return with("source.host", host).with("source.port", port).with("source.database", database);
    }

    /** Sets the login. */
    public Config login(String user, String password) {
        return with("source.user", user).with("source.password", password);
    }

    /** Adds a table pattern, with column patterns if any are given. A leading {@code !} excludes. */
    public Config table(String pattern, String... columns) {
        Object entry = columns.length == 0 ? pattern : Map.of("name", pattern, "columns", List.of(columns));
        return with("source.tables", extended(settings().get("source").get("tables"), entry));
    }

    /** Adds a target, with the settings of its mode. */
    public Config target(String name, String mode, Map<String, ?> settings) {
        return with("targets", extended(settings().get("targets"), Map.of("name", name, "mode", mode, mode, settings)));
    }

    /**
     * Sets any key.
     *
     * @param key a dotted path, such as {@code threading.max_threads}
     * @param value a single value, or nested maps and lists
     */
    public Config with(String key, Object value) {
        return new Config(replaced(settings(), List.of(key.split("\\.", -1)), Node.of(value)), directory);
    }

    private static List<Object> extended(Settings list, Object item) {
        List<Object> items = new ArrayList<>();
        if (list.node() instanceof Node.Sequence sequence) {
            items.addAll(sequence.items());
        } else if (list.isPresent()) {
            items.add(list.node());
        }
        items.add(item);
        return items;
    }

    private static Node replaced(Settings block, List<String> path, Node value) {
        if (path.isEmpty()) {
            return value;
        }
        Map<String, Node> entries = new LinkedHashMap<>();
        block.keys().forEach(name -> entries.put(name, block.get(name).node()));
        entries.put(path.get(0), replaced(block.get(path.get(0)), path.subList(1, path.size()), value));
        return new Node.Block(block.node().origin(), entries);
    }
}
