package oni.engine.daemon;

import java.util.List;

/**
 * What a self-test found.
 *
 * @param observations how the server settles the points on which IBM's documents are silent
 */
public record SelfTestReport(List<Check> checks, List<Observation> observations) {
    /**
     * One thing that was tried.
     *
     * @param failure empty if it passed
     */
    public record Check(String subject, String failure) {
        public boolean passed() {
            return failure.isEmpty();
        }
    }

    /** A question about the server, and its answer. No answer is a fault by itself. */
    public record Observation(String question, String answer) {}
}
