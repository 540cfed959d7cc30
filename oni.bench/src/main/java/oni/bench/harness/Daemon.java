package oni.bench.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import oni.link.AdminCommand;
import oni.link.AdminCommand.Flag;
import oni.link.AdminConnection;
import oni.link.Invocation;
import oni.link.Reply;
import oni.link.StateDirectory;

/** The distribution as its own script starts it, with one worker, watched through its admin socket. */
public final class Daemon {
    private static final long POLL_MILLIS = 10;
    private static final long LONGEST_POLL_MILLIS = 200;
    private static final Duration COMMAND_LIMIT = Duration.ofMinutes(10);

    private static final ObjectMapper JSON = new ObjectMapper();
    private final Child process;
    private final AdminConnection admin;

    Daemon(Child process, Path stateDir) throws IOException, InterruptedException {
        this.process = process;
        while (!process.log().contains("[READY]")) {
            process.requireAlive();
            Thread.sleep(POLL_MILLIS);
        }
        admin = new StateDirectory(stateDir).connect().orElseThrow();
    }

    public Child process() {
        return process;
    }

    /** Waits until every transaction is durable in the journal, and every sink has acknowledged it. */
    public void awaitDelivered(Tally logged) throws IOException, InterruptedException {
        // A backlog counts only what is synced, so an empty one is no proof without the sequence number.
        awaitCount(
                logged.transactions(),
                status -> status.findValues("delivered").stream()
                        .mapToLong(JsonNode::asLong)
                        .min()
                        .orElse(0));
        await(status -> status.at("/workers/0/transactions").asLong() >= logged.transactions()
                && status.findValues("backlog_entries").stream().allMatch(backlog -> backlog.asLong() == 0));
    }

    /** Waits until so many entries are synced, and wait for the sink. */
    public void awaitBacklog(long entries) throws IOException, InterruptedException {
        awaitCount(entries, status -> status.at("/sinks/0/backlog_entries").asLong());
    }

    /** Waits for a count of the status to reach a goal. Asking costs CPU, so it asks seldom while the goal is far. */
    private void awaitCount(long goal, ToLongFunction<JsonNode> count) throws IOException, InterruptedException {
        long start = System.nanoTime();
        long first = count.applyAsLong(healthyStatus());
        for (long now = first; now < goal; now = count.applyAsLong(healthyStatus())) {
            double millisLeft = now == first ? 0 : (System.nanoTime() - start) / 1e6 * (goal - now) / (now - first);
            Thread.sleep(Math.max(POLL_MILLIS, Math.min(LONGEST_POLL_MILLIS, (long) millisLeft / 4)));
        }
    }

    /** Waits for a state of {@code status --json}, and throws if capture or a sink halts. */
    public void await(Predicate<JsonNode> condition) throws IOException, InterruptedException {
        while (!condition.test(healthyStatus())) {
            Thread.sleep(POLL_MILLIS);
        }
    }

    private JsonNode healthyStatus() throws IOException {
        JsonNode status = status();
        if (status.findValuesAsText("state").contains("HALTED")) {
            throw process.failure("halted");
        }
        return status;
    }

    public JsonNode status() throws IOException {
        return JSON.readTree(command(AdminCommand.STATUS, "", Flag.JSON));
    }

    /** Runs an admin command, and returns its output. */
    public String command(AdminCommand command, String operand, Flag... flags) throws IOException {
        Map<Flag, String> given = new EnumMap<>(Map.of(Flag.TIMEOUT, Long.toString(COMMAND_LIMIT.toSeconds())));
        for (Flag flag : flags) {
            given.put(flag, "true");
        }
        Reply reply = admin.ask(new Invocation(command, operand, given));
        if (reply.exitCode() != 0) {
            throw process.failure("refused " + command.word() + ": " + reply.err());
        }
        return reply.out();
    }

    /** Stops it in order, so that its sinks finish their files. */
    public void stop() throws IOException, InterruptedException {
        admin.close();
        process.stop();
    }
}
