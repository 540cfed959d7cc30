package oni.engine.catalog;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import oni.api.change.Column;
import oni.api.change.ColumnType;
import oni.api.change.Table;
import oni.api.config.ConfigException;
import oni.api.config.Settings;
import oni.engine.catalog.CatalogTable.CatalogColumn;
import oni.engine.config.EngineConfig;
import oni.engine.config.Glob;
import oni.engine.config.TableName;
import oni.engine.config.TableRules.Rule;
import oni.engine.config.TransformSpec;
import oni.engine.transform.Transforms;

/** Applies {@code source.tables} to the catalog. What cannot be captured as asked is a {@link ConfigException}. */
public final class Selection {
    private final EngineConfig config;
    private final List<CatalogTable> catalog;
    private final Map<TableName, CatalogTable> byName;
    // Without the rules that match no table.
    private final Map<Rule, List<CatalogTable>> byRule = new HashMap<>();

    public Selection(EngineConfig config, List<CatalogTable> catalog) {
        this.config = config;
        this.catalog = catalog;
        byName = catalog.stream().collect(Collectors.toMap(CatalogTable::name, table -> table));
        for (CatalogTable table : catalog) {
            for (Rule rule : config.tables().matching(table.name())) {
                byRule.computeIfAbsent(rule, key -> new ArrayList<>()).add(table);
            }
        }
    }

    public List<CatalogTable> catalog() {
        return catalog;
    }

    /** Returns the tables that the patterns admit. */
    public List<CatalogTable> admitted() {
        return catalog.stream().filter(table -> admits(table.name())).toList();
    }

    public boolean admits(TableName table) {
        return config.tables().admits(table)
                && config.source()
                        .heartbeatTable()
                        .filter(name -> name.matches(table))
                        .isEmpty();
    }

    public Optional<CatalogTable> find(TableName name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** Finds the admitted table that a user means. */
    public CatalogTable resolve(String typed) {
        TableName wanted = TableName.parse(typed);
        List<TableName> candidates = byName.keySet().stream()
                .filter(name -> wanted.matches(name) && admits(name))
                .toList();
        return find(TableName.resolve(typed, candidates, "in the database and in source.tables"))
                .orElseThrow();
    }

    /**
     * Refuses a pattern that matches nothing: a typo there loses a table, or lets out a column.
     *
     * @param released tables that may be gone or changed for the time being
     */
    public void checkPatterns(Collection<TableName> released) {
        Set<Rule> excused = released.stream()
                .flatMap(table -> config.tables().matching(table).stream())
                .collect(Collectors.toSet());
        for (Rule rule : config.tables().rules()) {
            if (!rule.table().excludes() && !excused.contains(rule)) {
                check(rule);
            }
        }
        if (admitted().isEmpty() && released.isEmpty()) {
            throw config.tables()
                    .origin()
                    .error("leaves no table of the database " + config.source().database()
                            + " to capture. Check the patterns, and that the database has tables");
        }
    }

    /** Checks the patterns of one table, whose excluded columns may have been renamed while it was released. */
    public void checkPatternsOf(TableName table) {
        config.tables().matching(table).forEach(this::check);
    }

    /** Tells whether some pattern that admits tables matches none. */
    public boolean lacksTables() {
        return config.tables().rules().stream().anyMatch(this::isUnmet);
    }

    /** Tells whether such a pattern would match this table, if the database had it. */
    public boolean lacks(TableName table) {
        return config.tables().matching(table).stream().anyMatch(this::isUnmet);
    }

    private boolean isUnmet(Rule rule) {
        return !rule.table().excludes() && !byRule.containsKey(rule);
    }

    private void check(Rule rule) {
        List<CatalogTable> tables = byRule.getOrDefault(rule, List.of());
        if (tables.isEmpty()) {
            throw unmatched(
                    rule.table(), "table of the database " + config.source().database());
        }
        for (Glob glob : rule.columns()) {
            if (tables.stream().flatMap(table -> table.columns().stream()).noneMatch(c -> glob.matches(c.name()))) {
                throw unmatched(glob, "column of " + rule.table().origin().text());
            }
        }
    }

    /** Chooses the columns and the key of an admitted table. */
    public SelectedTable select(CatalogTable table) {
        List<Rule> rules = config.tables().matching(table.name());
        Settings origin = rules.isEmpty()
                ? config.tables().origin()
                : rules.get(0).table().origin();
        String name = table.name().name();
        if (table.raw()) {
            throw origin.error("takes in " + table.name() + ", a RAW table, whose changes are not logged. Exclude it"
                    + " with \"!" + name + "\", or alter it to TYPE (STANDARD)");
        }
        List<Column> columns = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        for (CatalogColumn column : table.columns()) {
            if (!rules.stream().allMatch(rule -> rule.admitsColumn(column.name()))) {
                continue;
            }
            Optional<ColumnType> type = column.type()
                    .or(() ->
                            column.reselectedType().filter(any -> rules.stream().anyMatch(Rule::reselect)));
            if (type.isPresent()) {
                columns.add(new Column(column.name(), type.get(), column.nullable()));
            } else if (rules.stream().anyMatch(Rule::skipUnsupported)) {
                skipped.add(column.name());
            } else {
                throw origin.error("takes in " + table.name() + ", whose column " + column.name() + " is "
                        + column.typeName() + ", which the CDC API cannot carry. Exclude it under columns, or set"
                        + (column.reselectedType().isPresent() ? " reselect: true or" : "")
                        + " skip_unsupported_columns: true for " + name);
            }
        }
        if (columns.isEmpty()) {
            throw origin.error("leaves no column of " + table.name() + " to capture. Exclude the table instead");
        }
        List<String> captured = columns.stream().map(Column::name).toList();
        Transforms transforms = Transforms.of(
                new Table(config.source().database(), table.name().owner(), name, columns, List.of()),
                rules.stream().flatMap(rule -> rule.transforms().stream()).toList(),
                table.columns().stream()
                        .map(CatalogColumn::name)
                        .filter(column -> !captured.contains(column))
                        .toList());
        List<Integer> key = key(table, captured, transforms, origin);
        if (key.isEmpty() && config.snapshot().initial() && !config.snapshot().lockKeylessTables()) {
            throw origin.error(
                    "takes in " + table.name() + ", which has no key, so its snapshot needs a share lock that"
                            + " holds up its writers. Allow that with snapshot: {mode: initial,"
                            + " lock_keyless_tables: true}, or"
                            + " exclude the table");
        }
        SelectedTable selected = new SelectedTable(table, transforms.withKey(key), skipped);
        if (!selected.reselected().isEmpty()) {
            checkKeyForReselect(selected, origin);
        }
        return selected;
    }

    private static void checkKeyForReselect(SelectedTable table, Settings origin) {
        if (table.table().key().isEmpty()) {
            throw origin.error("has reselect, but " + table.name() + " has no key to find its rows by. Give it a"
                    + " primary key, or exclude its TEXT and BYTE columns");
        }
        for (int column : table.table().key()) {
            table.transforms().changing(column).ifPresent(spec -> {
                throw spec.origin()
                        .error("changes the key of " + table.name() + ", which reselect needs as it is. Remove one of"
                                + " the two");
            });
        }
    }

    private static List<Integer> key(
            CatalogTable table, List<String> captured, Transforms transforms, Settings origin) {
        if (table.keys().isEmpty()) {
            return List.of();
        }
        List<List<Integer>> keys = table.keys().stream()
                .filter(captured::containsAll)
                .map(key -> key.stream().map(captured::indexOf).toList())
                .toList();
        if (keys.isEmpty()) {
            throw origin.error("leaves out part of the key ("
                    + String.join(", ", table.keys().get(0)) + ") of " + table.name()
                    + ", so that its rows could not be told apart. Keep those columns");
        }
        Function<List<Integer>, Optional<TransformSpec>> blurring = key -> key.stream()
                .flatMap(column -> transforms.blurring(column).stream())
                .findFirst();
        return keys.stream()
                .filter(key -> blurring.apply(key).isEmpty())
                .findFirst()
                .orElseThrow(() -> blurring.apply(keys.get(0))
                        .orElseThrow()
                        .origin()
                        .error("changes the key of " + table.name() + " so that its rows could not be told apart. A"
                                + " key column can be renamed, hashed, or cast to a wider type, without when"));
    }

    private static ConfigException unmatched(Glob glob, String what) {
        return glob.origin()
                .error("is \"" + glob.origin().text() + "\", which matches no " + what
                        + ". Correct the spelling, or remove it");
    }
}
