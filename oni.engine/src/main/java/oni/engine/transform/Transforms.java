package oni.engine.transform;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import oni.api.change.Column;
import oni.api.change.Table;
import oni.engine.config.TransformSpec;
import oni.engine.row.Layout;
import org.jspecify.annotations.Nullable;

/** The transforms of one table, checked against its columns. Any thread may use it. */
public final class Transforms {
    private final Table input;
    private final Map<Integer, Step> steps;
    private final List<Column> columns;

    /** What happens to one column. Without a rewrite, only its name changes. */
    record Step(TransformSpec spec, Optional<Rewrite> rewrite) {
        Condition when(Table rows) {
            return spec.when().isPresent() ? Conditions.compile(spec.origin().get("when"), rows) : Condition.ALWAYS;
        }
    }

    private Transforms(Table input, Map<Integer, Step> steps) {
        this.input = input;
        this.steps = Map.copyOf(steps);
        columns = IntStream.range(0, input.columns().size())
                .mapToObj(index -> outputColumn(input.columns().get(index), steps.get(index)))
                .toList();
    }

    public static Transforms none(Table input) {
        return new Transforms(input, Map.of());
    }

    /**
     * Checks the entries, and refuses any that cannot be applied.
     *
     * @param excluded the table's columns that are not captured, and so need no transform
     */
    public static Transforms of(Table input, List<TransformSpec> specs, List<String> excluded) {
        Map<Integer, Step> steps = new TreeMap<>();
        for (TransformSpec spec : specs) {
            Optional<Integer> index = find(spec.column(), input);
            if (index.isEmpty() && excluded.stream().noneMatch(spec.column()::equalsIgnoreCase)) {
                throw spec.origin()
                        .get("column")
                        .error("is \"" + spec.column() + "\", which is no column of " + input.qualifiedName()
                                + ". Correct the spelling, or remove the entry");
            }
            if (index.isPresent() && steps.put(index.get(), step(spec, input, index.get())) != null) {
                throw spec.origin()
                        .error("is a second transform of " + spec.column() + " of " + input.qualifiedName()
                                + ". Keep one; rename can stand beside any op");
            }
        }
        Transforms transforms = new Transforms(input, steps);
        steps.values().forEach(step -> step.spec().rename().ifPresent(name -> transforms.checkName(name, step)));
        return transforms;
    }

    /** Returns the same transforms for the table with another key. */
    public Transforms withKey(List<Integer> key) {
        return new Transforms(new Table(input.database(), input.owner(), input.name(), input.columns(), key), steps);
    }

    /** Returns the table before the transforms. */
    public Table input() {
        return input;
    }

    /** Returns the table as sinks see it. Its columns and key are at the same places as in the input. */
    public Table output() {
        return new Table(input.database(), input.owner(), input.name(), columns, input.key());
    }

    public boolean isEmpty() {
        return steps.isEmpty();
    }

    /** Tells whether some of the source's values must stay out of every file and log. */
    public boolean hides() {
        return steps.values().stream().anyMatch(step -> step.spec().hides());
    }

    /** Tells whether that is true of the key. */
    public boolean hidesKey() {
        return input.key().stream()
                .map(steps::get)
                .anyMatch(step -> step != null && step.spec().hides());
    }

    /** Returns the transform that changes the column's values, if there is one. */
    public Optional<TransformSpec> changing(int column) {
        return rewriting(column).map(Step::spec);
    }

    /** Returns the transform by which different values of the column could become the same, if there is one. */
    public Optional<TransformSpec> blurring(int column) {
        return rewriting(column)
                .filter(step -> !step.rewrite().orElseThrow().distinguishes())
                .map(Step::spec);
    }

    /** Returns, for the name of each hashed column, a short text that changes with its secret. */
    public Map<String, String> secretChecks() {
        Map<String, String> checks = new TreeMap<>();
        steps.forEach((column, step) -> {
            if (step.spec().operation() instanceof TransformSpec.Hash hash) {
                checks.put(input.columns().get(column).name(), new Hasher(hash).check());
            }
        });
        return checks;
    }

    /** Returns a transformer for rows of that layout. A large object that the layout lacks is not captured. */
    public RowTransformer open(Layout layout) {
        return new RowTransformer(this, layout);
    }

    Optional<Step> rewriting(int column) {
        return Optional.ofNullable(steps.get(column))
                .filter(step -> step.rewrite().isPresent());
    }

    /** Finds a column by a name that a user typed, in any letter case unless several would fit. */
    static Optional<Integer> find(String name, Table table) {
        List<Integer> alike = IntStream.range(0, table.columns().size())
                .filter(index -> table.columns().get(index).name().equalsIgnoreCase(name))
                .boxed()
                .toList();
        return alike.stream()
                .filter(index ->
                        alike.size() == 1 || table.columns().get(index).name().equals(name))
                .findFirst();
    }

    private static Step step(TransformSpec spec, Table input, int column) {
        Step step = new Step(spec, Rewrites.of(spec, input.columns().get(column)));
        // A bad condition is refused now, rather than at the first row.
        step.when(input);
        return step;
    }

    private static Column outputColumn(Column column, @Nullable Step step) {
        return step == null
                ? column
                : new Column(
                        step.spec().rename().orElse(column.name()),
                        step.rewrite().map(Rewrite::type).orElse(column.type()),
                        column.nullable()
                                || step.rewrite().filter(Rewrite::makesNull).isPresent());
    }

    private void checkName(String name, Step step) {
        if (columns.stream()
                        .filter(column -> column.name().equalsIgnoreCase(name))
                        .count()
                > 1) {
            throw step.spec()
                    .origin()
                    .get("rename")
                    .error("would give " + input.qualifiedName() + " two columns named " + name
                            + ". Choose another name");
        }
    }
}
