package oni.launcher;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import oni.api.engine.OniException;
import oni.api.verify.Verdict;
import oni.api.verify.VerifyOptions;
import oni.engine.daemon.DaemonEngine;
import oni.engine.daemon.Replication;
import oni.link.AdminCommand;
import oni.link.AdminCommand.Flag;
import oni.link.CommandFailure;
import oni.link.Invocation;
import oni.link.Reply;
import oni.link.Request;
import oni.link.VerifyRequest;

/** Runs {@code verify} in a process of its own, so that the daemon bears none of its load. */
record Verify(Function<Request, Reply> daemon) implements Replication {
    private static final int DIFFERENCES = 3;

    static Reply run(DaemonEngine engine, VerifyRequest request) {
        VerifyOptions options =
                new VerifyOptions(request.tables(), request.sink(), request.repair(), request.patience());
        List<Verdict> verdicts;
        VerifyText text = new VerifyText(System.out, System.err, request.terminal());
        try {
            verdicts = engine.verify(new Verify(request.daemon()), options, text);
        } finally {
            text.eraseProgress();
        }
        long differing = verdicts.stream().filter(Verdict::differs).count();
        long equal = verdicts.stream().filter(Verdict::isEqual).count();
        long open = verdicts.size() - differing - equal;
        return new Reply(
                differing > 0 ? DIFFERENCES : open > 0 ? CommandFailure.RUN_TIME : 0,
                "Tables: equal=" + equal + " differing=" + differing + " undecided=" + open,
                "");
    }

    @Override
    public void catchUp(String sink, Duration patience) {
        ask(new Request.CatchUp(sink, patience));
    }

    @Override
    public void snapshot(Optional<String> table, Optional<String> sink) {
        ask(new Invocation(
                AdminCommand.SNAPSHOT,
                table.orElse(""),
                sink.map(name -> Map.of(Flag.SINK, name)).orElse(Map.of())));
    }

    private void ask(Request request) {
        Reply reply = daemon.apply(request);
        if (reply.exitCode() != 0) {
            throw new OniException(reply.err());
        }
    }
}
