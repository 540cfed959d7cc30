package oni.engine.selftest;

import com.informix.jdbc.IfxLocator;
import com.informix.jdbc.IfxSmartBlob;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import oni.api.change.Bytes;
import oni.api.engine.OniException;
import oni.engine.catalog.CatalogTable;
import oni.engine.row.Encoding;
import oni.engine.selftest.Tap.Seen;
import oni.engine.source.CdcException;
import oni.engine.source.LobReader;
import oni.engine.stream.RecordType;
import oni.engine.stream.TableSchema;

/** Asks which records the stream has, and what they hold. */
record RecordQuestions(Scratchpad pad, Survey survey) {
    private static final List<String> DISPUTED = List.of("DECIMAL(32)", "INTERVAL DAY(3) TO FRACTION(3)");
    private static final int KEY_BYTES = 4;
    private static final int FIRST_SIZE_AT = 36;
    private static final int PAYLOAD_SIZE_AT = 4;
    private static final int SHORT_TEXT_BYTES = 3;

    void ask() throws SQLException {
        try (Tap tap = new Tap(pad)) {
            CatalogTable text = pad.create("text", "VARCHAR(20,10)");
            tap.capture(text);
            tap.cdc.activate(0);
            rows(tap, text);
            otherTables(tap, text);
            widths(tap);
        }
        updateWithoutFullRowLogging();
    }

    /** This one needs an sbspace, and so is asked apart. */
    void askOfAVanishedLob() throws SQLException {
        CatalogTable table = pad.create("lob", "BLOB");
        Bytes raw;
        try (Tap tap = new Tap(pad)) {
            tap.capture(table);
            tap.cdc.activate(0);
            pad.insert(table, 1, "?");
            raw = Tap.require(tap.drain(), RecordType.INSERT).raw();
        }
        pad.execute("DELETE FROM " + table.name().name());
        IfxLocator locator =
                new IfxLocator(Arrays.copyOfRange(raw.array(), raw.length() - Encoding.LOCATOR_BYTES, raw.length()));
        IfxSmartBlob lobs = new IfxSmartBlob(pad.source().sql().connection()).disableFinalize(true);
        String question = "opening the BLOB of a deleted row is";
        try {
            lobs.IfxLoClose(lobs.IfxLoOpen(locator, IfxSmartBlob.LO_RDONLY));
            survey.answer(question, "accepted");
        } catch (SQLException e) {
            if (!LobReader.isGone(e)) {
                throw new OniException(
                        "a deleted BLOB is refused with " + Survey.codes(e) + ", which would hold up"
                                + " capture. Exclude BLOB and CLOB columns",
                        e);
            }
            survey.answer(question, "refused with " + Survey.codes(e));
        }
    }

    private void rows(Tap tap, CatalogTable text) throws SQLException {
        pad.insert(text, 1, "'ab'");
        pad.execute("UPDATE " + text.name().name() + " SET v = v");
        List<Seen> seen = tap.drain();
        ByteBuffer raw =
                ByteBuffer.wrap(Tap.require(seen, RecordType.INSERT).raw().array());
        int textBytes = raw.getInt(PAYLOAD_SIZE_AT) - KEY_BYTES;
        survey.answer("a VARCHAR is padded to its reserve", textBytes > SHORT_TEXT_BYTES);
        survey.answer("the sizes of variable-length columns are big-endian", raw.getInt(FIRST_SIZE_AT) == textBytes);
        survey.answer(
                "an update that changes nothing is sent",
                Tap.last(seen, RecordType.UPDAFT).isPresent());
    }

    private void otherTables(Tap tap, CatalogTable text) throws SQLException {
        CatalogTable other = pad.create("other", "INTEGER");
        pad.insert(text, 2, "'ab'");
        long before = Tap.require(tap.drain(), RecordType.COMMTX).lsn();
        pad.insert(other, 1, "1");
        List<Seen> seen = tap.drain();
        Optional<Long> commit = Tap.last(seen, RecordType.COMMTX).map(Seen::lsn);
        survey.answer("transactions without a captured row are sent", commit.isPresent());
        survey.answer(
                "an idle read brings",
                Tap.last(seen, RecordType.TIMEOUT)
                        .map(timeout -> timeout.lsn() == 0
                                ? "TIMEOUT with 0"
                                : timeout.lsn() > commit.orElse(before)
                                        ? "TIMEOUT with a number beyond the last record sent"
                                        : "TIMEOUT with the number of a record that was sent")
                        .orElse("no bytes"));

        tap.cdc.setFullRowLogging(other.name(), true);
        pad.insert(other, 2, "2");
        tap.capture(other);
        survey.answer(
                "a table added to a session is read from the session's position",
                Tap.last(tap.drain(), RecordType.INSERT).isPresent());
    }

    private void widths(Tap tap) throws SQLException {
        for (String type : DISPUTED) {
            tap.capture(pad.create("width" + DISPUTED.indexOf(type), type));
            tap.schemas.clear();
            tap.drain();
            survey.answer(
                    "TABSCHEMA describes " + type + " as",
                    tap.schemas.stream()
                            .map(RecordQuestions::describe)
                            .distinct()
                            .collect(Collectors.joining("; ")));
        }
    }

    private void updateWithoutFullRowLogging() throws SQLException {
        CatalogTable table = pad.create("unlogged", "VARCHAR(20)");
        long before = pad.source().logWindow().beforeHead();
        pad.insert(table, 1, "'unchanged'");
        pad.execute("UPDATE " + table.name().name() + " SET id = 2");
        String question = "an update from before full row logging comes";
        try (Tap tap = new Tap(pad)) {
            tap.capture(table);
            tap.cdc.activate(before);
            survey.answer(
                    question,
                    Tap.last(tap.drain(), RecordType.UPDAFT)
                            .map(image -> new String(image.raw().toArray(), StandardCharsets.ISO_8859_1))
                            .map(image -> image.contains("unchanged") ? "whole" : "without its unchanged columns")
                            .orElse("not at all"));
        } catch (CdcException e) {
            survey.answer(question, "as the error " + e.getErrorCode());
        }
    }

    private static String describe(TableSchema schema) {
        return schema.columns().get(schema.columns().size() - 1).type() + ", of " + (schema.fixedBytes() - KEY_BYTES)
                + " bytes";
    }
}
