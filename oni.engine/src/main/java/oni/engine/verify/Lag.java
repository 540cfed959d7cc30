package oni.engine.verify;

import java.time.Duration;
import oni.api.engine.OniException;
import oni.api.verify.VerifyListener;
import oni.engine.daemon.Replication;

/** Waits for one sink. One that has failed to catch up is not waited for again, and is compared as it stands. */
final class Lag {
    private final Replication replication;
    private final String sink;
    private final Duration patience;
    private final VerifyListener listener;
    private String problem = "";

    Lag(Replication replication, String sink, Duration patience, VerifyListener listener) {
        this.replication = replication;
        this.sink = sink;
        this.patience = patience;
        this.listener = listener;
    }

    void catchUp() {
        if (problem.isEmpty()) {
            listener.progress("waiting for " + sink + " to catch up", 0, 0);
            try {
                replication.catchUp(sink, patience);
            } catch (OniException e) {
                problem = String.valueOf(e.getMessage());
            }
        }
    }

    /** Returns why the sink has not caught up, or an empty string. */
    String problem() {
        return problem;
    }
}
