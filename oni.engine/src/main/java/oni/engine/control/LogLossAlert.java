package oni.engine.control;

import java.io.IOException;
import java.time.Duration;
import oni.api.change.Lsn;
import oni.api.log.Log;
import oni.engine.capture.LogLostException;
import oni.engine.config.EngineConfig;
import oni.engine.io.Threads;

/**
 * Runs {@code discard_command} when log data is lost. Facts go in environment variables, never into the command's text.
 */
final class LogLossAlert {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private LogLossAlert() {}

    static void run(EngineConfig config, LogLostException lost, Log log) {
        if (config.discardCommand().isEmpty()) {
            return;
        }
        // Standard output may be carrying the data.
        ProcessBuilder command = new ProcessBuilder(
                        "/bin/sh", "-c", config.discardCommand().get())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().put("ONI_DATABASE", config.source().database());
        command.environment().put("ONI_WORKER", Integer.toString(lost.workerId()));
        command.environment().put("ONI_LSN", Lsn.format(lost.neededLsn()));
        command.environment().put("ONI_MESSAGE", lost.getMessage());
        try {
            Process process = command.start();
            process.getOutputStream().close();
            if (!Threads.await(() -> !process.isAlive(), LIMIT)) {
                log.warn(
                        "DISCARD",
                        "discard_command has not ended in " + LIMIT.toSeconds() + " seconds, and is left running");
            } else if (process.exitValue() != 0) {
                log.warn("DISCARD", "discard_command ended with status " + process.exitValue());
            }
        } catch (IOException e) {
            log.warn("DISCARD", "discard_command cannot be run: " + e.getMessage());
        }
    }
}
