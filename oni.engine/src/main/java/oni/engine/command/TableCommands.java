package oni.engine.command;

import java.sql.SQLException;
import java.util.List;
import oni.engine.catalog.Catalog;
import oni.engine.catalog.CatalogTable;
import oni.engine.catalog.SelectedTable;
import oni.engine.catalog.Selection;
import oni.engine.config.TableName;
import oni.engine.io.Deadline;
import oni.engine.source.Connector;
import oni.engine.source.Faults;
import oni.engine.source.Source;
import oni.engine.worker.Surroundings;
import oni.engine.worker.TablePlanner;
import oni.engine.worker.Workers;

/** Releases a table so that it can be altered, and acquires it again. */
public record TableCommands(Surroundings surroundings, Workers workers, TablePlanner planner, Connector connector) {
    public void release(String typed, Deadline deadline) {
        TableName table = workers.resolve(typed);
        workers.holding(table).orElseThrow().worker().capture().release(table, deadline);
    }

    public void acquire(String typed, boolean resync, Deadline deadline) {
        SelectedTable table = read(typed);
        planner.add(table, resync).capture().awaitCaptured(List.of(table.name()), deadline);
        int columns = table.table().columns().size();
        surroundings.log().info("ACQUIRE", table.name() + " is captured, with " + columns + " columns");
    }

    private SelectedTable read(String typed) {
        try (Source source = connector.connect()) {
            Selection selection = new Selection(surroundings.config().get(), Catalog.read(source.sql()));
            CatalogTable table = selection.resolve(typed);
            selection.checkPatternsOf(table.name());
            return selection.select(table);
        } catch (SQLException e) {
            throw Faults.failure(e);
        }
    }
}
