package oni.test;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import oni.simulator.Simulator;
import oni.test.harness.EndToEnd;
import oni.test.harness.Output;
import oni.test.harness.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Execution(ExecutionMode.CONCURRENT)
class CommandLineTest extends EndToEnd {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -v                          | -c FILE
            statsu                      | Did you mean: oni_ripper status
            -c absent.yml               | absent.yml
            -c broken.yml               | broken.yml:2
            status -c broken.yml        | --state-dir
            -c typo.yml                 | Did you mean database?
            -c typo.yml -l yesterday    | -l takes a log position
            pause -c typo.yml           | SINK
            -c broken.yml status        | broken.yml:2
            simulate --shop --sql x     | Leave out --shop
            decode absent.cdc           | absent.cdc
            init typo.yml               | already exists
            """)
    void wrongUsageGetsAMessageAndExitCodeTwo(String arguments, String message) throws Exception {
        Files.writeString(dir.resolve("broken.yml"), "source:\n  password: *hunter2\n");
        Files.writeString(dir.resolve("typo.yml"), "source: {databse: shop}\n");

        Program program = oniRipper(arguments.split(" ")).exits(2);

        assertThat(program.log()).startsWith("oni_ripper: ").contains(message).doesNotContain("hunter2");
        assertThat(program.out()).isEmpty();
    }

    @Test
    void helpListsFlagsAndCommands() throws Exception {
        assertThat(oniRipper("-h").exits(0).out()).contains("-R", "--raw-dump", "demo", "release", "Captures a table");
        assertThat(oniRipper("help", "acquire").exits(0).out()).contains("TABLE", "--no-resync", "--config");
    }

    @Test
    void theStarterConfigWorksAgainstTheSimulatedShopWithAllItsSettingsSwitchedOn() throws Exception {
        Program simulator = oniRipper("simulate", "--port", "0", "--shop").awaitLog("[READY]");
        String port = simulator.log().replaceFirst("(?s).*127.0.0.1:(\\d+).*", "$1");
        oniRipper("init").exits(0);
        Path config = dir.resolve(CONFIG);
        assertThat(Files.getPosixFilePermissions(config)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        String starter = Files.readString(config).replace("port: 9088", "port: " + port);
        environment.put("INFORMIX_PASSWORD", Simulator.PASSWORD);

        Files.writeString(config, starter.replaceAll("(?m)^# (?=(logging|monitoring|buffering|threading):|  )", ""));
        oniRipper("-c", CONFIG, "-t").exits(0);

        Files.writeString(config, starter);
        Program daemon = startDaemon();
        await().untilAsserted(() -> assertThat(Output.records(dir.resolve("changes")))
                .extracting(change -> change.get("op").asText())
                .contains("READ", "INSERT"));
        daemon.stop();

        assertThat(oniRipper("simulate", "--port", port, "--sql", "SELECT code, price FROM stock ORDER BY code")
                        .exits(0)
                        .out())
                .startsWith("SKU101|19.95\n");
        assertThat(oniRipper("simulate", "--port", port, "--sql", "DROP TABLE absent")
                        .exits(1)
                        .log())
                .contains("-206");
        simulator.stop();
    }

    /** Each of the two reads state_dir by itself, since a client has neither the engine nor the daemon's secrets. */
    @ParameterizedTest
    @CsvSource({"'', managed", "'state_dir: ${PLACE}/../$${PLACE}', ${PLACE}"})
    void theCommandLineAndTheEngineAgreeOnTheStateDirectory(String setting, String directory) throws Exception {
        source().sql("CREATE TABLE t (id INT PRIMARY KEY)");
        configure("target: {mode: json, json: {directory: out}}\n" + setting);
        environment.put("PLACE", "place");
        environment.put("STATE_DIRECTORY", dir.resolve("managed") + ":" + dir.resolve("other"));

        startDaemon();

        assertThat(dir.resolve(directory + "/daemon/lock")).exists();
        assertThat(dir.resolve(directory + "/journal")).exists();
    }

    @Test
    void thePreflightReportsAndChangesNothing() throws Exception {
        source().sql("CREATE TABLE keyless (id INT)");
        configure("target: {mode: json, json: {directory: out}, csv: {delimiter: long}}");

        assertThat(launchDaemon("-t", "auto").exits(0).out()).contains("WARNING", "keyless", "Preflight passed");
        assertThat(launchDaemon("-t", "csv").exits(2).log()).contains("target.csv");
        assertThat(dir.resolve("config.state")).doesNotExist();
        assertThat(dir.resolve("out")).doesNotExist();
        source().sql("ALTER TABLE keyless ADD note INT", "ALTER TABLE keyless ADD body TEXT");

        assertThat(launchDaemon("-t").exits(1).out()).contains("ERROR", "body", "Preflight failed");
    }

    @Test
    void decodeReadsWhatTheRawDumpSaved() throws Exception {
        source().sql("CREATE TABLE t (id INT PRIMARY KEY)");
        configure("target: {mode: json, json: {directory: out}}");
        Program daemon = startDaemon("-TSCDX", "--raw-dump", "stream.cdc");
        source().sql("INSERT INTO t VALUES (7)");
        admin("wait").exits(0);
        assertThat(daemon.stop().log()).contains("[SQL]", "[CDC]");

        assertThat(oniRipper("decode", "stream.cdc").exits(0).out()).contains("\"after\":{\"id\":7}");

        byte[] stream = Files.readAllBytes(dir.resolve("stream.cdc"));
        Files.write(dir.resolve("cut.cdc"), Arrays.copyOf(stream, stream.length - 1));
        assertThat(oniRipper("decode", "cut.cdc").exits(1).log()).contains("byte");
    }

    @Test
    void aNewJournalBeginsNowOrAtAGivenPosition() throws Exception {
        source().sql("CREATE TABLE t (id INT PRIMARY KEY)");
        configure("target: {mode: json, json: {directory: out}}");
        Path out = dir.resolve("out");
        Program daemon = startDaemon();
        source().sql("INSERT INTO t VALUES (1)", "INSERT INTO t VALUES (2)");
        admin("wait").exits(0);
        daemon.stop();

        daemon = launchDaemon("-R").awaitLog("[CRITICAL]").awaitLog("[READY]");
        assertThat(status().at("/sinks/0/state").asText()).isEqualTo("HALTED");
        admin("detach", "json").exits(0);
        admin("resume", "json", "--adopt").exits(0);
        admin("wait").exits(0);
        daemon.stop();
        String second = Output.transactions(out).get(1).get("begin_lsn").asText();
        for (Path file : Output.files(out)) {
            Files.delete(file);
        }
        startDaemon("-l", second, "--adopt");
        admin("wait").exits(0);

        assertThat(Output.ids(out)).containsExactly(2);
    }

    @Test
    void runsThroughALinkFromAReadOnlyFolderWithAnAwkwardNameAndTheUsersJvmOptions() throws Exception {
        Path home = dir.resolve("oni ripper 100%25 #1");
        run("cp", "-R", DISTRIBUTION.toString(), home.toString()).exits(0);
        Path link = Files.createSymbolicLink(dir.resolve("link"), Path.of("oni ripper 100%25 #1/bin/oni_ripper"));
        environment.put("JAVA_OPTS", "-Xmx32m -XX:+UseParallelGC");
        run("chmod", "-R", "a-w", home.toString()).exits(0);
        try {
            Program version = run(link.toString(), "-V").exits(0);

            assertThat(version.out()).matches("oni_ripper \\d+\\.\\d+\\.\\d+ \\(java\\)\n");
            assertThat(version.log()).isEmpty();
        } finally {
            run("chmod", "-R", "u+w", home.toString()).exits(0);
        }
    }
}
