package oni.bench.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A process under measurement. Memory is read from {@code /proc}, so this needs Linux. */
public final class Child {
    private static final long LIFE_MINUTES = 20;
    private static final long WATCH_MILLIS = 50;
    private static final double KIB_PER_MEGABYTE = 1e6 / 1024;

    private final long startNanos = System.nanoTime();
    private final Process process;
    private final BufferedReader answers;
    private final Writer questions;
    private final Path log;

    /** Something that is timed. */
    public interface Work {
        void run() throws Exception;
    }

    Child(List<String> command, Path dir, ProcessBuilder.Redirect output, Path log) throws IOException {
        this.log = log;
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(dir.toFile())
                .redirectOutput(output)
                .redirectError(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        process = builder.start();
        answers = process.inputReader(UTF_8);
        questions = process.outputWriter(UTF_8);
        // Every wait of the harness ends with the process, so this bounds them all.
        CompletableFuture.delayedExecutor(LIFE_MINUTES, TimeUnit.MINUTES).execute(process::destroyForcibly);
    }

    /** Waits for the next line of its output. */
    public String answer() throws IOException {
        String line = answers.readLine();
        if (line == null) {
            throw failure("ended without an answer");
        }
        return line;
    }

    /** Sends a line, and waits for one in return. */
    public String ask(Object question) throws IOException {
        questions.write(question + "\n");
        questions.flush();
        return answer();
    }

    /** Times some work, and takes what this process spent meanwhile. */
    public Sample measure(long changes, Work work) throws Exception {
        Duration cpuBefore = cpu();
        long start = System.nanoTime();
        work.run();
        Duration elapsed = Duration.ofNanos(System.nanoTime() - start);
        return new Sample(changes, elapsed, cpu().minus(cpuBefore), peakMegabytes());
    }

    /** Waits for it to succeed. CPU and memory are as last seen, since they cannot be asked of one that has ended. */
    Sample measureLife(long changes) throws IOException, InterruptedException {
        Duration cpu = Duration.ZERO;
        double megabytes = 0;
        while (!process.waitFor(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
            try {
                megabytes = peakMegabytes();
                cpu = cpu();
            } catch (IOException | NoSuchElementException ended) {
                process.waitFor();
            }
        }
        if (process.exitValue() != 0) {
            throw failure("failed");
        }
        return new Sample(changes, age(), cpu, megabytes);
    }

    /** Returns the time since it was launched. */
    public Duration age() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    /** Throws, with its log, if it has ended. */
    public void requireAlive() throws IOException {
        if (!process.isAlive()) {
            throw failure("ended early");
        }
    }

    String log() throws IOException {
        return new String(Files.readAllBytes(log), UTF_8);
    }

    /** Sends SIGTERM, and waits for an orderly end. */
    void stop() throws IOException, InterruptedException {
        process.destroy();
        if (process.waitFor() != 0) {
            throw failure("did not stop cleanly");
        }
    }

    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    IllegalStateException failure(String what) throws IOException {
        return new IllegalStateException("A measured process " + what + ". Its log:\n" + log());
    }

    private Duration cpu() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    private double peakMegabytes() throws IOException {
        String line = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(field -> field.startsWith("VmHWM:"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) / KIB_PER_MEGABYTE;
    }
}
