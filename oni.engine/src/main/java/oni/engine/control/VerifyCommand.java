package oni.engine.control;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oni.api.config.ConfigException;
import oni.api.sink.ReadBack;
import oni.api.verify.Verdict;
import oni.api.verify.VerifyListener;
import oni.api.verify.VerifyOptions;
import oni.engine.catalog.Catalog;
import oni.engine.catalog.CatalogTable;
import oni.engine.catalog.SelectedTable;
import oni.engine.catalog.Selection;
import oni.engine.config.EngineConfig;
import oni.engine.config.TableName;
import oni.engine.daemon.Replication;
import oni.engine.delivery.Binding;
import oni.engine.source.Connector;
import oni.engine.source.Faults;
import oni.engine.source.Source;
import oni.engine.verify.Verification;

/** Finds the tables and targets that a comparison is to cover. It opens no journal, so it can run beside a daemon. */
final class VerifyCommand {
    private VerifyCommand() {}

    static List<Verdict> run(
            Surroundings surroundings, Replication replication, VerifyOptions options, VerifyListener listener) {
        EngineConfig config = surroundings.config().get();
        Map<String, ReadBack> targets = readable(new Targets(surroundings, config.targets()), options.sink());
        Connector connector = surroundings.newConnector();
        List<SelectedTable> tables = tables(config, connector, options.tables());
        Verification verification = new Verification(config, connector, replication, options, listener);
        List<Verdict> verdicts = new ArrayList<>();
        targets.forEach((name, target) -> verdicts.addAll(verification.run(tables, name, target)));
        return List.copyOf(verdicts);
    }

    private static List<SelectedTable> tables(EngineConfig config, Connector connector, List<String> typed) {
        try (Source source = connector.connect()) {
            Selection selection = new Selection(config, Catalog.read(source.sql()));
            selection.checkPatterns(List.of());
            List<TableName> admitted =
                    selection.admitted().stream().map(CatalogTable::name).toList();
            List<TableName> names = typed.stream()
                    .map(table -> TableCommands.resolve(table, admitted, "in the database and in source.tables"))
                    .distinct()
                    .toList();
            return (names.isEmpty() ? admitted : names)
                    .stream()
                            .map(name -> selection.select(selection.find(name).orElseThrow()))
                            .toList();
        } catch (SQLException e) {
            throw Faults.failure(e);
        }
    }

    private static Map<String, ReadBack> readable(Targets targets, Optional<String> sink) {
        targets.checkComplete(List.of());
        Map<String, ReadBack> able = new LinkedHashMap<>();
        targets.bindings().forEach((name, binding) -> {
            if (binding instanceof Binding.Bound bound) {
                bound.target().readBack().ifPresent(target -> able.put(name, target));
            }
        });
        if (able.isEmpty()) {
            throw new ConfigException("No target can be read back. Only a database target can be verified.");
        }
        if (sink.isPresent() && !able.containsKey(sink.get())) {
            throw new ConfigException("No target named " + sink.get() + " can be read back. Name one of: "
                    + String.join(", ", able.keySet()));
        }
        sink.ifPresent(name -> able.keySet().retainAll(List.of(name)));
        return able;
    }
}
