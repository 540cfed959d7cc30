package oni.engine.selftest;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import oni.engine.catalog.CatalogTable;

/** Sends the values of some types through the stream and through a snapshot, in a table for each. */
final class TypeTrial {
    private final Scratchpad pad;
    private final List<Sample> samples;
    private List<String> lines = List.of();

    TypeTrial(Scratchpad pad, List<Sample> samples) {
        this.pad = pad;
        this.samples = samples;
    }

    void run(Pipeline pipeline) throws SQLException {
        List<CatalogTable> tables = new ArrayList<>();
        for (Sample sample : samples) {
            tables.add(pad.create(name(sample), sample.type()));
        }
        pipeline.start();
        int rows = 0;
        for (Sample sample : samples) {
            List<String> values = sample.withNull();
            for (int at = 0; at < values.size(); at += 2) {
                pad.insert(tables.get(samples.indexOf(sample)), at / 2, values.get(at));
                rows++;
            }
        }
        pipeline.awaitLines(rows);
        pipeline.engine.snapshot(Optional.empty(), Optional.empty());
        lines = pipeline.take();
    }

    /** Fails if a value has not come as it was written. */
    void check(Sample sample) {
        String table = Scratchpad.PREFIX + name(sample);
        List<String> wanted = new ArrayList<>();
        List<String> values = sample.withNull();
        for (String op : List.of("INSERT", "READ")) {
            for (int at = 0; at < values.size(); at += 2) {
                wanted.add(op + " {\"id\":" + at / 2 + ",\"v\":" + values.get(at + 1) + "}");
            }
        }
        Stream<String> got = lines.stream()
                .filter(line -> line.startsWith(table + " ") && !line.contains(" SYNC_"))
                .map(line -> line.substring(table.length() + 1));
        Pipeline.expect(got.toList(), wanted);
    }

    private String name(Sample sample) {
        return "type" + samples.indexOf(sample);
    }
}
