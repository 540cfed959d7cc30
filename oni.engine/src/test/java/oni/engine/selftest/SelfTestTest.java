package oni.engine.selftest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import oni.engine.daemon.SelfTestReport;
import oni.engine.daemon.SelfTestReport.Check;
import oni.engine.daemon.SelfTestReport.Observation;
import oni.engine.testing.Rig;
import oni.engine.testing.WithRig;
import oni.simulator.Simulator;
import oni.simulator.option.Switch;
import org.junit.jupiter.api.Test;

class SelfTestTest extends WithRig {
    @Test
    void passesAndRemovesItsTablesAndThoseOfAnInterruptedRun() throws SQLException {
        rig = new Rig(temp).sql("CREATE TABLE oni_selftest_flow (left_over INT)");

        SelfTestReport report = run();

        assertThat(report.checks()).hasSizeGreaterThan(30).allMatch(Check::passed);
        assertThat(answers(report))
                .containsExactly(
                        "no",
                        "yes",
                        "yes",
                        "yes",
                        "TIMEOUT with the number of a record that was sent",
                        "yes",
                        "decimal(32), of 18 bytes",
                        "interval day(3) to fraction(3), of 8 bytes",
                        "whole",
                        "refused with -9810, -12014",
                        "65536 bytes",
                        "no",
                        "no",
                        "yes",
                        "by cdc_activatesess, with -83713",
                        "not known: no log has been used again yet",
                        "no",
                        "refused with -83706",
                        "refused with -83724",
                        "yes",
                        "refused with -19816",
                        "no",
                        "yes",
                        "yes",
                        "no secondary",
                        "NONE",
                        "accepted");
        assertThat(rig.rows("systables WHERE tabid >= 100")).isEmpty();
        Rig.eventually(() -> assertThat(rig.server.openConnections()).isZero());
    }

    @Test
    void tellsTheOtherAnswersAndFailsTheTypesThatAServerCutsShort() {
        // These would hide the answers of other switches.
        Set<Switch> hiding = EnumSet.of(Switch.TIMEOUT_NUMBER_ZERO, Switch.IDLE_READ_EMPTY, Switch.READS_CUT_ANYWHERE);
        rig = new Rig(
                temp,
                Stream.of(Switch.values())
                        .filter(variant -> !hiding.contains(variant))
                        .toArray(Switch[]::new));
        rig.server.wrapLog();

        SelfTestReport report = run();

        assertThat(report.checks())
                .filteredOn(check -> !check.passed())
                .extracting(Check::subject)
                .containsExactly("DECIMAL(32,1)", "INTERVAL DAY(3) TO FRACTION(3)");
        assertThat(answers(report))
                .containsExactly(
                        "yes",
                        "no",
                        "no",
                        "no",
                        "TIMEOUT with a number beyond the last record sent",
                        "no",
                        "decimal(32,255), of 17 bytes",
                        "interval day(3) to fraction, of 7 bytes",
                        "without its unchanged columns",
                        "refused with -9810, -12014",
                        "32000 bytes",
                        "yes",
                        "yes",
                        "no",
                        "no",
                        "by the first read, with -83713",
                        "yes",
                        "refused with -83706",
                        "refused with -83724",
                        "no",
                        "refused with -19816",
                        "no",
                        "yes",
                        "yes",
                        "no secondary",
                        "ALL",
                        "refused with -23197");
    }

    @Test
    void namesTheCauseWhereCaptureDoesNotWorkAtAll() {
        rig = new Rig(temp, Simulator.builder().withoutSyscdcv1().start());

        assertThatThrownBy(this::run).hasMessageContaining("syscdcv1.sql");
    }

    private SelfTestReport run() {
        return new SelfTest(rig.config, Simulator.DATABASE, temp, Map.of()).run();
    }

    private static List<String> answers(SelfTestReport report) {
        return report.observations().stream().map(Observation::answer).toList();
    }
}
