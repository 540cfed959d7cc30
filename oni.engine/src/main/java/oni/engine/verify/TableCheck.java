package oni.engine.verify;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oni.api.engine.OniException;
import oni.api.sink.ReadBack;
import oni.api.sink.SinkException;
import oni.api.verify.Difference;
import oni.api.verify.Verdict;
import oni.api.verify.VerifyListener;
import oni.engine.catalog.CatalogTable.CatalogColumn;
import oni.engine.catalog.SelectedTable;
import oni.engine.config.EngineConfig;
import oni.engine.config.TransformSpec;
import oni.engine.source.Connector;
import oni.engine.source.Faults;
import oni.engine.source.Source;

/** One comparison of one table with one target, from connecting to the verdict. */
final class TableCheck implements Comparison.Observer {
    private static final long TALLY_BYTES = 16 << 20;

    private final SelectedTable table;
    private final String name;
    private final String sink;
    private final Lag lag;
    private final VerifyListener listener;
    private final Map<Difference.Kind, Long> counts = new EnumMap<>(Difference.Kind.class);
    private long estimate;

    TableCheck(SelectedTable table, String sink, Lag lag, VerifyListener listener) {
        this.table = table;
        this.sink = sink;
        this.lag = lag;
        this.listener = listener;
        name = table.name().toString();
    }

    Verdict run(EngineConfig config, Connector connector, ReadBack target, Duration patience) {
        List<String> notCompared = new ArrayList<>(notRead());
        long rows = 0;
        String problem = "";
        try (Source source = connector.connect();
                ReadBack.Rows copy = target.open(table.output())) {
            notCompared.addAll(copy.notCompared());
            SourceSide original = new SourceSide(source, table, config.source().maxLobBytes(), copy, patience);
            estimate = original.estimateRows();
            rows = new Comparison(
                            original,
                            new TargetSide(copy),
                            new Witness(table.output(), hiddenColumns()),
                            new Tally.Room(config.stateDir(), TALLY_BYTES),
                            this)
                    .run();
        } catch (SQLException e) {
            problem = String.valueOf(Faults.failure(e).getMessage());
        } catch (SinkException e) {
            // A comparison opens no journal, so it cannot tell whether the table is released.
            problem = e.getMessage() + (e.isPassing() ? "" : " If the table is released, acquire it instead.");
        } catch (OniException e) {
            problem = String.valueOf(e.getMessage());
        }
        Verdict verdict =
                new Verdict(sink, name, rows, Map.copyOf(counts), List.copyOf(notCompared), lag.problem(), problem);
        listener.compared(verdict);
        return verdict;
    }

    @Override
    public void catchUp() {
        lag.catchUp();
    }

    @Override
    public void progress(String step, long rows) {
        listener.progress(name + ": " + step, Math.max(rows, 0), rows < 0 ? 0 : Math.max(rows, estimate));
    }

    @Override
    public void found(Difference.Kind kind, String key, List<String> columns, long copies) {
        counts.merge(kind, copies, Long::sum);
        listener.found(new Difference(sink, name, kind, key, columns, copies));
    }

    private List<String> notRead() {
        List<String> read = table.columnNames();
        return table.source().columns().stream()
                .map(CatalogColumn::name)
                .filter(column -> !read.contains(column))
                .map(column -> column + (table.skipped().contains(column) ? " (unsupported type)" : " (excluded)"))
                .toList();
    }

    private Set<Integer> hiddenColumns() {
        return IntStream.range(0, table.table().columns().size())
                .filter(column -> table.transforms()
                        .changing(column)
                        .filter(TransformSpec::hides)
                        .isPresent())
                .boxed()
                .collect(Collectors.toSet());
    }
}
