package oni.bench.scenario;

import oni.bench.harness.Child;
import oni.bench.harness.Daemon;
import oni.bench.harness.JsonOutput;
import oni.bench.harness.Sample;
import oni.bench.harness.Side;
import oni.bench.harness.Trial;
import oni.bench.peer.IbmDecoder;
import oni.simulator.option.GeneratedLog;

/** Runs that several scenarios make. */
final class Sides {
    static final String OUTPUT = "out";
    static final String SINK = "files";

    private Sides() {}

    /** Returns the YAML of a target that writes files, with default settings. */
    static String fileTarget(String mode) {
        return "target: {name: " + SINK + ", mode: " + mode + ", " + mode + ": {directory: " + OUTPUT + "}}";
    }

    /** The daemon, writing {@code json} or {@code jsonl}. */
    static Sample daemonToFiles(Trial trial, GeneratedLog log, String mode) throws Exception {
        Daemon daemon = trial.daemon(log, fileTarget(mode));
        Sample sample = trial.stream(log, daemon.process(), daemon::awaitDelivered);
        stopAndCheckFiles(trial, daemon);
        return sample;
    }

    static void stopAndCheckFiles(Trial trial, Daemon daemon) throws Exception {
        daemon.stop();
        trial.logged().check(JsonOutput.tally(trial.dir().resolve(OUTPUT)));
    }

    static Side ibmDecoder(GeneratedLog log) {
        return new Side("IBM's CDCEngine, decoding only", trial -> reader(trial, log, IbmDecoder.class));
    }

    /**
     * A peer that takes the URL of syscdcv1 and the log's tables, and answers a count of transactions with its tally.
     */
    static Sample reader(Trial trial, GeneratedLog log, Class<?> main) throws Exception {
        trial.source().createTables(log);
        Child peer = trial.java(Trial.ROOMY_JVM, main, trial.url("syscdcv1"), log.tables(), log.rows());
        peer.answer();
        return trial.stream(log, peer, logged -> logged.check(peer.ask(logged.transactions())));
    }
}
