package oni.launcher;

import java.util.ArrayList;
import java.util.List;
import oni.engine.daemon.SelfTestReport;
import oni.link.CommandFailure;
import oni.link.Printable;
import oni.link.Reply;

/** What {@code selftest} prints. */
final class SelfTestText {
    private SelfTestText() {}

    static Reply of(SelfTestReport report) {
        List<String> lines = new ArrayList<>();
        for (SelfTestReport.Check check : report.checks()) {
            lines.add(check.passed() ? "PASS " + check.subject() : "FAIL " + check.subject() + ": " + check.failure());
        }
        report.observations().forEach(seen -> lines.add("NOTE " + seen.question() + ": " + seen.answer()));
        long failed = report.checks().stream().filter(check -> !check.passed()).count();
        lines.add("Self-test " + (failed == 0 ? "passed" : "failed") + ": checks="
                + report.checks().size() + " failed=" + failed);
        lines.replaceAll(Printable::of);
        return new Reply(failed == 0 ? 0 : CommandFailure.RUN_TIME, String.join("\n", lines), "");
    }
}
