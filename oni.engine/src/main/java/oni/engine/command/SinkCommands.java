package oni.engine.command;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import oni.api.engine.OniException;
import oni.api.engine.Status.CaptureState;
import oni.api.log.Log;
import oni.engine.config.TargetSpec;
import oni.engine.delivery.Delivery;
import oni.engine.io.Deadline;
import oni.engine.worker.Worker;
import oni.engine.worker.Workers;

/** The operator's orders to sinks. Each is in the journal before it returns. */
public record SinkCommands(Workers workers, Log log) {
    private static final Duration RECONNECT_LIMIT = Duration.ofSeconds(30);

    public void pause(String sink) {
        List<Delivery> deliveries = workers.deliveries(sink);
        deliveries.forEach(delivery -> delivery.progress().pause());
        deliveries.forEach(Delivery::awaitClosed);
        store(sink + " is paused; its backlog waits");
    }

    public void resume(String sink, boolean adopt) {
        if (sink.equals(TargetSpec.SOURCE)) {
            workers.all().stream()
                    .filter(worker -> worker.capture().state() == CaptureState.HALTED)
                    .forEach(worker -> worker.capture().renewSession(Deadline.in(RECONNECT_LIMIT)));
        } else {
            workers.deliveries(sink).forEach(delivery -> delivery.resume(adopt));
            store(sink + " is resumed");
        }
    }

    public void detach(String sink) {
        List<Delivery> deliveries = workers.deliveries(sink);
        long backlog = deliveries.stream()
                .mapToLong(delivery -> delivery.progress().backlogEntries())
                .sum();
        deliveries.forEach(delivery -> delivery.progress().detach());
        deliveries.forEach(Delivery::awaitClosed);
        store(sink + " is detached, giving up a backlog of " + backlog + " transactions");
    }

    public List<Path> skip(String sink) {
        List<Path> files = sink.equals(TargetSpec.SOURCE)
                ? workers.all().stream()
                        .flatMap(worker -> worker.capture().skip().stream())
                        .toList()
                : workers.deliveries(sink).stream()
                        .flatMap(delivery -> delivery.skip().stream())
                        .toList();
        if (files.isEmpty()) {
            throw new OniException(sink + " is not halted at a transaction, so there is nothing to skip. See status.");
        }
        return files;
    }

    private void store(String news) {
        for (Worker worker : workers.all()) {
            worker.saveProgress();
            worker.journal().sync();
        }
        log.info("SINK", news);
    }
}
