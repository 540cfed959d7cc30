package oni.engine.control;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import oni.api.change.Lsn;
import oni.api.change.Table;
import oni.api.change.Transaction;
import oni.api.engine.Status;
import oni.api.log.Log;
import oni.engine.capture.TableState.Phase;
import oni.engine.config.TableName;
import oni.engine.io.Deadline;
import oni.engine.io.StateFiles;
import oni.engine.source.LogWindow;
import oni.engine.worker.Surroundings;
import oni.engine.worker.TablePlanner;
import oni.engine.worker.Worker;
import oni.engine.worker.Workers;

/** What a run tells of itself: its status, the periodic log lines, and the state file. */
final class Reports {
    private static final long MAX_INCOMPLETE_CHANGES = 100_000;

    private final Surroundings surroundings;
    private final Log log;
    private final Workers workers;
    private final TablePlanner tables;
    private final long startedAtNanos = System.nanoTime();
    private Deadline lastLines = Deadline.now();
    private String mirrored = "";

    Reports(Surroundings surroundings, Workers workers, TablePlanner tables) {
        this.surroundings = surroundings;
        this.workers = workers;
        this.tables = tables;
        log = surroundings.log();
    }

    Status status() {
        // A worker may be added meanwhile, and no sink may name one that is not listed.
        List<Worker> all = List.copyOf(workers.all());
        return new Status(
                Duration.ofNanos(System.nanoTime() - startedAtNanos),
                all.stream()
                        .map(worker -> worker.capture().totals().window())
                        .filter(Objects::nonNull)
                        .mapToLong(LogWindow::head)
                        .max()
                        .orElse(0),
                all.stream().map(Worker::status).toList(),
                all.stream()
                        .flatMap(worker ->
                                worker.deliveries().stream().map(delivery -> delivery.status(worker.isFull())))
                        .toList(),
                workers.holdings().stream().map(this::tableStatus).toList(),
                all.stream()
                        .flatMap(worker -> worker.snapshots().status().stream())
                        .toList());
    }

    void ready() {
        mirrorCheckpoints();
        List<Status.TableStatus> all = status().tables();
        long released = all.stream().filter(Status.TableStatus::released).count();
        log.info(
                "READY",
                "capturing " + (all.size() - released) + " tables of "
                        + surroundings.config().get().source().database()
                        + (released > 0 ? " (" + released + " more are released)" : "") + " with "
                        + workers.all().size()
                        + (workers.all().size() == 1 ? " worker" : " workers"));
    }

    void tick() {
        mirrorCheckpoints();
        Duration interval = surroundings.config().get().logging().statusInterval();
        // The ticks are a second apart, so half of one keeps the lines from slipping to the next.
        if (!interval.isZero()
                && new Deadline(lastLines.nanoTime() + interval.minusMillis(500).toNanos()).hasPassed()) {
            lastLines = Deadline.now();
            logStatus(status());
        }
    }

    /**
     * Reports the transactions that a stop leaves open, and returns those that are small enough to write in its time.
     */
    List<Transaction> incomplete(Worker worker) {
        List<Transaction> open = worker.capture().leftOpen();
        for (Transaction transaction : open) {
            log.warn(
                    transaction.hasBegin() ? "TX-NO-COMMIT" : "TX-FRAGMENT",
                    "worker=" + worker.id() + " txid="
                            + transaction.txid() + " records=" + transaction.changeCount()
                            + " is still open; if it commits, it"
                            + " is delivered after the restart");
        }
        return open.stream()
                .filter(transaction -> transaction.changeCount() <= MAX_INCOMPLETE_CHANGES)
                .toList();
    }

    void mirrorCheckpoints() {
        Optional<Path> file = surroundings.config().get().stateFile();
        if (file.isEmpty()) {
            return;
        }
        String text = workers.all().stream()
                .map(Worker::status)
                .map(worker -> "worker=" + worker.id() + " restart_lsn=" + Lsn.format(worker.restartLsn())
                        + " last_committed_lsn=" + Lsn.format(worker.lastCommitLsn()) + "\n")
                .collect(Collectors.joining());
        if (!text.equals(mirrored)) {
            boolean first = mirrored.isEmpty();
            mirrored = text;
            try {
                StateFiles.replace(file.get(), out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
            } catch (IOException e) {
                if (first) {
                    log.warn("STATUS", "state_file cannot be written: " + StateFiles.describe(e));
                }
            }
        }
    }

    private Status.TableStatus tableStatus(Workers.Holding holding) {
        TableName name = holding.table().name();
        Table table = tables.described().get(name);
        return new Status.TableStatus(
                name.owner(),
                name.name(),
                holding.worker().id(),
                holding.table().phase() == Phase.RELEASED,
                table == null ? 0 : table.columns().size(),
                table == null
                        ? List.of()
                        : table.key().stream()
                                .map(index -> table.columns().get(index).name())
                                .toList());
    }

    private void logStatus(Status status) {
        List<Status.Worker> all = status.workers();
        log.info(
                "STATUS",
                "uptime=" + status.uptime().toSeconds() + "s workers="
                        + all.stream()
                                .filter(worker -> worker.state().hasSource())
                                .count() + "/" + all.size() + " active_tx="
                        + all.stream().mapToInt(Status.Worker::openTransactions).sum() + " tx="
                        + all.stream().mapToLong(Status.Worker::transactions).sum() + " records="
                        + all.stream()
                                .flatMap(worker -> worker.changes().values().stream())
                                .mapToLong(Long::longValue)
                                .sum());
        LongSummaryStatistics lsns =
                all.stream().mapToLong(Status.Worker::lastCommitLsn).summaryStatistics();
        log.info(
                "LSN",
                "source=" + Lsn.format(status.sourceLsn()) + " min_processed=" + Lsn.format(lsns.getMin())
                        + " max_processed=" + Lsn.format(lsns.getMax()) + " lag_max=" + behind(status, lsns.getMin())
                        + " lag_min=" + behind(status, lsns.getMax()));
        for (Status.Worker worker : all) {
            log.info(
                    "STATUS",
                    "  worker " + worker.id() + ": state=" + worker.state() + " lsn="
                            + Lsn.format(worker.lastCommitLsn()) + " lag="
                            + worker.lag().toSeconds() + "s");
        }
        if (!status.snapshots().isEmpty()) {
            log.info(
                    "SNAPSHOT",
                    "tables_left=" + status.snapshots().size() + " rows_read="
                            + status.snapshots().stream()
                                    .mapToLong(Status.Snapshot::rows)
                                    .sum());
        }
        for (Status.SinkStatus sink : status.sinks()) {
            log.info(
                    "BUFFER",
                    sink.name() + " worker=" + sink.workerId() + " buffer="
                            + sink.state().name().toLowerCase(Locale.ROOT) + " disk=" + sink.backlogBytes() + "/"
                            + all.get(sink.workerId()).journalMaxBytes() + " buffered=" + sink.backlogEntries());
        }
    }

    private static long behind(Status status, long lsn) {
        return lsn == 0 ? 0 : Math.max(0, status.sourceLsn() - lsn);
    }
}
