package oni.engine.selftest;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import oni.engine.daemon.SelfTestReport.Observation;
import oni.engine.source.Faults;

/** The server's answers to the questions that IBM's documents leave open. The engine bears either answer. */
final class Survey {
    /** Work that the server may refuse. */
    interface Step {
        void run() throws SQLException;
    }

    private final List<Observation> observations = new ArrayList<>();

    /** Returns what has been answered so far. */
    List<Observation> observations() {
        return List.copyOf(observations);
    }

    void answer(String question, boolean yes) {
        answer(question, yes ? "yes" : "no");
    }

    void answer(String question, String answer) {
        observations.add(new Observation(question, answer));
    }

    /** Answers with how the server takes a step that it is expected to refuse. */
    void attempt(String question, Step step) throws SQLException {
        try {
            step.run();
            answer(question, "accepted");
        } catch (SQLException e) {
            if (Faults.isOutage(e)) {
                throw e;
            }
            answer(question, "refused with " + codes(e));
        }
    }

    /** Returns the SQL or CDC error code, and any ISAM code after it. */
    static String codes(SQLException fault) {
        return Faults.codes(fault).stream().map(String::valueOf).collect(Collectors.joining(", "));
    }
}
