package oni.engine.selftest;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import oni.api.config.Config;
import oni.api.config.ConfigException;
import oni.api.config.Node;
import oni.api.config.Settings;
import oni.api.engine.OniException;
import oni.engine.config.EngineConfig;
import oni.engine.daemon.SelfTestReport;
import oni.engine.daemon.SelfTestReport.Check;
import oni.engine.selftest.Survey.Step;
import oni.engine.source.Connector;
import oni.engine.source.Faults;
import oni.engine.source.Source;

/** Runs every check. Of the user's configuration it takes only the way to the server: no table, target or state. */
public final class SelfTest {
    private static final List<String> WAY_TO_SERVER =
            List.of("host", "port", "url", "server", "user", "password", "password_file", "tls");

    private final Config config;
    private final Map<String, String> environment;
    private final Path scratch;
    private final List<Check> checks = new ArrayList<>();
    private int pipelines;

    /** Takes an empty directory for the journals. */
    public SelfTest(Config given, String database, Path scratch, Map<String, String> environment) {
        Config own = new Config(new Node.Absent(""), given.directory()).with("state_dir", scratch);
        Settings source = given.settings().get("source");
        for (String key : WAY_TO_SERVER) {
            if (source.get(key).isPresent()) {
                own = own.with("source." + key, source.get(key).node());
            }
        }
        config = own.with("source.database", database)
                .with("source.heartbeat_table", Scratchpad.PREFIX + "beat")
                .table(Scratchpad.PREFIX + "*");
        this.environment = environment;
        this.scratch = scratch;
    }

    public SelfTestReport run() {
        Connector connector = connector(config);
        try (Source source = connector.connect()) {
            Scratchpad pad = new Scratchpad(source);
            pad.claim();
            Survey survey = new Survey();
            try {
                if (scenarios(pad, connector)) {
                    types(pad, Sample.all(source.facts().charset()));
                }
                questions(pad, survey);
            } finally {
                check("cleaning up", pad::clean);
            }
            return new SelfTestReport(List.copyOf(checks), survey.observations());
        } catch (SQLException e) {
            throw Faults.failure(e);
        }
    }

    /** Returns whether capture works at all. */
    private boolean scenarios(Scratchpad pad, Connector connector) throws SQLException {
        try (Source second = connector.connect();
                Pipeline pipeline = newPipeline()) {
            Scenarios scenarios = new Scenarios(pad, connector, second, pipeline);
            if (!check("insert, update, delete and truncate", scenarios::changes)) {
                return false;
            }
            check("rollbacks and savepoints", scenarios::savepoints);
            check("commit order", scenarios::commitOrder);
            check("a query waits for a writer", scenarios::queriesWait);
            check("restart with a transaction open", scenarios::restart);
            check("release, ALTER, acquire and restart", scenarios::release);
            return true;
        }
    }

    /** One type can stop capture for all, so then each half is tried by itself. */
    private void types(Scratchpad pad, List<Sample> samples) {
        TypeTrial trial = new TypeTrial(pad, samples);
        String failure = failureOf(() -> {
            pad.clean();
            try (Pipeline pipeline = newPipeline()) {
                trial.run(pipeline);
            }
        });
        if (failure.isEmpty()) {
            samples.forEach(sample -> check(sample.type(), () -> trial.check(sample)));
        } else if (samples.size() == 1) {
            checks.add(new Check(samples.get(0).type(), failure));
        } else {
            types(pad, samples.subList(0, samples.size() / 2));
            types(pad, samples.subList(samples.size() / 2, samples.size()));
        }
    }

    private void questions(Scratchpad pad, Survey survey) {
        RecordQuestions records = new RecordQuestions(pad, survey);
        check("questions about records", records::ask);
        check("a BLOB that is deleted before it is read", records::askOfAVanishedLob);
        check("questions about reads", new ReadQuestions(pad, survey)::ask);
        Connector inLatin1 = connector(config.with("source.locale", "en_US.819"));
        check("questions about the server", new ServerQuestions(pad, survey, inLatin1)::ask);
    }

    private Connector connector(Config settings) {
        EngineConfig parsed = EngineConfig.of(settings, environment);
        return new Connector(parsed.source(), parsed.threading()::silenceLimit, sql -> {});
    }

    private Pipeline newPipeline() {
        return new Pipeline(config.with("state_dir", scratch.resolve("run" + ++pipelines)), environment);
    }

    private boolean check(String subject, Step step) {
        Check check = new Check(subject, failureOf(step));
        checks.add(check);
        return check.passed();
    }

    private static String failureOf(Step step) {
        try {
            step.run();
            return "";
        } catch (SQLException e) {
            return Faults.describe(e);
        } catch (OniException | ConfigException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
