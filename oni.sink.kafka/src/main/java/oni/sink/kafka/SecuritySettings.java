package oni.sink.kafka;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import oni.api.config.Secret;
import oni.api.config.Settings;

/** Turns the settings of TLS and the login into the properties of Kafka's clients. */
final class SecuritySettings {
    static final List<String> KEYS = List.of(
            "tls",
            "tls_ca_file",
            "tls_key_file",
            "tls_key_password",
            "tls_key_password_file",
            "sasl_mechanism",
            "user",
            "password",
            "password_file");

    private final Settings settings;
    private final Map<String, Object> properties = new HashMap<>();

    private SecuritySettings(Settings settings) {
        this.settings = settings;
    }

    static Map<String, Object> read(Settings settings) {
        return new SecuritySettings(settings).properties();
    }

    private Map<String, Object> properties() {
        Optional<String> user = settings.get("user").optionalText();
        Optional<Secret> password = settings.secret("password");
        if (user.isPresent()
                || password.isPresent()
                || settings.get("sasl_mechanism").isPresent()) {
            login(
                    settings.get("user").text(),
                    password.orElseThrow(() -> settings.get("password").error("is required beside user")));
        }
        boolean hasAuthority = pem("tls_ca_file", "ssl.truststore");
        boolean hasKey = pem("tls_key_file", "ssl.keystore");
        settings.secret("tls_key_password").ifPresent(secret -> properties.put("ssl.key.password", secret.reveal()));
        // A password never travels in the clear unless the config says so.
        boolean tls = settings.get("tls").flag(user.isPresent() || hasAuthority || hasKey);
        properties.put("security.protocol", (user.isPresent() ? "SASL_" : "") + (tls ? "SSL" : "PLAINTEXT"));
        return properties;
    }

    private void login(String user, Secret password) {
        Settings setting = settings.get("sasl_mechanism");
        String mechanism = setting.optionalText().orElse("PLAIN").toUpperCase(Locale.ROOT);
        String module = switch (mechanism) {
            case "PLAIN" -> "plain.PlainLoginModule";
            case "SCRAM-SHA-256", "SCRAM-SHA-512" -> "scram.ScramLoginModule";
            default -> throw setting.error("must be PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512");
        };
        properties.put("sasl.mechanism", mechanism);
        properties.put(
                "sasl.jaas.config",
                "org.apache.kafka.common.security." + module + " required username=" + quoted(user) + " password="
                        + quoted(password.reveal()) + ";");
    }

    private static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }

    private boolean pem(String key, String store) {
        Optional<Path> file = settings.get(key).optionalPath();
        if (file.isEmpty()) {
            return false;
        }
        if (!Files.isReadable(file.get())) {
            throw settings.get(key).error("names " + file.get() + ", which cannot be read. Check the path");
        }
        properties.put(store + ".type", "PEM");
        properties.put(store + ".location", file.get().toString());
        return true;
    }
}
