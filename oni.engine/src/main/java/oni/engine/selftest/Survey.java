package oni.engine.selftest;

import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import oni.engine.catalog.CatalogTable;
import oni.engine.daemon.SelfTestReport.Observation;
import oni.engine.selftest.Tap.Seen;
import oni.engine.source.CdcException;
import oni.engine.source.LogWindow;
import oni.engine.stream.RecordType;
import oni.engine.stream.TableSchema;

/** Asks the server the questions that IBM's documents leave open. The engine is written to bear either answer. */
final class Survey {
    private static final String TEXT = Scratchpad.PREFIX + "text";
    private static final String OTHER = Scratchpad.PREFIX + "other";
    private static final List<String> DISPUTED = List.of("DECIMAL(32)", "INTERVAL DAY(3) TO FRACTION(3)");
    private static final int KEY_BYTES = 4;
    private static final int FIRST_SIZE_AT = 36;
    private static final int PAYLOAD_SIZE_AT = 4;
    private static final int SHORT_TEXT_BYTES = 3;

    private final Scratchpad pad;
    private final List<Observation> observations = new ArrayList<>();

    Survey(Scratchpad pad) {
        this.pad = pad;
    }

    /** Returns what has been answered so far. */
    List<Observation> observations() {
        return List.copyOf(observations);
    }

    void run() throws SQLException {
        pad.create(TEXT, "VARCHAR(20,10)");
        pad.create(OTHER, "INTEGER");
        CatalogTable text = pad.find(TEXT);
        long begin;
        try (Tap tap = new Tap(pad)) {
            tap.capture(text);
            tap.cdc.activate(0);
            answer(
                    "sysptnhdr shows full row logging",
                    pad.source().fullyLoggedPartitions().contains(text.partition()));
            begin = rows(tap);
            otherTables(tap);
            widths(tap);
        }
        try (Tap tap = new Tap(pad)) {
            tap.capture(text);
            tap.cdc.activate(begin);
            answer(
                    "the record at the start position is sent",
                    tap.drain().stream().anyMatch(seen -> seen.type() == RecordType.BEGINTX && seen.lsn() == begin));
        }
        LogWindow window = pad.source().logWindow();
        long oneLog = 1L << Integer.SIZE;
        answer("a position beyond the log is refused", refusal(text, window.beyondHead() + oneLog));
        answer(
                "a position that has left the logs is refused",
                window.oldest() > oneLog
                        ? refusal(text, window.oldest() - oneLog)
                        : "not known: no log has been used again yet");
    }

    /** Returns the LSN of a BEGIN. */
    private long rows(Tap tap) throws SQLException {
        pad.execute("INSERT INTO " + TEXT + " VALUES (1, 'ab')", "UPDATE " + TEXT + " SET v = v");
        List<Seen> seen = tap.drain();
        Seen insert = last(seen, RecordType.INSERT).orElseThrow(() -> new SQLException("no INSERT was sent"));
        ByteBuffer raw = ByteBuffer.wrap(insert.raw().array());
        int textBytes = raw.getInt(PAYLOAD_SIZE_AT) - KEY_BYTES;
        answer("a VARCHAR is padded to its reserve", textBytes > SHORT_TEXT_BYTES);
        answer("the sizes of variable-length columns are big-endian", raw.getInt(FIRST_SIZE_AT) == textBytes);
        answer(
                "an update that changes nothing is sent",
                last(seen, RecordType.UPDAFT).isPresent());
        return seen.subList(0, seen.indexOf(insert)).stream()
                .filter(record -> record.type() == RecordType.BEGINTX && record.txid() == insert.txid())
                .mapToLong(Seen::lsn)
                .max()
                .orElseThrow(() -> new SQLException("no BEGINTX was sent"));
    }

    private void otherTables(Tap tap) throws SQLException {
        pad.execute("INSERT INTO " + TEXT + " VALUES (2, 'ab')");
        long before = last(tap.drain(), RecordType.COMMTX).map(Seen::lsn).orElse(0L);
        pad.execute("INSERT INTO " + OTHER + " VALUES (1, 1)");
        List<Seen> seen = tap.drain();
        Optional<Long> commit = last(seen, RecordType.COMMTX).map(Seen::lsn);
        answer("transactions without a captured row are sent", commit.isPresent());
        Optional<Long> timeout = last(seen, RecordType.TIMEOUT).map(Seen::lsn);
        answer(
                "an idle read brings",
                timeout.map(lsn -> lsn == 0
                                ? "TIMEOUT with 0"
                                : lsn > commit.orElse(before)
                                        ? "TIMEOUT with a number beyond the last record sent"
                                        : "TIMEOUT with the number of a record that was sent")
                        .orElse("no bytes"));

        CatalogTable other = pad.find(OTHER);
        tap.cdc.setFullRowLogging(other.name(), true);
        pad.execute("INSERT INTO " + OTHER + " VALUES (2, 2)");
        tap.capture(other);
        answer(
                "a table added to a session is read from the session's position",
                last(tap.drain(), RecordType.INSERT).isPresent());
    }

    private void widths(Tap tap) throws SQLException {
        for (String type : DISPUTED) {
            String table = Scratchpad.PREFIX + "width" + DISPUTED.indexOf(type);
            pad.create(table, type);
            tap.schemas.clear();
            tap.capture(pad.find(table));
            tap.drain();
            answer(
                    "TABSCHEMA describes " + type + " as",
                    tap.schemas.stream().map(Survey::describe).distinct().collect(Collectors.joining("; ")));
        }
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

    private static String describe(TableSchema schema) {
        return schema.columns().get(schema.columns().size() - 1).type() + ", of " + (schema.fixedBytes() - KEY_BYTES)
                + " bytes";
    }

    private static Optional<Seen> last(List<Seen> seen, RecordType type) {
        return seen.stream().filter(record -> record.type() == type).reduce((earlier, later) -> later);
    }

    private void answer(String question, boolean yes) {
        answer(question, yes ? "yes" : "no");
    }

    private void answer(String question, String answer) {
        observations.add(new Observation(question, answer));
    }
}
