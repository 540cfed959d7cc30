package oni.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import oni.engine.config.EngineConfig;
import oni.engine.source.Connector;
import oni.engine.source.Source;
import oni.engine.testing.Rig;
import oni.engine.testing.WithRig;
import org.junit.jupiter.api.Test;

class CatalogTest extends WithRig {
    @Test
    void takesNoDisabledIndexOrConstraintForAKey() throws Exception {
        rig().sql(
                        "CREATE TABLE a (id INT PRIMARY KEY CONSTRAINT by_id, code INT NOT NULL)",
                        "CREATE UNIQUE INDEX by_code ON a (code)");
        assertThat(keys()).containsExactly(List.of("id"), List.of("code"));

        rig.sql("SET CONSTRAINTS by_id DISABLED");
        assertThat(keys()).containsExactly(List.of("code"));

        rig.sql("SET INDEXES by_code DISABLED");
        assertThat(keys()).isEmpty();

        rig.sql("SET CONSTRAINTS FOR a ENABLED");
        assertThat(keys()).containsExactly(List.of("id"));
    }

    private List<List<String>> keys() throws SQLException {
        EngineConfig config = EngineConfig.of(rig.config, Map.of());
        try (Source source = new Connector(config.source(), () -> Rig.LIMIT, sql -> {}).connect()) {
            return Catalog.read(source.sql()).stream()
                    .filter(table -> table.name().name().equals("a"))
                    .flatMap(table -> table.keys().stream())
                    .toList();
        }
    }
}
