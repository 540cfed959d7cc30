package oni.boot;

import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import oni.link.CommandFailure;
import oni.simulator.ShopWorkload;
import oni.simulator.Simulator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Serves a stand-in Informix on loopback, in memory, until Ctrl-C.")
final class SimulateCommand extends Help implements Callable<Integer> {
    private static final int MAX_PORT = 65_535;

    @Option(names = "--port", paramLabel = "N", description = "Where to listen (default: 9088); 0 picks a free port.")
    int port = 9088;

    @Option(names = "--shop", description = "Create the demo's tables, and keep changing them until SIGUSR1.")
    boolean shop;

    @Option(
            names = "--sql",
            paramLabel = "STATEMENT",
            description = "Serve nothing, but run this in the simulator that is on that port.")
    @Nullable
    String sql;

    @Override
    public Integer call() {
        if (port < 0 || port > MAX_PORT) {
            throw CommandFailure.usage("--port must be from 0 to " + MAX_PORT + ", not " + port + ".");
        }
        if (sql == null) {
            serve();
        } else if (shop) {
            throw CommandFailure.usage("--sql goes to a simulator that is already running. Leave out --shop.");
        } else {
            SimulatorClient.run(port, sql);
        }
        return 0;
    }

    private void serve() {
        CompletableFuture<Void> closingTime = new CompletableFuture<>();
        Signals.on("USR1", () -> closingTime.complete(null));
        CompletableFuture<Void> stopRequest = Signals.stopRequest();
        try (Simulator simulator = Simulator.builder().port(port).start()) {
            try (ShopWorkload workload = shop ? ShopWorkload.create(simulator) : null) {
                if (workload != null) {
                    workload.start(DemoCommand.PACE);
                }
                System.err.println("[READY] " + simulator.url(Simulator.DATABASE) + " as user " + Simulator.USER
                        + ", password " + Simulator.PASSWORD);
                CompletableFuture.anyOf(stopRequest, closingTime).join();
            }
            if (shop && closingTime.isDone()) {
                Console.note("The shop has closed. Its tables are still served.");
            }
            stopRequest.join();
        } catch (UncheckedIOException e) {
            throw CommandFailure.runTime(e.getMessage() + ". Choose another --port.");
        } catch (SQLException e) {
            throw CommandFailure.runTime("The shop stopped trading: " + e.getMessage() + ". Leave its tables alone.");
        }
    }
}
