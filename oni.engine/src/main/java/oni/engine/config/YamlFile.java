package oni.engine.config;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oni.api.config.Config;
import oni.api.config.ConfigException;
import oni.api.config.Node;
import oni.engine.io.StateFiles;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads a config file into untyped nodes that know their lines. No message quotes the file: it holds passwords. */
public final class YamlFile {
    static final int MAX_BYTES = 2 << 20;

    private static final Pattern VARIABLE = Pattern.compile("\\$(\\$?)\\{([A-Za-z_]\\w*)}");

    private final Path file;
    private final Map<String, String> environment;

    // An alias is converted once, since its text may be long.
    private final IdentityHashMap<org.yaml.snakeyaml.nodes.Node, Node> converted = new IdentityHashMap<>();

    private YamlFile(Path file, Map<String, String> environment) {
        this.file = file;
        this.environment = environment;
    }

    public static Config load(Path file, Map<String, String> environment) {
        Node root = new YamlFile(file, environment).read();
        Config config =
                new Config(root, Objects.requireNonNull(file.toAbsolutePath().getParent()));
        if (config.settings().get("state_dir").optionalText().isPresent()) {
            return config;
        }
        String managed = environment.getOrDefault("STATE_DIRECTORY", "").replaceFirst(":.*", "");
        String beside = file.getFileName().toString().replaceFirst("(?<=.)\\.[^.]*$", "") + ".state";
        return config.with("state_dir", managed.isEmpty() ? beside : managed);
    }

    private Node read() {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(MAX_BYTES);
        options.setMaxAliasesForCollections(YamlExtent.MAX_VALUES);
        options.setMergeOnCompose(true);
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new ConfigException(file + " is larger than 2 MiB. Check that it is the config file.");
            }
            Yaml yaml = new Yaml(options);
            YamlExtent.check(yaml.parse(new UnicodeReader(new ByteArrayInputStream(bytes))), this::origin);
            org.yaml.snakeyaml.nodes.Node root = yaml.compose(new UnicodeReader(new ByteArrayInputStream(bytes)));
            return root == null ? new Node.Absent(file.toString()) : convert(root);
        } catch (IOException e) {
            throw new ConfigException("Cannot read the config file " + StateFiles.describe(e) + ". Check the path.");
        } catch (MarkedYAMLException e) {
            throw new ConfigException(origin(e.getProblemMark()) + ": " + explain(e));
        } catch (YAMLException e) {
            throw new ConfigException(
                    e.getCause() instanceof CharacterCodingException
                            ? file + " is not UTF-8 text. Save it as UTF-8."
                            : file + " cannot be read as YAML: " + e.getMessage());
        }
    }

    private static String explain(MarkedYAMLException fault) {
        String problem = String.valueOf(fault.getProblem());
        if (problem.contains("TAB")) {
            return "YAML allows no tab here. Indent with spaces.";
        }
        if (problem.contains("another document")) {
            return "a second YAML document starts here. Remove the --- line.";
        }
        Mark start = fault.getContextMark();
        return "this is not valid YAML"
                + (start == null || start.getLine() == fault.getProblemMark().getLine()
                        ? ""
                        : " (the part began at line " + (start.getLine() + 1) + ")")
                + ". Check the indentation and the closing quotes, and put single quotes round a value that starts with"
                + " one of * ! & [ { % @ or holds a backslash or \": \".";
    }

    private Node convert(org.yaml.snakeyaml.nodes.Node yaml) {
        Node node = converted.get(yaml);
        if (node != null) {
            return node;
        }
        String origin = origin(yaml.getStartMark());
        if (yaml instanceof MappingNode mapping) {
            node = block(mapping, origin);
        } else if (yaml instanceof SequenceNode list) {
            node = new Node.Sequence(
                    origin, list.getValue().stream().map(this::convert).toList());
        } else {
            node = scalar((ScalarNode) yaml, origin);
        }
        converted.put(yaml, node);
        return node;
    }

    private Node block(MappingNode mapping, String origin) {
        Map<String, Node> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            String keyOrigin = origin(entry.getKeyNode().getStartMark());
            if (!(entry.getKeyNode() instanceof ScalarNode key)) {
                throw new ConfigException(keyOrigin + ": a key must be a word. Put quotes round a value with { or [.");
            }
            Node value = convert(entry.getValueNode());
            // Such a key is often a password, or the part of one after a comma, so no message may name it.
            if (mapping.getFlowStyle() == FlowStyle.FLOW
                    && value instanceof Node.Absent
                    && ((ScalarNode) entry.getValueNode()).getValue().isEmpty()) {
                throw new ConfigException(keyOrigin + ": a key between { and } has no value. Put a space after each"
                        + " colon, and quotes round a value that holds a comma.");
            }
            // A block starts on the line after its key, but it is the key's line that a message should name.
            if (value instanceof Node.Block block) {
                value = new Node.Block(keyOrigin, block.entries());
            } else if (value instanceof Node.Sequence list) {
                value = new Node.Sequence(keyOrigin, list.items());
            }
            if (entries.put(key.getValue(), value) != null) {
                String remedy = key.getValue().equals("target")
                        ? "For several, list them under targets."
                        : "Remove one of them.";
                throw new ConfigException(keyOrigin + ": " + key.getValue() + " is given twice. " + remedy);
            }
        }
        return new Node.Block(origin, entries);
    }

    private Node scalar(ScalarNode scalar, String origin) {
        // To YAML, an unquoted !tmp_* is a tag on an empty value. Ignoring it would capture what was to be excluded.
        if (scalar.getTag().getValue().startsWith("!")) {
            if (!scalar.getValue().isEmpty() || scalar.getTag().getValue().endsWith(",")) {
                throw new ConfigException(origin + ": put quotes round a value that starts with !.");
            }
            return new Node.Scalar(origin, scalar.getTag().getValue());
        }
        if (scalar.getTag().equals(Tag.NULL)) {
            return new Node.Absent(origin);
        }
        return new Node.Scalar(origin, VARIABLE.matcher(scalar.getValue()).replaceAll(use -> {
            String value = use.group(1).isEmpty()
                    ? environment.get(use.group(2))
                    : use.group().substring(1);
            if (value == null) {
                throw new ConfigException(origin + ": the environment variable " + use.group(2)
                        + " is not set. Set it, or write $${ for a literal ${.");
            }
            return Matcher.quoteReplacement(value);
        }));
    }

    private String origin(Mark mark) {
        return file + ":" + (mark.getLine() + 1);
    }
}
