package oni.sink.jdbc.connect;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import oni.api.config.Secret;
import oni.api.config.Settings;
import oni.format.sql.Dialect;

/**
 * Where the target is, and how to log in. The URL and the properties may hold secrets.
 *
 * @param timeoutSeconds the longest wait for any one answer
 */
public record Endpoint(Dialect dialect, String url, Map<String, String> properties, int timeoutSeconds) {
    /** The keys that every mode takes. */
    public static final List<String> LOGIN_KEYS =
            List.of("user", "password", "password_file", "properties", "timeout_seconds");

    private static final String CONNECT_SECONDS = "20";
    private static final String CONNECT_MILLIS = CONNECT_SECONDS + "000";

    public Endpoint {
        properties = Map.copyOf(properties);
    }

    /** Reads the block of a mode that is named after its dialect. */
    public static Endpoint named(Dialect dialect, Settings block, Map<String, String> environment) {
        if (block.get("url").isPresent()) {
            for (String key : List.of("host", "port", "database")) {
                if (block.get(key).isPresent()) {
                    throw block.get(key).error("cannot stand beside url. Remove one of them");
                }
            }
            return at(dialect, block.get("url").text(), block, Map.of());
        }
        return located(dialect, block, block, environment, Map.of());
    }

    /** Reads the block of mode {@code jdbc}. */
    public static Endpoint byUrl(Settings block, Settings sqlDialect) {
        String url = block.get("url").text();
        Optional<Dialect> dialect =
                sqlDialect.isPresent() ? Optional.of(sqlDialect.choice(Dialect.INFORMIX)) : dialectOf(url);
        return at(
                dialect.orElseThrow(() -> block.get("url")
                        .error("does not tell which SQL the target speaks. Set sql_dialect beside mode")),
                url,
                block,
                Map.of());
    }

    static Endpoint located(
            Dialect dialect,
            Settings address,
            Settings block,
            Map<String, String> environment,
            Map<String, String> given) {
        Map<String, String> properties = new HashMap<>(given);
        String database = address.get("database").text();
        String host = address.get("host").optionalText().orElse("localhost");
        String place = (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + address.get("port").number(defaultPort(dialect), 1, 65_535);
        String url = switch (dialect) {
            case POSTGRES -> "jdbc:postgresql://" + place + "/" + urlEncoded(database);
            case MYSQL, MARIADB -> "jdbc:mariadb://" + place + "/" + database;
            case DB2 -> "jdbc:db2://" + place + "/" + database;
            case ORACLE -> "jdbc:oracle:thin:@//" + place + "/" + database;
            case MSSQL -> {
                properties.put("databaseName", database);
                yield "jdbc:sqlserver://" + place;
            }
            case INFORMIX -> informixUrl(address, place, environment, properties);
        };
        return at(dialect, url, block, properties);
    }

    /** Removes the URL and every secret from a driver's message. */
    public String scrub(String message) {
        String clean = message.replace(url, "(the URL)").replaceAll("(?i)(password|pwd)=[^;&\\s]*", "$1=(hidden)");
        String password = properties.getOrDefault("password", "");
        // A password that is also a name in the message, such as "informix", would be given away by hiding it.
        return password.isEmpty() || password.equals(properties.get("user"))
                ? clean
                : clean.replace(password, "(hidden)");
    }

    @Override
    public String toString() {
        return "the " + dialect.id() + " target";
    }

    private static String informixUrl(
            Settings address, String place, Map<String, String> environment, Map<String, String> properties) {
        String[] parts = address.get("database").text().split("@", 2);
        Optional<String> server = parts.length == 2
                ? Optional.of(parts[1])
                : address.get("server").optionalText();
        if (address.get("host").isPresent() || address.get("port").isPresent()) {
            server.ifPresent(name -> properties.put("INFORMIXSERVER", name));
            return "jdbc:informix-sqli://" + place + "/" + parts[0];
        }
        properties.put(
                "INFORMIXSERVER",
                server.or(() -> Optional.ofNullable(environment.get("INFORMIXSERVER")))
                        .orElseThrow(() -> address.error("needs host and port, or a server that sqlhosts lists")));
        properties.put("SQLH_TYPE", "FILE");
        properties.put(
                "SQLH_FILE",
                Optional.ofNullable(environment.get("INFORMIXSQLHOSTS"))
                        .or(() -> Optional.ofNullable(environment.get("INFORMIXDIR"))
                                .map(home -> Path.of(home, "etc", "sqlhosts").toString()))
                        .orElseThrow(() -> address.error(
                                "needs host and port, or INFORMIXSQLHOSTS or INFORMIXDIR in the environment")));
        return "jdbc:informix-sqli:/" + parts[0];
    }

    private static Endpoint at(Dialect dialect, String url, Settings block, Map<String, String> given) {
        if (!url.startsWith("jdbc:")) {
            throw block.get("url").error("must start with jdbc:");
        }
        Map<String, String> properties = new HashMap<>(driverDefaults(url));
        properties.putAll(given);
        Settings extra = block.get("properties");
        extra.keys().forEach(key -> properties.put(key, extra.get(key).text()));
        if (subprotocol(url).equals("informix-sqli")) {
            requireTrustStoreForTls(url + properties, block);
        }
        block.get("user").optionalText().ifPresent(user -> properties.put("user", user));
        block.secret("password").map(Secret::reveal).ifPresent(password -> properties.put("password", password));
        return new Endpoint(
                dialect, url, properties, (int) block.get("timeout_seconds").number(600, 1, 86_400));
    }

    /** IBM's driver checks no host name, so the JVM's public authorities would vouch for any host's certificate. */
    private static void requireTrustStoreForTls(String driverSettings, Settings block) {
        String settings = driverSettings.toUpperCase(Locale.ROOT);
        if (settings.matches("(?s).*SSLCONNECTION=(TRUE|1|Y).*") && !settings.contains("SSL_TRUSTSTORE=")) {
            throw block.get("properties")
                    .error("needs SSL_TRUSTSTORE for TLS, because IBM's driver does not check the certificate's host"
                            + " name. Name a key store with the server's certificate, or your own authority's");
        }
    }

    private static Map<String, String> driverDefaults(String url) {
        return switch (subprotocol(url)) {
            case "postgresql" ->
                Map.of(
                        "ApplicationName", "oni_ripper",
                        "loginTimeout", CONNECT_SECONDS,
                        "tcpKeepAlive", "true",
                        "logServerErrorDetail", "false");
            case "mariadb", "mysql" ->
                Map.of(
                        "connectTimeout", CONNECT_MILLIS,
                        "useServerPrepStmts", "true",
                        "tinyInt1isBit", "false",
                        "allowLocalInfile", "false");
            // Without LOBCACHE, the driver spools TEXT and BYTE values to files in the working directory.
            case "informix-sqli" ->
                Map.of("DELIMIDENT", "y", "DBDATE", "Y4MD-", "LOGINTIMEOUT", CONNECT_MILLIS, "LOBCACHE", "-1");
            case "db2", "sqlserver" -> Map.of("loginTimeout", CONNECT_SECONDS);
            case "oracle" -> Map.of("oracle.net.CONNECT_TIMEOUT", CONNECT_MILLIS);
            default -> Map.of();
        };
    }

    static String subprotocol(String url) {
        return url.replaceFirst("(?s)^jdbc:([\\w-]*).*", "$1");
    }

    private static Optional<Dialect> dialectOf(String url) {
        return Optional.ofNullable(
                switch (subprotocol(url)) {
                    case "postgresql" -> Dialect.POSTGRES;
                    case "mariadb" -> Dialect.MARIADB;
                    case "mysql" -> Dialect.MYSQL;
                    case "informix-sqli" -> Dialect.INFORMIX;
                    case "db2" -> Dialect.DB2;
                    case "oracle" -> Dialect.ORACLE;
                    case "sqlserver" -> Dialect.MSSQL;
                    default -> null;
                });
    }

    private static int defaultPort(Dialect dialect) {
        return switch (dialect) {
            case INFORMIX -> 9088;
            case POSTGRES -> 5432;
            case MYSQL, MARIADB -> 3306;
            case DB2 -> 50_000;
            case ORACLE -> 1521;
            case MSSQL -> 1433;
        };
    }

    private static String urlEncoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }
}
