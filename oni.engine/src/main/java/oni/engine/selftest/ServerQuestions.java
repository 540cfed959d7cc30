package oni.engine.selftest;

import java.sql.SQLException;
import java.util.Objects;
import oni.engine.catalog.CatalogTable;
import oni.engine.source.Connector;
import oni.engine.source.Source;

/**
 * Asks what the tables of sysmaster show, and with which codes the server refuses things.
 *
 * @param inLatin1 opens syscdcv1 with a locale that is not UTF-8
 */
record ServerQuestions(Scratchpad pad, Survey survey, Connector inLatin1) {
    void ask() throws SQLException {
        Source source = pad.source();
        fullRowLogging(source);
        pendingAlter(source);
        survey.answer(
                "sysshmvals shows the boot time",
                source.bootTime().filter(time -> time > 0).isPresent());
        survey.answer(
                "syslogfil shows when a log was filled",
                source.fillTimeBefore(source.logWindow().head())
                        .filter(time -> time > 0)
                        .isPresent());
        survey.answer(
                "sysha_type shows",
                source.isSecondary()
                        .map(is -> is ? "a secondary" : "no secondary")
                        .orElse("nothing"));
        survey.answer(
                "USELASTCOMMITTED is",
                String.join(
                        ", ",
                        source.sql()
                                .query(
                                        "SELECT cf_effective FROM sysmaster:sysconfig WHERE cf_name ="
                                                + " 'USELASTCOMMITTED'",
                                        row -> Objects.requireNonNullElse(row.getString(1), "")
                                                .strip())));
        try (Source latin = inLatin1.connect()) {
            survey.attempt(
                    "opening syscdcv1 in a locale other than UTF-8 is",
                    () -> latin.openCdc().close());
        }
    }

    private void fullRowLogging(Source source) throws SQLException {
        CatalogTable table = pad.create("flag", "INTEGER");
        CatalogTable text = pad.create("simple_lob", "TEXT");
        boolean before = source.fullyLoggedPartitions().contains(table.partition());
        try (Tap tap = new Tap(pad)) {
            survey.attempt("capture without full row logging is", () -> tap.start(table));
            survey.attempt("capture of a TEXT column is", () -> tap.capture(text));
            tap.cdc.setFullRowLogging(table.name(), true);
        }
        survey.answer(
                "sysptnhdr shows full row logging",
                !before && source.fullyLoggedPartitions().contains(table.partition()));
        survey.attempt("an ALTER under full row logging is", () -> pad.execute(addColumn(table)));
    }

    /** The table is never captured, since IBM reports floods of errors from one whose ALTER is pending. */
    private void pendingAlter(Source source) throws SQLException {
        CatalogTable table = pad.create("altered", "INTEGER");
        pad.insert(table, 1, "1");
        pad.execute(addColumn(table));
        boolean pending = source.partitionsWithPendingAlter().contains(table.partition());
        pad.execute("UPDATE " + table.name().name() + " SET v = v + 1");
        boolean still = source.partitionsWithPendingAlter().contains(table.partition());
        survey.answer(
                "sysactptnhdr shows a pending in-place ALTER",
                !pending ? "no" : still ? "yes, even after an UPDATE of every row" : "yes");
    }

    private static String addColumn(CatalogTable table) {
        return "ALTER TABLE " + table.name().name() + " ADD w INTEGER";
    }
}
