package oni.engine.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import oni.api.engine.OniException;
import oni.api.sink.ReadBack;
import oni.api.verify.Verdict;
import oni.api.verify.VerifyListener;
import oni.api.verify.VerifyOptions;
import oni.engine.catalog.SelectedTable;
import oni.engine.config.EngineConfig;
import oni.engine.daemon.Replication;
import oni.engine.source.Connector;

/** Compares tables with a target, and has those that differ read again by a snapshot. It writes to neither side. */
public record Verification(
        EngineConfig config,
        Connector connector,
        Replication replication,
        VerifyOptions options,
        VerifyListener listener) {
    /** Returns the last verdict on each table. */
    public List<Verdict> run(List<SelectedTable> tables, String sink, ReadBack target) {
        Lag lag = new Lag(replication, sink, options.patience(), listener);
        lag.catchUp();
        if (options.repair() && !lag.problem().isEmpty()) {
            throw new OniException(
                    "A repair goes through the journal, so " + sink + " must be taking changes. " + lag.problem());
        }
        List<Verdict> verdicts = new ArrayList<>();
        for (SelectedTable table : tables) {
            Verdict verdict = check(table, sink, target, lag);
            if (options.repair() && verdict.differs()) {
                verdict = repair(verdict, lag).orElseGet(() -> check(table, sink, target, lag));
            }
            verdicts.add(verdict);
        }
        return verdicts;
    }

    private Verdict check(SelectedTable table, String sink, ReadBack target, Lag lag) {
        return new TableCheck(table, sink, lag, listener).run(config, connector, target, options.patience());
    }

    /** Returns the verdict with the reason if the repair did not get through. */
    private Optional<Verdict> repair(Verdict found, Lag lag) {
        String problem = lag.problem();
        try {
            if (problem.isEmpty()) {
                replication.snapshot(Optional.of(found.table()), Optional.of(found.sink()));
                listener.repairing(found);
                lag.catchUp();
                problem = lag.problem();
            }
        } catch (OniException e) {
            problem = String.valueOf(e.getMessage());
        }
        if (problem.isEmpty()) {
            return Optional.empty();
        }
        Verdict unmended = new Verdict(
                found.sink(),
                found.table(),
                found.rows(),
                found.counts(),
                found.notCompared(),
                "",
                "It is not repaired. " + problem);
        listener.compared(unmended);
        return Optional.of(unmended);
    }
}
