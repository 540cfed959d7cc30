package oni.engine.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import oni.api.config.ConfigException;
import oni.api.verify.VerifyOptions;
import oni.engine.testing.Rig;
import oni.engine.testing.WithRig;
import org.junit.jupiter.api.Test;

class CatchUpTest extends WithRig {
    @Test
    void waitsForOneSinkAloneAndNotAtAllForAPausedOne() throws Exception {
        rig();
        rig.config = rig.config.target("other", "memory", Map.of());
        rig.start().engine.pause("other");
        rig.sql(insert(1));

        rig.engine.catchUp("main", Rig.LIMIT);
        assertThat(rig.main().changes()).containsExactly(inserted(1));
        assertThatThrownBy(() -> rig.engine.catchUp("other", Rig.LIMIT)).hasMessageContaining("other is PAUSED");
        assertThatThrownBy(() -> rig.engine.verify(VerifyOptions.ALL, difference -> {}))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("No target can be read back");
    }
}
