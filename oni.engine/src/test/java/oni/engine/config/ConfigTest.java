package oni.engine.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import oni.api.config.ConfigException;
import oni.api.config.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigTest {
    private static final String SOURCE = "source:\n  host: db1\n  database: shop\n";

    private final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path temp;

    private EngineConfig load(byte[] bytes) throws IOException {
        return EngineConfig.of(YamlFile.load(Files.write(temp.resolve("my.yml"), bytes), environment), environment);
    }

    private EngineConfig load(String text) throws IOException {
        return load(text.getBytes(StandardCharsets.UTF_8));
    }

    private static String property(Endpoint endpoint, String name) {
        return endpoint.properties().get(name).reveal();
    }

    private List<String> admitted(String patterns) throws IOException {
        TableRules rules = load(SOURCE + "  tables: " + patterns).tables();
        return Stream.of("informix.orders", "informix.order_items", "sales.orders", "informix.tmp_1", "informix.a+b")
                .filter(name -> rules.admits(TableName.parse(name)))
                .toList();
    }

    @Test
    void keepsStateBesideTheFileOrWhereSystemdSays() throws IOException {
        assertThat(load(SOURCE).stateDir()).isEqualTo(temp.resolve("my.state"));
        assertThat(load(SOURCE + "state_dir: var").buffering().journalDir()).isEqualTo(temp.resolve("var/journal"));

        environment.put("STATE_DIRECTORY", "/var/lib/oni:/other");

        assertThat(load(SOURCE).stateDir()).isEqualTo(Path.of("/var/lib/oni"));
    }

    @Test
    void readsAFileAsWindowsSavesIt() throws IOException {
        String text = "\uFEFF" + (SOURCE + "  start_lsn: 0x43006C220C\n").replace("\n", "\r\n");

        assertThat(load(text).source())
                .isEqualTo(load(SOURCE + "  start_lsn: 287769895436").source());
        assertThat(load(text.getBytes(StandardCharsets.UTF_16LE)).source().startLsn())
                .isEqualTo(0x43006c220cL);
    }

    @Test
    void keepsAPasswordAsTypedAndNeverPrintsIt() throws IOException {
        environment.put("TAIL", "$1\\");
        Files.writeString(temp.resolve("secret"), "from a file \r\n");
        String login = SOURCE + "  user: informix\n";

        EngineConfig config = load(login + "  password: 00712${TAIL}$${KEPT}");

        assertThat(property(config.source().endpoints().get(0), "PASSWORD")).isEqualTo("00712$1\\${KEPT}");
        assertThat(config.toString()).doesNotContain("00712");
        assertThat(property(
                        load(login + "  password_file: secret")
                                .source()
                                .endpoints()
                                .get(0),
                        "PASSWORD"))
                .isEqualTo("from a file ");
        assertThatThrownBy(() -> load(login + "  password: *hunter2"))
                .hasMessageContainingAll("my.yml:5", "quotes")
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            '  tabels: [a]'                         | my.yml:4: source.tabels is not a known key. Did you mean tables?
            'threding:\\n  max_threads: 2'          | my.yml:4: threding is not a known key. Did you mean threading?
            '  tables: [{name: a, colums: [b]}]'    | source.tables[0].colums is not a known key. Did you mean columns?
            '  port: 99999'                         | source.port must be a whole number from 1 to 65535
            '  database: again'                     | my.yml:4: database is given twice
            'target: a\\ntarget: b'                 | target is given twice. For several, list them under targets
            '\\tport: 1'                            | Indent with spaces
            '  user: ${NOBODY}'                     | NOBODY is not set
            '  password: x'                         | source.user is required beside a password
            '  url: jdbc:informix-sqli://h:1/d'     | cannot stand beside host
            '  charset: klingon'                    | source.charset names no known code set
            '  tables: ["a[b"]'                     | is not a valid pattern
            'buffering: {on_shutdown: later}'       | must be one of flush, drain, abandon
            'logging: {verbose: perhaps}'           | logging.verbose must be true or false
            'targets: [{mode: csv}, {mode: csv}]'   | has the name csv of another
            'target: {mode: csv, directory: out}'   | target.directory is not a known key
            'monitoring: {prometheus: {prot: 1}}'   | Did you mean port?
            'threading: &loop {max_threads: *loop}' | nested more than 20 deep
            """)
    void namesThePlaceAndTheRemedyOfAMistake(String addition, String message) {
        assertThatThrownBy(() -> load(SOURCE + addition.translateEscapes()))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesAFileThatIsTooLargeOrNotText() {
        assertThatThrownBy(() -> load("# filler\n".repeat(300_000))).hasMessageContaining("larger than 2 MiB");
        assertThatThrownBy(() -> load("source: café".getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContaining("Save it as UTF-8");
    }

    @Test
    void refusesAliasesThatStandForTooMuch() {
        String wide = "a: &a {" + "k: 1, ".repeat(5000) + "}\nb:\n" + "  - {<<: *a}\n".repeat(9000);
        assertThatThrownBy(() -> load(aliasChain("[*a%1$d, *a%1$d, *a%1$d]")))
                .hasMessageContaining("my.yml:13: with its aliases written out, the file has more than 1000000");
        assertThatThrownBy(() -> load(wide)).hasMessageContaining("more than 1000000");
        assertThatThrownBy(() -> load(aliasChain("[*a%d]"))).hasMessageContaining("my.yml:21: blocks are nested");
        assertThatThrownBy(() -> load("a: " + "[".repeat(100_000))).hasMessageContaining("my.yml:1: blocks are nested");
    }

    private static String aliasChain(String link) {
        return IntStream.rangeClosed(1, 100)
                .mapToObj(n -> "a" + n + ": &a" + n + " " + String.format(Locale.ROOT, link, n - 1) + "\n")
                .collect(Collectors.joining("", "a0: &a0 x\n", ""));
    }

    @Test
    void exclusionsWinWhateverTheOrder() throws IOException {
        assertThat(admitted("['!*items', 'ORDER*']")).containsExactly("informix.orders", "sales.orders");
        assertThat(admitted("['sales.*', 'tmp_[0-9]', 'a+?']"))
                .containsExactly("sales.orders", "informix.tmp_1", "informix.a+b");
        assertThat(admitted("\n    - !*r*e*")).containsExactly("informix.tmp_1", "informix.a+b");
        assertThat(admitted("")).hasSize(5);
    }

    @Test
    void plainNamesAndWildcardsMatchAlikeAndInTheOrderWritten() throws IOException {
        assertThat(admitted("[ORDERS, '!Sales.orders', a+b]")).containsExactly("informix.orders", "informix.a+b");
        assertThat(admitted("['!orders', '!tmp_1']")).containsExactly("informix.order_items", "informix.a+b");

        TableRules rules = load(SOURCE + "  tables: ['?t?', ann.ÉTÉ, été, bob.été, '*', Été, ete]")
                .tables();
        assertThat(rules.matching(new TableName("ann", "été")))
                .extracting(rule -> rule.table().text())
                .containsExactly("?t?", "ann.ÉTÉ", "été", "*", "Été");
    }

    @Test
    void takesTheDatabaseAndLoginFromAUrl() throws IOException {
        SourceConfig source =
                load("source: {url: 'jdbc:informix-sqli://[::1]:9088/shop:informixserver=a;user=u;password=p=q'}")
                        .source();

        Endpoint endpoint = source.endpoints().get(0);
        assertThat(source.database()).isEqualTo("shop");
        assertThat(endpoint.url("syscdcv1")).isEqualTo("jdbc:informix-sqli://[::1]:9088/syscdcv1");
        assertThat(property(endpoint, "PASSWORD")).isEqualTo("p=q");
    }

    @ParameterizedTest
    @CsvSource({"true", "TRUE", "1", "y", "Y"})
    void demandsATrustStoreHoweverTheUrlAsksForTls(String on) {
        assertThatThrownBy(() -> load("source: {url: 'jdbc:informix-sqli://db1:9088/shop:sslConnection=" + on + "'}"))
                .hasMessageContaining("needs a trust store");
    }

    @Test
    void findsServersAndGroupsInSqlhosts() throws IOException {
        Path file = Files.writeString(Files.createDirectory(temp.resolve("etc")).resolve("sqlhosts"), """
                # name  protocol  host  service  options
                pair    group     -     -        i=10
                one     onsoctcp  *db1  9088     g=pair   # the primary
                two     onsocssl  db2   9089     k=1,g=pair
                local   onipcshm  db1   local
                named   onsoctcp  db3   sqlexec
                """);
        environment.putAll(Map.of("INFORMIXDIR", temp.toString(), "INFORMIXSERVER", "pair"));
        Files.createFile(temp.resolve("trusted.p12"));

        List<Endpoint> pair = load("source: {database: shop, tls: {truststore: trusted.p12}}")
                .source()
                .endpoints();

        assertThat(pair).extracting(Endpoint::address).containsExactly("db1:9088", "db2:9089");
        assertThat(property(pair.get(1), "INFORMIXSERVER")).isEqualTo("two");
        assertThat(property(pair.get(1), "SSLCONNECTION")).isEqualTo("true");
        assertThatThrownBy(() -> load("source: {database: shop}")).hasMessageContaining("needs a trust store");
        assertThatThrownBy(() -> load("source: {database: shop, server: local}"))
                .hasMessageContaining("needs TCP");
        assertThatThrownBy(() -> load("source: {database: shop, server: three}"))
                .hasMessageContaining("does not list");
        Path services = Files.writeString(temp.resolve("services"), "sqlexec 1/udp\nsqlexec 1526/tcp\n");
        assertThat(new SqlHosts(file, services, Settings.of("named")).resolve("named"))
                .containsExactly(new SqlHosts.Listener("named", "db3:1526", false));
    }
}
