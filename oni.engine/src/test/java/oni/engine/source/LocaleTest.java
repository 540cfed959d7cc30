package oni.engine.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import oni.engine.testing.Rig;
import oni.engine.testing.WithRig;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** A program that embeds the engine keeps its own default locale, by which IBM's driver changes the case of names. */
@Isolated
class LocaleTest extends WithRig {
    private final Locale original = Locale.getDefault();

    @AfterEach
    void restoreLocale() {
        Locale.setDefault(original);
    }

    @Test
    void snapshotsCapturesAndReselectsInTurkish() throws SQLException {
        rig().sql(
                        "CREATE TABLE \"Invoice\" (\"ID\" INTEGER, issued DATE, price DECIMAL(6,2) DEFAULT 1.5,"
                                + " lines TEXT," + " PRIMARY KEY (\"ID\", issued))",
                        "INSERT INTO \"Invoice\" (\"ID\", issued) VALUES (1, MDY(1, 2, 2026))",
                        "INSERT INTO \"Invoice\" (\"ID\", issued) VALUES (2, MDY(1, 2, 2026))",
                        insert(1));
        rig.set("snapshot", Map.of("mode", "initial", "chunk_rows", 1)).set("source.heartbeat_table", "beats");
        rig.set("source.tables", List.of("t", Map.of("name", "Invoice", "reselect", true)));
        try (Connection writer = rig.connect()) {
            Locale.setDefault(Locale.forLanguageTag("tr-TR"));
            rig.start().awaitDelivered();
            Rig.execute(writer, "UPDATE \"Invoice\" SET price = 2.25 WHERE \"ID\" = 2");
            rig.awaitDelivered();
        }

        assertThat(rig.main().changes())
                .contains(
                        "READ t [1, x]",
                        "READ Invoice [1, 2026-01-02, 1.50, null]",
                        "READ Invoice [2, 2026-01-02, 1.50, null]",
                        "UPDATE Invoice [2, 2026-01-02, 2.25, null]");
    }
}
