package oni.engine.control;

import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import oni.api.change.JournalEntry;
import oni.api.config.Config;
import oni.api.engine.Engine;
import oni.api.engine.StartOptions;
import oni.api.sink.Held;
import oni.api.sink.Sink;
import oni.api.sink.SinkException;
import oni.api.sink.SinkFactory;
import oni.api.sink.Target;
import oni.api.sink.TargetConfig;
import oni.engine.Ripper;
import oni.engine.delivery.SinkRegistry;
import oni.engine.testing.MemoryTarget;
import oni.engine.testing.Rig;
import oni.test.disk.MemoryDisk;

/**
 * An engine on a disk that can lose power. Each state of its target is numbered among the disk's promises, so that a
 * crash finds the target as it was at that step.
 */
final class Life implements SinkFactory, AutoCloseable {
    final MemoryDisk disk;
    final MemoryTarget target = new MemoryTarget();
    final Engine engine;
    private final List<List<MemoryTarget.Entry>> states;

    /** Takes the states of the target in all lives, of which the first is empty. */
    Life(Config config, MemoryDisk disk, List<List<MemoryTarget.Entry>> states) {
        this.disk = disk;
        this.states = states;
        synchronized (states) {
            target.restore(states.get((int) disk.promised("target")));
        }
        SinkRegistry sinks = new SinkRegistry();
        sinks.add(this);
        Config onDisk = new Config(config.with("state_dir", "state").root(), disk.path("/"));
        engine = new Ripper(sinks).newEngine(onDisk, (severity, tag, message) -> {});
    }

    void start(StartOptions options) throws Exception {
        engine.start(options).ready().get(Rig.LIMIT.toSeconds(), TimeUnit.SECONDS);
    }

    void awaitDelivered() {
        engine.awaitDelivered(Rig.LIMIT);
    }

    @Override
    public String mode() {
        return "memory";
    }

    @Override
    public Target configure(TargetConfig config) {
        return context -> promising(target.open(context));
    }

    @Override
    public void close() {
        engine.stop();
    }

    private Sink promising(Sink sink) {
        return new Sink() {
            @Override
            public Held held() throws SinkException {
                return sink.held();
            }

            @Override
            public void write(JournalEntry entry) throws SinkException {
                sink.write(entry);
            }

            @Override
            public CompletionStage<?> flush() throws SinkException {
                CompletionStage<?> done = sink.flush();
                synchronized (states) {
                    states.add(target.entries());
                    disk.promise("target", states.size() - 1);
                }
                return done;
            }

            @Override
            public void close() {
                sink.close();
            }
        };
    }
}
