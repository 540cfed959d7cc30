package oni.engine.command;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oni.api.config.ConfigException;
import oni.api.sink.ReadBack;
import oni.api.sink.Target;
import oni.api.verify.Verdict;
import oni.api.verify.VerifyListener;
import oni.api.verify.VerifyOptions;
import oni.engine.catalog.Catalog;
import oni.engine.catalog.CatalogTable;
import oni.engine.catalog.SelectedTable;
import oni.engine.catalog.Selection;
import oni.engine.config.EngineConfig;
import oni.engine.daemon.Replication;
import oni.engine.source.Connector;
import oni.engine.source.Faults;
import oni.engine.source.Source;
import oni.engine.verify.Verification;
import oni.engine.worker.Surroundings;
import oni.engine.worker.Targets;

/** Finds the tables and targets that a comparison is to cover. It opens no journal, so it can run beside a daemon. */
public final class VerifyCommand {
    private VerifyCommand() {}

    public static List<Verdict> run(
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
            List<CatalogTable> tables = typed.isEmpty()
                    ? selection.admitted()
                    : typed.stream().map(selection::resolve).distinct().toList();
            return tables.stream().map(selection::select).toList();
        } catch (SQLException e) {
            throw Faults.failure(e);
        }
    }

    private static Map<String, ReadBack> readable(Targets targets, Optional<String> sink) {
        Map<String, ReadBack> able = targets.offering(Target::readBack);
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
