package oni.engine.command;

import java.sql.SQLException;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import oni.engine.capture.Enlistment;
import oni.engine.capture.TableState;
import oni.engine.source.CdcApi;
import oni.engine.source.Connector;
import oni.engine.source.Faults;
import oni.engine.source.Source;
import oni.engine.worker.Worker;
import oni.engine.worker.Workers;

/** Leaves the source as we found it. The tables are forgotten, so a later start captures them anew, from then on. */
public final class Teardown {
    private Teardown() {}

    public static List<String> run(Connector connector, Workers workers) {
        SortedSet<String> switchedOff = new TreeSet<>();
        try (Source source = connector.connect();
                CdcApi cdc = source.openCdc()) {
            for (Worker worker : workers.all()) {
                Enlistment enlistment = new Enlistment(worker.roster(), source, cdc);
                for (TableState table : worker.roster().all()) {
                    if (table.phase() == TableState.Phase.CAPTURED) {
                        worker.roster().prepareToLoseTable();
                    }
                    if (table.loggingOurs()) {
                        enlistment.switchOff(table);
                        switchedOff.add(table.name().toString());
                    }
                    worker.roster().remove(table.name());
                }
            }
        } catch (SQLException e) {
            throw Faults.failure(e);
        }
        return List.copyOf(switchedOff);
    }
}
