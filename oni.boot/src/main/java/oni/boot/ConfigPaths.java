package oni.boot;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oni.link.CommandFailure;
import oni.link.ConfigFile;
import oni.link.StateDirectory;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * The two keys that are needed before a framework runs, or without one. The rest of the file is not looked at, so an
 * operator reaches the daemon without having the variables that hold its passwords. The engine has the same rules for
 * variables and for the default {@code state_dir}, and a test holds the two together.
 */
record ConfigPaths(Path file, Map<String, String> topLevel) {
    private static final Pattern VARIABLE = Pattern.compile("\\$(\\$?)\\{([A-Za-z_]\\w*)}");

    static ConfigPaths read(Path file) {
        Map<String, String> topLevel = new HashMap<>();
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(10_000);
        options.setMergeOnCompose(true);
        try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
            if (new Yaml(options).compose(text) instanceof MappingNode root) {
                for (NodeTuple entry : root.getValue()) {
                    if (entry.getKeyNode() instanceof ScalarNode key
                            && entry.getValueNode() instanceof ScalarNode value
                            && !value.getTag().equals(Tag.NULL)) {
                        topLevel.put(key.getValue(), value.getValue());
                    }
                }
            }
            return new ConfigPaths(file, topLevel);
        } catch (IOException e) {
            throw CommandFailure.usage("Cannot read " + file + ": " + CommandFailure.reason(e) + ". Check -c.");
        } catch (YAMLException e) {
            // The parser's own message quotes the line, which may hold a password.
            String line = e instanceof MarkedYAMLException marked && marked.getProblemMark() != null
                    ? ":" + (marked.getProblemMark().getLine() + 1)
                    : "";
            throw CommandFailure.usage(file + line + ": this is not valid YAML. Correct it, or name the daemon with"
                    + " --state-dir in place of -c.");
        }
    }

    /** As {@link #read}, but leaves it to the engine, which knows more, to say what is wrong with the file. */
    static ConfigPaths readOrExplain(ConfigFile config) {
        try {
            return read(config.path());
        } catch (CommandFailure failure) {
            throw Osgi.once(Installation.sinks(), launcher -> {
                launcher.validate(config);
                return failure;
            });
        }
    }

    StateDirectory state() {
        return new StateDirectory(path("state_dir").orElseGet(() -> {
            String systemd = System.getenv().getOrDefault("STATE_DIRECTORY", "").split(":", 2)[0];
            String name = file.getFileName().toString().replaceFirst("(?<=.)\\.[^.]*$", "");
            return beside(systemd.isEmpty() ? name + ".state" : systemd);
        }));
    }

    Path sinks() {
        return path("sinks_dir").orElseGet(Installation::sinks);
    }

    private Optional<Path> path(String key) {
        String text = VARIABLE.matcher(topLevel.getOrDefault(key, "")).replaceAll(variable -> {
            String value = variable.group(1).isEmpty()
                    ? System.getenv(variable.group(2))
                    : variable.group().substring(1);
            if (value == null) {
                throw CommandFailure.usage(file + ": " + key + " uses the environment variable " + variable.group(2)
                        + ", which is not set. Set it.");
            }
            return Matcher.quoteReplacement(value);
        });
        try {
            return text.isEmpty() ? Optional.empty() : Optional.of(beside(text));
        } catch (InvalidPathException e) {
            throw CommandFailure.usage(file + ": " + key + " is not a usable path: " + e.getReason()
                    + ". Correct it, or run under a UTF-8 locale.");
        }
    }

    private Path beside(String path) {
        return file.toAbsolutePath().resolveSibling(path).normalize();
    }
}
