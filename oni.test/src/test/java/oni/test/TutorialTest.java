package oni.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.regex.Pattern;
import oni.test.broker.Broker;
import oni.test.broker.Message;
import oni.test.broker.SharedBroker;
import oni.test.database.Database;
import oni.test.database.PostgresServer;
import oni.test.harness.EndToEnd;
import oni.test.harness.Program;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Types the tutorial's commands into one shell, with only its addresses replaced, and does what its prose asks. */
@ExtendWith(SharedBroker.class)
class TutorialTest extends EndToEnd {
    private static final Pattern COMMANDS = Pattern.compile("(?s)```sh\n(.*?)```");

    private final Deque<String> steps = new ArrayDeque<>();
    private Program shell;

    /** Not the shared server, since this one is stopped. */
    @AutoClose
    private PostgresServer postgres;

    @Test
    void leadsFromAnEmptyDirectoryToACutover(Broker broker) throws Exception {
        postgres = new PostgresServer(Map.of());
        Database copy = postgres.newDatabase();
        openShell(copy, broker);

        next("simulate --shop");
        shell.awaitLog("[READY]");

        assertThat(next("-t")).contains("Preflight passed", "4 captured");
        assertThat(copy.rows("SELECT code FROM stock")).hasSize(4);

        broker.createTopic("shop", 1, Map.of());
        next("reload");
        assertThat(Message.readAll(broker, "shop"))
                .anyMatch(message -> message.value().contains("\"op\":\"READ\""));

        next("ALTER TABLE");
        assertThat(copy.rows("SELECT phone FROM customer")).isNotEmpty();

        postgres.stop();
        awaitInLog("warehouse: target offline");
        assertThat(next("sinks")).containsPattern("warehouse .* BUFFERING").containsPattern("events .* ONLINE");
        postgres.restart();
        next("wait");

        next("cp");
        awaitInLog("[SINKS] loaded oni.sink.jdbc.jar", "in place of the built-in");

        assertThat(next("verify")).contains("Tables: equal=4");
        copy.execute("UPDATE customer SET name = 'Wrong' WHERE customer_num = 1");
        assertThat(next("--repair")).contains("(customer_num = 1): name", "Tables: equal=4");

        next("USR1");
        shell.awaitLog("The shop has closed");
        next("teardown");
        copy.execute(Files.readString(dir.resolve("finish.sql")));
        copy.execute("INSERT INTO orders (customer_num) VALUES (1)");
        assertThat(steps).isEmpty();
    }

    @AfterEach
    void leaveShell() throws IOException {
        if (shell != null && shell.isAlive()) {
            shell.input("").exitCode();
        }
    }

    private void openShell(Database copy, Broker broker) throws IOException {
        String page = Files.readString(Path.of("../docs/tutorial.md"));
        Map<String, Object> addresses = Map.of(
                "9088", freePort(),
                "5432", copy.settings().get("port"),
                "database: shop", "database: " + copy.settings().get("database"),
                "127.0.0.1:9092", broker.address());
        String filled = Pattern.compile(String.join("|", addresses.keySet()))
                .matcher(page)
                .replaceAll(found -> addresses.get(found.group()).toString());
        COMMANDS.matcher(filled).results().forEach(block -> steps.add(block.group(1)));
        environment.put("ONI", DISTRIBUTION.toString());
        environment.put("PGPASSWORD", "unused");
        shell = run("sh", "-e").type("trap 'set +e; oni_ripper.sh stop -c shop.yml; kill $simulator; wait' EXIT");
    }

    /** Runs the next block of commands, which must be the one with that text, and returns what it printed. */
    private String next(String text) throws IOException {
        String commands = steps.remove();
        assertThat(commands).contains(text);
        int printed = shell.out().length();
        String done = "(" + steps.size() + " steps to go)";
        shell.type(commands + "echo '" + done + "' >&2").awaitLog(done);
        return shell.out().substring(printed);
    }

    private void awaitInLog(String... texts) {
        await().untilAsserted(() ->
                assertThat(dir.resolve("shop.state/oni_ripper.log")).content().contains(texts));
    }
}
