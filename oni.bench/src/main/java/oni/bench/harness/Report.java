package oni.bench.harness;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Runs comparisons, and collects a table and a last line of JSON. */
public final class Report {
    private static final String RATIO = "ratio";
    private static final String MET = "met";

    private final List<String> lines = new ArrayList<>();
    private final ObjectNode summary = JsonNodeFactory.instance.objectNode();

    public Report(String name) {
        summary.put("name", name);
    }

    public static <T> double median(List<T> samples, ToDoubleFunction<T> figure) {
        double[] sorted = samples.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /**
     * Runs the sides in turn, round after round, so that a change in the machine's load meets them all. The ratio is
     * ours over the slowest of the others, and the summary keeps the lowest ratio of all comparisons.
     */
    public void compare(Setup setup, String title, Side ours, Side... others) throws Exception {
        if (setup.wants(title)) {
            List<Double> rates = run(
                    setup,
                    title,
                    Stream.concat(Stream.of(ours), Stream.of(others)).toList());
            ratio(RATIO, rates.get(0) / rates.stream().skip(1).reduce(Math::min).orElseThrow());
            line("");
        }
    }

    /** The same for several sides of ours, each over one yardstick. */
    public void survey(Setup setup, String title, Side yardstick, Side... ours) throws Exception {
        List<Side> sides = Stream.concat(Stream.of(yardstick), Stream.of(ours).filter(side -> setup.wants(side.name())))
                .toList();
        List<Double> rates = run(setup, title, sides);
        line("Ratios");
        for (int side = 1; side < sides.size(); side++) {
            ratio(sides.get(side).name(), rates.get(side) / rates.get(0));
        }
    }

    /** Returns the median rate of each side. */
    private List<Double> run(Setup setup, String title, List<Side> sides) throws Exception {
        Map<Side, List<Sample>> samples = new LinkedHashMap<>();
        for (int round = 1; round <= setup.rounds(); round++) {
            for (Side side : sides) {
                try (Trial trial = new Trial(setup)) {
                    Sample sample = side.run().in(trial);
                    samples.computeIfAbsent(side, first -> new ArrayList<>()).add(sample);
                    System.err.printf(
                            Locale.ROOT,
                            "%s, round %d, %s: %,.0f changes/s%n",
                            title,
                            round,
                            side.name(),
                            sample.changesPerSecond());
                }
            }
        }
        line("%-44s %12s %23s %10s %8s", title, "changes/s", "range", "CPU s/M", "peak MB");
        samples.forEach(this::row);
        return samples.values().stream()
                .map(runs -> median(runs, Sample::changesPerSecond))
                .toList();
    }

    private void ratio(String label, double ratio) {
        line("  %-42s %12.2f", label, ratio);
        figure(RATIO, Math.min(ratio, summary.path(RATIO).asDouble(ratio)));
    }

    /** Adds a line to the table. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be the only use of its library.
    public void line(String format, Object... values) {
        lines.add(String.format(Locale.ROOT, format, values));
    }

    /** Adds a figure to the summary. */
    public void figure(String name, double value) {
        summary.put(name, Math.round(value * 1000) / 1000.0);
    }

    /** Notes whether a target was met. The summary says so only if all were. */
    public void met(boolean met) {
        summary.put(MET, met && summary.path(MET).asBoolean(true));
    }

    public String text() {
        return String.join("\n", lines) + "\n" + summary;
    }

    private void row(Side side, List<Sample> runs) {
        var rates = runs.stream().mapToDouble(Sample::changesPerSecond).summaryStatistics();
        line(
                "  %-42s %,12.0f %23s %10.2f %8.0f",
                side.name(),
                median(runs, Sample::changesPerSecond),
                String.format(Locale.ROOT, "%,.0f-%,.0f", rates.getMin(), rates.getMax()),
                median(runs, Sample::cpuSecondsPerMillion),
                median(runs, Sample::peakMegabytes));
    }
}
