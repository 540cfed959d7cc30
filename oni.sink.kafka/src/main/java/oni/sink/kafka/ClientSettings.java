package oni.sink.kafka;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import oni.api.config.Settings;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Turns a target's settings into the properties of Kafka's producer. */
final class ClientSettings {
    static final List<String> KEYS =
            List.of("brokers", "acks", "compression", "client_id", "flush_timeout_ms", "properties");

    /** Properties that the promises rest on, and what to do instead of setting each. */
    private static final Map<String, String> RESERVED = Map.of(
            "bootstrap.servers", "Use brokers",
            "acks", "Use the key acks",
            "transactional.id", "Use identity",
            "transaction.timeout.ms", "Use transaction_timeout_ms",
            "key.serializer", "Use format",
            "value.serializer", "Use format",
            "partitioner.class", "The key keeps a row's changes in order",
            "partitioner.ignore.keys", "The key keeps a row's changes in order");

    private enum Compression {
        NONE,
        GZIP,
        SNAPPY,
        LZ4,
        ZSTD
    }

    private final Settings settings;
    private final Map<String, Object> properties = new HashMap<>();

    private ClientSettings(Settings settings) {
        this.settings = settings;
    }

    static Clients read(Settings settings, boolean exactlyOnce) {
        return ClientLoader.call(() -> new ClientSettings(settings).clients(exactlyOnce));
    }

    private Clients clients(boolean exactlyOnce) {
        int timeout = (int) settings.get("flush_timeout_ms").number(30_000, 100, 3_600_000);
        properties.put("bootstrap.servers", brokers());
        properties.put("client.id", settings.get("client_id").optionalText().orElse("oni_ripper"));
        properties.put(
                "compression.type",
                settings.get("compression").choice(Compression.NONE).name().toLowerCase(Locale.ROOT));
        properties.put("max.block.ms", timeout);
        properties.put("delivery.timeout.ms", timeout);
        properties.put("request.timeout.ms", timeout / 2);
        properties.put("retry.backoff.ms", 20);
        properties.put("batch.size", 256 << 10);
        // Every flush sends at once, so lingering makes fuller batches and no delay.
        properties.put("linger.ms", Math.min(50, timeout / 4));
        // The JDK copies all that is left of a request at each partial write, so let the OS size the socket's buffer.
        properties.put("send.buffer.bytes", -1);
        // Leaves it to the topic to say what is too large.
        properties.put("max.request.size", 16 << 20);
        properties.put("metric.reporters", "");
        properties.put("enable.metrics.push", false);
        acknowledgements(exactlyOnce);
        properties.putAll(SecuritySettings.read(settings));
        overrides(exactlyOnce);
        return new Clients(properties, Duration.ofMillis(timeout));
    }

    private String brokers() {
        Settings setting = settings.get("brokers");
        String brokers = setting.items().isEmpty()
                ? setting.text()
                : String.join(",", setting.items().stream().map(Settings::text).toList());
        for (String broker : brokers.split(",", -1)) {
            if (!broker.strip().matches("(\\w+://)?[\\w.%:\\[\\]-]+:\\d{1,5}")) {
                throw setting.error("must be host:port pairs with commas between them");
            }
        }
        return brokers;
    }

    private void acknowledgements(boolean exactlyOnce) {
        Settings setting = settings.get("acks");
        String acks = setting.optionalText().orElse("all");
        boolean all = acks.equals("all") || acks.equals("-1");
        if (!all && !acks.equals("0") && !acks.equals("1")) {
            throw setting.error("must be all, -1, 1 or 0, not \"" + acks + "\"");
        }
        if (!all && exactlyOnce) {
            throw setting.error("other than all lets Kafka lose messages. Remove it, or set delivery: at_least_once");
        }
        properties.put("acks", acks);
        properties.put("enable.idempotence", all);
    }

    private void overrides(boolean exactlyOnce) {
        Settings overrides = settings.get("properties").allowOnly(ProducerConfig.configNames());
        for (String name : overrides.keys()) {
            if (RESERVED.containsKey(name)) {
                throw overrides.get(name).error("cannot be set here. " + RESERVED.get(name));
            }
            properties.put(name, overrides.get(name).optionalText().orElse(""));
        }
        if (!Boolean.parseBoolean(String.valueOf(properties.get("enable.idempotence")))) {
            // Without idempotence, a retry could overtake the request after it.
            properties.putIfAbsent("max.in.flight.requests.per.connection", 1);
        }
        Map<String, Object> trial = new HashMap<>(properties);
        trial.put("key.serializer", ByteArraySerializer.class);
        trial.put("value.serializer", ByteArraySerializer.class);
        if (exactlyOnce) {
            trial.put("transactional.id", "trial");
        }
        try {
            new ProducerConfig(trial);
        } catch (ConfigException e) {
            throw overrides.error("is refused by Kafka's client: " + e.getMessage());
        }
    }
}
