package oni.engine.daemon;

import java.util.List;
import oni.api.engine.Engine;
import oni.api.verify.Verdict;
import oni.api.verify.VerifyListener;
import oni.api.verify.VerifyOptions;

/** An engine that can take either part when one process delivers and another compares. */
public interface DaemonEngine extends Engine, Replication {
    /** As {@link #verify(VerifyOptions, VerifyListener)}, where another engine delivers. */
    List<Verdict> verify(Replication delivering, VerifyOptions options, VerifyListener listener);
}
