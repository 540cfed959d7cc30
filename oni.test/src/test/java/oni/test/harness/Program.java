package oni.test.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A process that a test started. Its output goes to files, so it never blocks on a pipe. */
public final class Program {
    private final Process process;
    private final Path out;
    private final Path err;

    Program(ProcessBuilder builder, Path outputPrefix) throws IOException {
        out = Path.of(outputPrefix + ".out");
        err = Path.of(outputPrefix + ".err");
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    /** Returns its standard output so far. */
    public String out() {
        return read(out);
    }

    /** Returns its standard error so far. */
    public String log() {
        return read(err);
    }

    /** Returns the lines of its log that hold a text. */
    public List<String> logLines(String text) {
        return log().lines().filter(line -> line.contains(text)).toList();
    }

    /** Waits for a log line that holds a text. */
    public Program awaitLog(String text) {
        return awaitLog(text, 1);
    }

    /** Waits for so many log lines that hold a text, and fails at once if the process ends without them. */
    public Program awaitLog(String text, int times) {
        EndToEnd.await()
                .alias("log line with " + text)
                .untilAsserted(() -> assertThat(!isAlive() || logLines(text).size() >= times)
                        .as(this::log)
                        .isTrue());
        assertThat(logLines(text)).as("%s in:%n%s", text, log()).hasSizeGreaterThanOrEqualTo(times);
        return this;
    }

    /** Gives it all of its standard input. */
    public Program input(String text) throws IOException {
        try (OutputStream in = process.getOutputStream()) {
            in.write(text.getBytes(UTF_8));
        }
        return this;
    }

    /** Gives it a line of standard input, and leaves that open. */
    public Program type(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        return this;
    }

    /** Waits for it to end, and returns its exit code. */
    public int exitCode() {
        EndToEnd.await()
                .untilAsserted(() -> assertThat(isAlive())
                        .as("still running; its log:%n%s", log())
                        .isFalse());
        return process.exitValue();
    }

    /** Waits for it to end with that code, and without a stack trace. */
    public Program exits(int code) {
        assertThat(exitCode()).as(() -> "exit code after:\n" + out() + log()).isEqualTo(code);
        assertThat(log()).doesNotContain("\tat ");
        return this;
    }

    /** Sends a signal, such as {@code HUP}. */
    public Program signal(String name) throws IOException {
        Process kill = new ProcessBuilder("sh", "-c", "kill -s $0 $1", name, Long.toString(pid())).start();
        assertThat(kill.onExit().join().exitValue()).isZero();
        return this;
    }

    /** Sends SIGTERM, and expects an orderly end. */
    public Program stop() {
        process.destroy();
        return exits(0);
    }

    /** Sends SIGKILL, and waits until it has gone. */
    public void kill() {
        process.destroyForcibly();
        exitCode();
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
