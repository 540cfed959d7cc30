package oni.engine.command;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import oni.api.config.ConfigException;
import oni.api.engine.OniException;
import oni.api.sink.DdlScripts;
import oni.api.sink.Target;
import oni.engine.catalog.Catalog;
import oni.engine.catalog.Extras;
import oni.engine.catalog.SelectedTable;
import oni.engine.catalog.Selection;
import oni.engine.config.EngineConfig;
import oni.engine.source.Faults;
import oni.engine.source.Source;
import oni.engine.worker.Surroundings;
import oni.engine.worker.Targets;
import oni.format.sql.UnfitException;

/** Has a target spell the source's tables in its own SQL. It reads the source, and changes nothing. */
public final class DdlCommand {
    private DdlCommand() {}

    public static String run(Surroundings surroundings, Optional<String> sink, boolean finish) {
        EngineConfig config = surroundings.config().get();
        DdlScripts scripts = scripts(new Targets(surroundings, config.targets()), sink);
        try (Source source = surroundings.newConnector().connect()) {
            Selection selection = new Selection(config, Catalog.read(source.sql()));
            selection.checkPatterns(List.of());
            List<SelectedTable> tables =
                    selection.admitted().stream().map(selection::select).toList();
            return finish
                    ? scripts.finish(Extras.read(source.sql(), tables))
                    : scripts.create(tables.stream().map(SelectedTable::output).toList());
        } catch (SQLException e) {
            throw Faults.failure(e);
        } catch (UnfitException e) {
            throw new OniException(String.valueOf(e.getMessage()), e);
        }
    }

    private static DdlScripts scripts(Targets targets, Optional<String> sink) {
        Map<String, DdlScripts> able = targets.offering(Target::ddl);
        if (able.isEmpty()) {
            throw new ConfigException("No target takes SQL. Add a database target, or one of mode file.");
        }
        DdlScripts chosen = able.get(sink.orElse(able.keySet().iterator().next()));
        if (chosen == null || (sink.isEmpty() && able.size() > 1)) {
            throw new ConfigException("Say with --sink which target is meant: " + String.join(", ", able.keySet()));
        }
        return chosen;
    }
}
