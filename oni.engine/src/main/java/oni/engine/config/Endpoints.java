package oni.engine.config;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oni.api.config.Node;
import oni.api.config.Secret;
import oni.api.config.Settings;

/** Works out the source's addresses from whichever of host, URL and server name the config gives. */
final class Endpoints {
    private static final int DEFAULT_PORT = 9088;
    private static final String SERVER = "INFORMIXSERVER";
    private static final String TLS = "SSLCONNECTION";
    private static final String TRUST_STORE = "SSL_TRUSTSTORE";
    private static final Pattern TLS_ON = Pattern.compile("(?i)true|1|y|yes");
    private static final Pattern HOST = Pattern.compile("[\\w.\\-]+|\\[?[0-9a-fA-F:.%]+]?");
    private static final Pattern DATABASE = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$]*");
    private static final Pattern URL = Pattern.compile(
            "jdbc:informix-sqli:(?://((?:\\[[^]]+]|[^:/;]+):\\d+))?(?:/([^:;/]*))?[:;]?([^/].*)?", Pattern.DOTALL);

    private final Settings source;
    private final Map<String, String> environment;
    private final Map<String, Secret> properties = new HashMap<>();
    private String urlAddress = "";
    private String urlDatabase = "";

    Endpoints(Settings source, Map<String, String> environment) {
        this.source = source;
        this.environment = environment;
        source.get("url").optionalText().ifPresent(this::readUrl);
        source.get("server").optionalText().ifPresent(name -> set(SERVER, name));
        readLogin();
        readTls(source.get("tls"));
    }

    String database() {
        Settings key = source.get("database");
        String name = (urlDatabase.isEmpty() ? key.text() : key.optionalText().orElse(urlDatabase)).strip();
        if (!DATABASE.matcher(name).matches()) {
            throw key.error("must be the plain name of a database. Name its server under source.server");
        }
        return name.toLowerCase(Locale.ROOT);
    }

    List<Endpoint> list() {
        List<Endpoint> endpoints = find();
        endpoints.forEach(this::requireTrustStoreForTls);
        return endpoints;
    }

    /** The driver checks no host name, so the JVM's public authorities would vouch for any host's certificate. */
    private void requireTrustStoreForTls(Endpoint endpoint) {
        Map<String, Secret> settings = endpoint.properties();
        Secret tls = settings.get(TLS);
        if (tls != null && TLS_ON.matcher(tls.reveal()).matches() && !settings.containsKey(TRUST_STORE)) {
            throw source.get("tls")
                    .error("needs a trust store, because IBM's driver does not check the certificate's host name. Put"
                            + " the server's certificate, or your own authority's, in a key store, and name it under"
                            + " source.tls.truststore");
        }
    }

    private List<Endpoint> find() {
        Settings host = source.get("host");
        Settings port = source.get("port");
        if (source.get("url").optionalText().isPresent()) {
            if (host.isPresent() || port.isPresent()) {
                throw source.get("url").error("cannot stand beside host or port. Remove one of them");
            }
            return List.of(new Endpoint(urlAddress, Map.copyOf(properties)));
        }
        if (host.optionalText().isPresent()) {
            String name = host.text().strip();
            if (!HOST.matcher(name).matches()
                    || name.chars().filter(c -> c == ':').count() == 1) {
                throw host.error("must be a host name or an IP address. Give the port under source.port");
            }
            return List.of(
                    new Endpoint(Endpoint.address(name, port.number(DEFAULT_PORT, 1, 65_535)), Map.copyOf(properties)));
        }
        if (port.isPresent()) {
            throw port.error("needs source.host beside it");
        }
        return fromSqlHosts();
    }

    private List<Endpoint> fromSqlHosts() {
        Settings key = source.get("server");
        String server = key.optionalText()
                .or(() -> variable(SERVER))
                .orElseThrow(() -> source.error("names no server. Give it host and port, or url, or server"));
        Path file = variable("INFORMIXSQLHOSTS")
                .map(Path::of)
                .or(() -> variable("INFORMIXDIR").map(directory -> Path.of(directory, "etc", "sqlhosts")))
                .orElseThrow(() -> key.error("cannot be looked up. Set INFORMIXSQLHOSTS or INFORMIXDIR, or give"
                        + " source.host and source.port"));
        return new SqlHosts(file, Path.of("/etc/services"), key)
                .resolve(server).stream()
                        .map(listener -> {
                            Map<String, Secret> own = new HashMap<>(properties);
                            own.put(SERVER, new Secret(listener.server()));
                            if (listener.tls()) {
                                own.put(TLS, new Secret("true"));
                            }
                            return new Endpoint(listener.address(), Map.copyOf(own));
                        })
                        .toList();
    }

    private void readUrl(String url) {
        Matcher parts = URL.matcher(url.strip());
        if (!parts.matches()) {
            throw source.get("url")
                    .error("must look like jdbc:informix-sqli://host:port/database:NAME=value;NAME=value");
        }
        urlAddress = Optional.ofNullable(parts.group(1)).orElse("");
        urlDatabase = Optional.ofNullable(parts.group(2)).orElse("");
        for (String setting : Optional.ofNullable(parts.group(3)).orElse("").split(";", -1)) {
            int equals = setting.indexOf('=');
            if (equals > 0) {
                set(setting.substring(0, equals).strip().toUpperCase(Locale.ROOT), setting.substring(equals + 1));
            } else if (!setting.isBlank()) {
                throw source.get("url")
                        .error("has a setting that is not NAME=value. A password with a semicolon goes"
                                + " under source.password");
            }
        }
    }

    private void readLogin() {
        source.get("user").optionalText().ifPresent(user -> set("USER", user));
        source.secret("password").ifPresent(password -> properties.put("PASSWORD", password));
        if (properties.containsKey("PASSWORD") && !properties.containsKey("USER")) {
            throw source.get("user").error("is required beside a password. Leave both out for OS authentication");
        }
    }

    private void readTls(Settings tls) {
        if (!(tls.node() instanceof Node.Block)) {
            if (tls.flag(false)) {
                set(TLS, "true");
            }
            return;
        }
        tls.allowOnly("truststore", "truststore_password", "truststore_password_file");
        set(TLS, "true");
        tls.get("truststore").optionalPath().ifPresent(store -> {
            if (!Files.isReadable(store)) {
                throw tls.get("truststore").error("names " + store + ", which cannot be read. Check the path");
            }
            set(TRUST_STORE, store.toString());
        });
        tls.secret("truststore_password").ifPresent(password -> properties.put("SSL_TRUSTSTORE_PASSWORD", password));
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    private void set(String name, String value) {
        properties.put(name, new Secret(value));
    }
}
