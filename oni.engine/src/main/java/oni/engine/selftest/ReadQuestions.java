package oni.engine.selftest;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import oni.engine.catalog.CatalogTable;
import oni.engine.io.Deadline;
import oni.engine.selftest.Tap.Seen;
import oni.engine.source.CdcException;
import oni.engine.source.LogWindow;
import oni.engine.stream.RecordType;

/** Asks where a session starts, and when and where its reads end. */
record ReadQuestions(Scratchpad pad, Survey survey) {
    private static final long ONE_LOG = 1L << Integer.SIZE;
    private static final int MANY_ROWS = 120;
    private static final int WIDE_ROW_BYTES = 1000;
    private static final int TRIES = 3;
    private static final Duration READ_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration NEARLY_THAT = Duration.ofMillis(900);

    void ask() throws SQLException {
        CatalogTable table = pad.create("reads", "LVARCHAR(" + WIDE_ROW_BYTES + ")");
        long begin;
        try (Tap tap = new Tap(pad)) {
            tap.capture(table);
            tap.cdc.activate(0);
            manyRows(tap, table);
            begin = usedPages(tap, table);
        }
        try (Tap tap = new Tap(pad)) {
            tap.capture(table);
            tap.cdc.activate(begin);
            survey.answer(
                    "the record at the start position is sent",
                    tap.drain().stream().anyMatch(seen -> seen.type() == RecordType.BEGINTX && seen.lsn() == begin));
        }
        LogWindow window = pad.source().logWindow();
        survey.answer("a position beyond the log is refused", refusal(table, window.beyondHead() + ONE_LOG));
        survey.answer(
                "a position that has left the logs is refused",
                window.oldest() > ONE_LOG
                        ? refusal(table, window.oldest() - ONE_LOG)
                        : "not known: no log has been used again yet");
        survey.answer("a partly filled read waits for the session's timeout", partialReadWaits(table));
    }

    private void manyRows(Tap tap, CatalogTable table) throws SQLException {
        for (int id = 1; id <= MANY_ROWS; id++) {
            pad.insert(table, id, "'" + "x".repeat(WIDE_ROW_BYTES) + "'");
        }
        tap.drain();
        survey.answer(
                "the first read of " + Tap.READ_BYTES + " bytes from a backlog brings",
                tap.firstReadBytes() + " bytes");
        survey.answer("a TABSCHEMA is repeated within " + MANY_ROWS + " rows", tap.schemas.size() > 1);
    }

    /** Returns the LSN of a BEGIN. It tries more than once, since others write too and a commit may end a page. */
    private long usedPages(Tap tap, CatalogTable table) throws SQLException {
        List<Long> heads = new ArrayList<>();
        for (int id = 1; id <= TRIES; id++) {
            pad.insert(table, -id, "''");
            heads.add(pad.source().logWindow().head());
        }
        List<Seen> seen = tap.drain();
        List<Seen> inserts = seen.stream()
                .filter(record -> record.type() == RecordType.INSERT)
                .toList();
        long fewest = Long.MAX_VALUE;
        for (int index = 0; index < Math.min(TRIES, inserts.size()); index++) {
            fewest = Math.min(
                    fewest,
                    LogWindow.pagesBetween(
                            LogWindow.startOfPage(inserts.get(index).lsn()), heads.get(index)));
        }
        survey.answer(
                "syslogs.used counts the page of the latest record",
                fewest == 0 ? "no" : fewest == 1 ? "yes" : "not known: the server is too busy");
        Seen insert = Tap.require(seen, RecordType.INSERT);
        List<Seen> earlier = seen.subList(0, seen.indexOf(insert)).stream()
                .filter(record -> record.txid() == insert.txid())
                .toList();
        return Tap.require(earlier, RecordType.BEGINTX).lsn();
    }

    private String refusal(CatalogTable table, long lsn) throws SQLException {
        String when = "by cdc_activatesess";
        try (Tap tap = new Tap(pad)) {
            tap.capture(table);
            tap.cdc.activate(lsn);
            when = "by the first read";
            tap.drain();
            return "no";
        } catch (CdcException e) {
            return when + ", with " + e.getErrorCode();
        }
    }

    /** One quick read settles it, while a slow one may be the fault of a busy machine. */
    private boolean partialReadWaits(CatalogTable table) throws SQLException {
        try (Tap tap = new Tap(pad, READ_TIMEOUT)) {
            tap.capture(table);
            tap.cdc.activate(0);
            for (int id = 1; id <= TRIES; id++) {
                pad.insert(table, MANY_ROWS + id, "''");
                Deadline slow = Deadline.in(NEARLY_THAT);
                tap.cdc.read(new byte[Tap.READ_BYTES]);
                if (!slow.hasPassed()) {
                    return false;
                }
            }
            return true;
        }
    }
}
