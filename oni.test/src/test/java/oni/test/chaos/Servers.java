package oni.test.chaos;

import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import oni.simulator.Simulator;
import oni.simulator.option.Switch;
import oni.test.broker.Broker;
import oni.test.database.Database;
import oni.test.database.PostgresServer;

/** The source and the targets of one run, each behind a link. All listen on loopback. */
final class Servers implements AutoCloseable {
    final Link toSource = new Link();
    final Link toPostgres = new Link();
    final Link toKafka = new Link();
    final Simulator source;
    final PostgresServer postgres;
    final Database copy;
    final Broker broker;

    Servers(List<Switch> switches) throws IOException, SQLException, ExecutionException, InterruptedException {
        source = Simulator.builder().switches(switches.toArray(Switch[]::new)).start();
        toSource.leadTo(source.port());
        Map<String, String> settings = new HashMap<>(Broker.TRANSACTIONAL);
        settings.put("advertised.listeners", "PLAINTEXT://127.0.0.1:" + toKafka.port());
        settings.put("broker.session.timeout.ms", "2000");
        broker = Broker.startSound(settings);
        toKafka.leadTo(Integer.parseInt(broker.address().replaceFirst(".*:", "")));
        broker.createTopic(Readers.TOPIC, 1, Map.of());
        postgres = new PostgresServer(Map.of());
        copy = postgres.newDatabase();
        toPostgres.leadTo((Integer) copy.settings().get("port"));
    }

    @Override
    public void close() throws IOException {
        try (toSource;
                toPostgres;
                toKafka;
                postgres;
                broker) {
            source.close();
        }
    }
}
