package oni.engine.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oni.api.config.Node;
import oni.api.config.Settings;

/** The entries of {@code source.tables}. With none, every user table is captured. */
public final class TableRules {
    private final Settings origin;
    private final List<Rule> rules;
    private final boolean exclusionsAlone;
    // Places in the list. Thousands of tables may be listed by name, so those entries are looked up, not tried.
    private final Map<String, List<Integer>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Integer> withWildcards = new ArrayList<>();

    /** One entry. A table follows all the entries that match it. */
    public record Rule(
            Glob table, List<Glob> columns, boolean skipUnsupported, boolean reselect, List<TransformSpec> transforms) {
        public boolean admitsColumn(String name) {
            return Glob.admits(
                    columns.stream().filter(glob -> glob.matches(name)).toList(),
                    columns.stream().allMatch(Glob::excludes));
        }
    }

    TableRules(Settings tables) {
        origin = tables;
        rules = tables.items().stream().map(TableRules::rule).toList();
        exclusionsAlone = rules.stream().map(Rule::table).allMatch(Glob::excludes);
        for (int place = 0; place < rules.size(); place++) {
            Glob glob = rules.get(place).table();
            (glob.isPlainName() ? byName.computeIfAbsent(glob.text(), name -> new ArrayList<>()) : withWildcards)
                    .add(place);
        }
    }

    public Settings origin() {
        return origin;
    }

    public List<Rule> rules() {
        return rules;
    }

    public boolean admits(TableName table) {
        return Glob.admits(matching(table).stream().map(Rule::table).toList(), exclusionsAlone);
    }

    /** Returns the entries that match, in the order written. */
    public List<Rule> matching(TableName table) {
        Stream<Integer> named = Stream.of(table.name(), table.toString())
                .distinct()
                .flatMap(name -> byName.getOrDefault(name, List.of()).stream());
        return Stream.concat(named, withWildcards.stream())
                .sorted()
                .map(rules::get)
                .filter(rule -> rule.table().matches(table))
                .toList();
    }

    /** Tells whether two lists say the same, wherever they were written. */
    public boolean isSameAs(TableRules other) {
        return content(origin).equals(content(other.origin));
    }

    /** Tells whether two lists transform the same columns in the same way. */
    public boolean transformsAs(TableRules other) {
        return transforms().equals(other.transforms());
    }

    /** Tells whether the stream holds values that must stay out of every file and log. */
    boolean hidesValues() {
        return rules.stream().flatMap(rule -> rule.transforms().stream()).anyMatch(TransformSpec::hides);
    }

    private List<List<Object>> transforms() {
        return rules.stream()
                .flatMap(rule -> rule.transforms().stream()
                        .map(spec -> List.of(rule.table().origin().text(), spec.meaning())))
                .toList();
    }

    private static Object content(Settings place) {
        if (place.node() instanceof Node.Block) {
            return place.keys().stream().collect(Collectors.toMap(key -> key, key -> content(place.get(key))));
        }
        return place.node() instanceof Node.Sequence
                ? place.items().stream().map(TableRules::content).toList()
                : place.optionalText();
    }

    private static Rule rule(Settings entry) {
        if (!(entry.node() instanceof Node.Block)) {
            return new Rule(Glob.of(entry), List.of(), false, false, List.of());
        }
        entry.allowOnly("name", "columns", "skip_unsupported_columns", "reselect", "transform");
        Glob table = Glob.of(entry.get("name"));
        if (table.excludes() && entry.keys().size() > 1) {
            throw entry.error("excludes its tables, so it takes no other keys. Remove them, or the !");
        }
        return new Rule(
                table,
                entry.get("columns").items().stream().map(Glob::of).toList(),
                entry.get("skip_unsupported_columns").flag(false),
                entry.get("reselect").flag(false),
                entry.get("transform").items().stream().map(TransformSpec::of).toList());
    }
}
