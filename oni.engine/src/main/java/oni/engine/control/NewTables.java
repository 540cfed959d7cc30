package oni.engine.control;

import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import oni.api.config.ConfigException;
import oni.api.engine.OniException;
import oni.engine.config.TableName;
import oni.engine.source.Faults;
import oni.engine.worker.Surroundings;
import oni.engine.worker.TablePlanner;
import oni.engine.worker.Workers;

/**
 * Notices tables that are created while we run. Capture blocks a table's DDL, so it starts only if the user has asked.
 */
final class NewTables {
    private final Surroundings surroundings;
    private final Workers workers;
    private final TablePlanner tables;
    private int checkedThroughId;
    private Set<TableName> reported = Set.of();

    NewTables(Surroundings surroundings, Workers workers, TablePlanner tables) {
        this.surroundings = surroundings;
        this.workers = workers;
        this.tables = tables;
    }

    void check() {
        int newestId = workers.all().get(0).capture().totals().newestTableId();
        if (newestId == checkedThroughId) {
            return;
        }
        checkedThroughId = newestId;
        try {
            if (surroundings.config().get().source().captureNewTables()) {
                tables.startNew(tables.plan(surroundings.config().get(), Set.of()))
                        .values()
                        .forEach(added -> surroundings.log().info("TABLE", "Capturing the new tables " + added));
                return;
            }
            List<TableName> waiting = tables.uncaptured();
            for (TableName table : waiting) {
                if (!reported.contains(table)) {
                    surroundings
                            .log()
                            .warn(
                                    "TABLE",
                                    "The new table " + table + " matches source.tables, and is not yet"
                                            + " captured. Reload when its definition is final.");
                }
            }
            reported = Set.copyOf(waiting);
        } catch (SQLException e) {
            checkedThroughId = Faults.fatal(e).isPresent() ? newestId : 0;
        } catch (OniException | ConfigException e) {
            surroundings.log().warn("TABLE", "New tables are not captured: " + e.getMessage());
        }
    }
}
