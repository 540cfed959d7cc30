package oni.boot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import oni.link.AdminCommand;
import oni.link.CommandFailure;
import oni.link.ConfigFile;
import oni.link.Daemon;
import oni.link.DaemonOptions;
import oni.link.Invocation;
import oni.link.Reply;
import oni.simulator.ShopWorkload;
import oni.simulator.Simulator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** An ordinary daemon with an ordinary configuration, whose source happens to live in the same process. */
@Command(description = "Captures a simulated shop and prints its transactions as JSON lines. It needs no Informix.")
final class DemoCommand extends Help implements Callable<Integer> {
    static final Duration PACE = Duration.ofMillis(250);

    @Option(names = "--seconds", paramLabel = "N", description = "How long the shop trades (default: until Ctrl-C).")
    long seconds = Long.MAX_VALUE;

    @Override
    public Integer call() {
        if (seconds < 0) {
            throw CommandFailure.usage("--seconds must be 0 or more, not " + seconds + ".");
        }
        CompletableFuture<Void> stopRequest = Signals.stopRequest();
        try (Scratch scratch = Scratch.temporary();
                Simulator simulator = Simulator.start()) {
            ShopWorkload shop = ShopWorkload.create(simulator);
            Path config = Files.writeString(scratch.path().resolve("demo.yml"), configuration(simulator));
            return DaemonHost.run(new ConfigFile(config), DaemonOptions.RESUME, daemon -> {
                CompletableFuture.anyOf(stopRequest, daemon.failure(), daemon.ready())
                        .join();
                if (daemon.ready().isDone()) {
                    Console.note("To look inside, run: oni_ripper shell -c " + config);
                    trade(shop, daemon, CompletableFuture.anyOf(stopRequest, daemon.failure()));
                }
            });
        } catch (IOException | SQLException e) {
            throw CommandFailure.runTime("Cannot set up the demo: " + e.getMessage() + ". Check the space in TMPDIR.");
        }
    }

    private void trade(ShopWorkload shop, Daemon daemon, CompletableFuture<?> interrupted) {
        try (shop) {
            shop.start(PACE);
            Poll.until(() -> interrupted.isDone() || daemon.hasHaltedSink(), Duration.ofSeconds(seconds));
        } catch (SQLException e) {
            throw CommandFailure.runTime("The shop stopped trading: " + e.getMessage() + ". Run the demo again.");
        }
        if (!interrupted.isDone()) {
            if (daemon.hasHaltedSink()) {
                throw CommandFailure.runTime("The demo ends, since its output is closed.");
            }
            Reply delivered = daemon.execute(new Invocation(AdminCommand.WAIT));
            if (delivered.exitCode() != 0) {
                throw CommandFailure.runTime(delivered.err());
            }
        }
    }

    private static String configuration(Simulator simulator) {
        return """
                state_dir: state
                source: {host: %s, port: %s, server: %s, database: %s, user: %s, password: %s}
                target: {mode: stdout}
                """.formatted(
                        Simulator.HOST,
                        simulator.port(),
                        Simulator.SERVER,
                        Simulator.DATABASE,
                        Simulator.USER,
                        Simulator.PASSWORD);
    }
}
