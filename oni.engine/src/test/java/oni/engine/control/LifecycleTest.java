package oni.engine.control;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import oni.engine.Ripper;
import oni.engine.testing.Rig;
import oni.engine.testing.WithRig;
import org.junit.jupiter.api.Test;

class LifecycleTest extends WithRig {
    @Test
    void aStopThatComesWhileTheEngineIsStartingIsNotLost() throws SQLException {
        rig().start().stop();
        rig.set("targets", List.of(Map.of("name", "other", "mode", "memory")));
        rig.engine = new Ripper(rig.sinks).newEngine(rig.config, (severity, tag, message) -> {
            if (message.equals("main is removed")) {
                rig.engine.stop();
            }
        });

        assertThat(rig.engine.start().ended()).succeedsWithin(Rig.LIMIT);
    }
}
