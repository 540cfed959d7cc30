package oni.engine.selftest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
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
                        "yes",
                        "no",
                        "yes",
                        "yes",
                        "yes",
                        "TIMEOUT with the number of a record that was sent",
                        "yes",
                        "decimal(32), of 18 bytes",
                        "interval day(3) to fraction(3), of 8 bytes",
                        "yes",
                        "by cdc_activatesess, with -83713",
                        "not known: no log has been used again yet");
        assertThat(rig.rows("systables WHERE tabid >= 100")).isEmpty();
        Rig.eventually(() -> assertThat(rig.server.openConnections()).isZero());
    }

    @Test
    void tellsTheOtherAnswersAndFailsTheTypesThatAServerCutsShort() {
        rig = new Rig(
                temp,
                Switch.FULL_ROW_LOGGING_FLAG_HIDDEN,
                Switch.VARCHAR_PADDED,
                Switch.SIZES_IN_HOST_ORDER,
                Switch.NO_OP_UPDATES_OMITTED,
                Switch.EMPTY_TRANSACTIONS_OMITTED,
                Switch.TIMEOUT_NUMBER_ADVANCES,
                Switch.LATE_CAPTURE_STARTS_AT_LOG_END,
                Switch.TABSCHEMA_OTHER_SPELLING,
                Switch.DECIMAL_WIDTH_CAPPED,
                Switch.INTERVAL_WIDTH_NARROW,
                Switch.START_EXCLUSIVE,
                Switch.FUTURE_POSITION_WAITS,
                Switch.LOST_POSITION_FAILS_FIRST_READ);
        rig.server.wrapLog();

        SelfTestReport report = run();

        assertThat(report.checks())
                .filteredOn(check -> !check.passed())
                .extracting(Check::subject)
                .containsExactly("DECIMAL(32,1)", "INTERVAL DAY(3) TO FRACTION(3)");
        assertThat(answers(report))
                .containsExactly(
                        "no",
                        "yes",
                        "no",
                        "no",
                        "no",
                        "TIMEOUT with a number beyond the last record sent",
                        "no",
                        "decimal(32,255), of 17 bytes",
                        "interval day(3) to fraction, of 7 bytes",
                        "no",
                        "no",
                        "by the first read, with -83713");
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
