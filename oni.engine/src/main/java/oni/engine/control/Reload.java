package oni.engine.control;

import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import oni.api.config.ConfigException;
import oni.api.engine.OniException;
import oni.engine.config.EngineConfig;
import oni.engine.io.Deadline;
import oni.engine.source.Faults;
import oni.engine.worker.TablePlanner;
import oni.engine.worker.Targets;

/** Takes a running engine from one configuration to the next. */
record Reload(EngineRun run, EngineConfig before, EngineConfig next) {
    /** Refuses what cannot be applied, and changes nothing. Returns what to do once the next one is in force. */
    Runnable prepare(Targets targets) {
        checkNeedsNoRestart();
        targets.checkComplete(run.store().sinkModes());
        Optional<TablePlanner.Plan> plan = plan();
        return () -> {
            run.workers.replaceTargets(targets);
            plan.ifPresent(tables -> run.planner.change(tables, readsDiffer()));
        };
    }

    private Optional<TablePlanner.Plan> plan() {
        try {
            run.awaitPlanned(Deadline.now());
            return Optional.of(run.planner.plan(next, Set.of()));
        } catch (SQLException | OniException e) {
            // Targets and log settings can change while the source is away. Tables cannot be checked then.
            if (next.tables().isSameAs(before.tables())) {
                return Optional.empty();
            }
            throw e instanceof SQLException fault ? Faults.failure(fault) : (OniException) e;
        }
    }

    private boolean readsDiffer() {
        return next.threading().recordsPerRead() != before.threading().recordsPerRead()
                || !next.source().equals(before.source())
                || !next.tables().transformsAs(before.tables());
    }

    private void checkNeedsNoRestart() {
        Map<String, Function<EngineConfig, Object>> fixed = Map.of(
                "the source's address or login", any -> any.source().endpoints(),
                "source.database", any -> any.source().database(),
                "source.locale", any -> any.source().locale(),
                "source.charset", any -> any.source().charset(),
                "source.control_dir", EngineConfig::controlDir,
                "state_dir", EngineConfig::stateDir,
                "buffering.disk_overflow_path", any -> any.buffering().journalDir(),
                "threading.split_transactions", any -> any.threading().splitTransactions());
        fixed.forEach((what, value) -> {
            if (!value.apply(next).equals(value.apply(before))) {
                throw new ConfigException("A reload cannot change " + what + ". Change it back, or stop and start.");
            }
        });
    }
}
