package oni.engine.capture;

import java.sql.SQLException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import oni.api.change.Bytes;
import oni.api.change.Column;
import oni.api.change.Kind;
import oni.api.change.Lsn;
import oni.engine.assembler.ChangeBuffer;
import oni.engine.row.BadRowException;
import oni.engine.row.BigEndian;
import oni.engine.row.Layout;
import oni.engine.row.StoredRow;
import oni.engine.row.TextDecoder;
import oni.engine.source.LobReader;
import oni.engine.source.Reselect;
import oni.engine.source.Source;
import oni.engine.transaction.ChangeReader;
import oni.engine.transaction.Chunks;

/**
 * Adds the content of large objects to a transaction's after images. That waits for the commit, since until then the
 * writer holds locks on them. The old content of a before image is gone by then.
 */
final class LobFetch {
    private final CaptureContext context;
    private final BooleanSupplier stopping;
    private final LobReader lobs;
    private final Reselects reselects;
    private final TextDecoder text;
    private final ChangeReader reader;

    LobFetch(CaptureContext context, Source source, Reselects reselects, BooleanSupplier stopping) {
        this.reselects = reselects;
        this.context = context;
        this.stopping = stopping;
        lobs = new LobReader(source.sql(), context.config().get().source().maxLobBytes());
        text = new TextDecoder(source.facts().charset());
        reader = new ChangeReader(context.journal()::layout);
    }

    void copyWithContent(Chunks changes, ChangeBuffer target) throws SQLException, BadRowException {
        ChangeReader change = reader.over(changes);
        int gone = 0;
        while (change.next()) {
            if (stopping.getAsBoolean()) {
                throw new EndOfSession(EndOfSession.Reason.REQUESTED);
            }
            Bytes out = target.open(change.code(), change.layout().id(), change.lsn());
            int imagesAt = out.length();
            int beforeLength = change.copyImages(out);
            StoredRow row = change.after();
            int rowAt = imagesAt + beforeLength;
            if (row != null) {
                for (int column : change.layout().lobColumns()) {
                    Reselect byKey = row.locator(column) == null ? null : reselects.of(change.layout(), column);
                    boolean found = byKey == null
                            ? attach(change, row, column, out)
                            : reselect(byKey, change, column, out, rowAt);
                    gone += found ? 0 : 1;
                }
            }
            target.closeChange(beforeLength);
        }
        if (gone > 0) {
            context.log()
                    .warn(
                            "LOB",
                            gone + " large objects were replaced or deleted before they could be read. They"
                                    + " are delivered as not captured; the later change brings what replaced them.");
        }
    }

    /** Returns false if the content is gone. */
    private boolean attach(ChangeReader change, StoredRow row, int index, Bytes out)
            throws SQLException, BadRowException {
        int lengthAt = out.length();
        out.append(new byte[Integer.BYTES]);
        byte[] locator = row.locator(index);
        LobReader.Outcome outcome = locator == null ? LobReader.Outcome.GONE : lobs.read(locator, out);
        Column column = row.table().columns().get(index);
        int contentAt = lengthAt + Integer.BYTES;
        if (outcome == LobReader.Outcome.TOO_LARGE) {
            throw unreadable(change, column, "is larger than source.max_lob_bytes. Raise that, or exclude the column");
        }
        if (column.type().kind() == Kind.CLOB && !text.isValid(out.array(), contentAt, out.length())) {
            throw unreadable(change, column, "is not text in the database's code set. Check source.charset");
        }
        boolean read = outcome == LobReader.Outcome.READ;
        BigEndian.putInt(out.array(), lengthAt, read ? out.length() - contentAt : Layout.NOT_CAPTURED);
        return read || locator == null;
    }

    /** Returns false if the row is gone. */
    private static boolean reselect(Reselect query, ChangeReader change, int column, Bytes out, int rowAt)
            throws SQLException, BadRowException {
        int lengthAt = out.length();
        out.append(new byte[Integer.BYTES]);
        Reselect.Outcome outcome;
        try {
            outcome = query.read(Objects.requireNonNull(change.after()), out);
        } catch (BadRowException e) {
            throw new BadRowException("in " + change.table().qualifiedName() + " at LSN " + Lsn.format(change.lsn())
                    + ", " + e.getMessage());
        }
        if (outcome == Reselect.Outcome.NULL) {
            change.layout().clearLocator(column, out.array(), rowAt);
        }
        int length = out.length() - lengthAt - Integer.BYTES;
        BigEndian.putInt(out.array(), lengthAt, outcome == Reselect.Outcome.READ ? length : Layout.NOT_CAPTURED);
        return outcome != Reselect.Outcome.GONE;
    }

    private static BadRowException unreadable(ChangeReader change, Column column, String problem) {
        return new BadRowException("column " + column.name() + " of "
                + change.table().qualifiedName() + " at LSN " + Lsn.format(change.lsn()) + " " + problem);
    }
}
