package oni.launcher;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import oni.api.verify.Difference;
import oni.api.verify.Verdict;
import oni.api.verify.VerifyListener;
import oni.link.Printable;
import oni.link.ProgressLine;

/** Prints a comparison as it goes: its findings on one stream, and its progress on another. */
final class VerifyText implements VerifyListener {
    private static final Duration REDRAW = Duration.ofMillis(200);
    private static final Duration REPEAT = Duration.ofSeconds(5);

    private final PrintStream out;
    private final PrintStream err;
    private final boolean terminal;
    private final ProgressLine progress;
    private String step = "";
    private long shownAtNanos;
    private String lastProblem = "";

    VerifyText(PrintStream out, PrintStream err, boolean terminal) {
        this.out = out;
        this.err = err;
        this.terminal = terminal;
        this.progress = new ProgressLine(err);
    }

    @Override
    public void found(Difference row) {
        print(
                row.kind().name(),
                row.sink() + " " + row.table() + " (" + row.key() + ")"
                        + (row.columns().isEmpty() ? "" : ": " + String.join(", ", row.columns()))
                        + (row.copies() > 1 ? ": " + row.copies() + " times" : ""));
    }

    @Override
    public void compared(Verdict verdict) {
        String subject = verdict.sink() + " " + verdict.table() + ": ";
        if (verdict.problem().isEmpty()) {
            print(
                    verdict.isEqual() ? "EQUAL" : verdict.differs() ? "UNEQUAL" : "UNDECIDED",
                    subject + "rows=" + verdict.rows() + counts(verdict));
        } else {
            print("ERROR", subject + (verdict.problem().equals(lastProblem) ? "as above" : verdict.problem()));
            lastProblem = verdict.problem();
        }
        if (!verdict.notCompared().isEmpty()) {
            print("NOTE", subject + "not compared: " + String.join(", ", verdict.notCompared()));
        }
        if (!verdict.counts().isEmpty() && !verdict.lagging().isEmpty()) {
            print("NOTE", subject + "these may be changes that the sink has yet to get. " + verdict.lagging());
        }
    }

    @Override
    public void repairing(Verdict verdict) {
        print("REPAIR", verdict.sink() + " " + verdict.table() + ": a snapshot has started");
    }

    @Override
    public void progress(String now, long rows, long total) {
        if (now.equals(step) && System.nanoTime() - shownAtNanos < (terminal ? REDRAW : REPEAT).toNanos()) {
            return;
        }
        step = now;
        shownAtNanos = System.nanoTime();
        String line = Printable.of(now) + (rows == 0 ? "" : ", " + rows + " of about " + total + " rows");
        if (terminal) {
            progress.draw(line);
        } else {
            err.println("oni_ripper: " + line);
        }
    }

    void eraseProgress() {
        progress.erase();
    }

    private void print(String word, String text) {
        eraseProgress();
        out.println("%-9s %s".formatted(word, Printable.of(text)));
    }

    private static String counts(Verdict verdict) {
        return Stream.of(Difference.Kind.values())
                .filter(verdict.counts()::containsKey)
                .map(kind -> " " + kind.name().toLowerCase(Locale.ROOT) + "="
                        + verdict.counts().get(kind))
                .collect(Collectors.joining());
    }
}
