package oni.format.json;

import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import oni.api.change.Bytes;
import oni.api.change.JournalEntry;
import oni.api.change.Position;
import oni.api.change.Transaction;
import oni.format.text.Digits;
import oni.format.text.Snippet;

/** Writes what a transaction says of itself as JSON fields. Not safe for use by several threads. */
public final class TransactionJson {
    private static final Snippet TXID = new Snippet("\"txid\":");
    private static final Snippet WORKER_ID = new Snippet(",\"worker_id\":");
    private static final Snippet USERID = new Snippet(",\"userid\":");
    private static final byte[] NOT_STARTED = Json.bytes(",\"started\":null");
    private static final byte[] NOT_COMMITTED = Json.bytes(",\"committed\":null,\"begin_lsn\":\"");
    private static final Snippet COMMIT_LSN = new Snippet("\",\"commit_lsn\":\"");
    private static final byte[][] FLAGS = {
        flags(false, false), flags(false, true), flags(true, false), flags(true, true)
    };

    private final Remembered<String> user = new Remembered<>(name -> ",\"user\":" + Json.quote(name));
    private final Remembered<Instant> started = new Remembered<>(time -> ",\"started\":\"" + time + '"');
    private final Remembered<Instant> committed =
            new Remembered<>(time -> ",\"committed\":\"" + time + "\",\"begin_lsn\":\"");
    private long journalId;
    private byte[] positionOpening = positionOpening(0);

    /** Starts with nothing remembered. */
    public TransactionJson() {}

    /** Appends the fields, without a brace or comma at either end. */
    public void appendFields(Transaction transaction, Bytes target) {
        Digits.appendDecimal(transaction.txid(), TXID.appendTo(target));
        Digits.appendDecimal(transaction.workerId(), WORKER_ID.appendTo(target));
        Digits.appendDecimal(transaction.userId(), USERID.appendTo(target));
        Optional<String> name = transaction.user();
        if (name.isPresent()) {
            target.append(user.of(name.get()));
        }
        Optional<Instant> start = transaction.started();
        target.append(start.isPresent() ? started.of(start.get()) : NOT_STARTED);
        Optional<Instant> commit = transaction.committed();
        target.append(commit.isPresent() ? committed.of(commit.get()) : NOT_COMMITTED);
        Digits.appendLsn(transaction.beginLsn(), target);
        Digits.appendLsn(transaction.commitLsn(), COMMIT_LSN.appendTo(target));
        target.append(FLAGS[(transaction.hasBegin() ? 2 : 0) + (transaction.hasCommit() ? 1 : 0)]);
        if (transaction instanceof JournalEntry entry) {
            appendPosition(entry.position(), target);
        }
    }

    private void appendPosition(Position position, Bytes target) {
        if (position.journalId() != journalId) {
            journalId = position.journalId();
            positionOpening = positionOpening(journalId);
        }
        Digits.appendDecimal(position.sequence(), target.append(positionOpening));
        target.append('"');
    }

    private static byte[] positionOpening(long journalId) {
        return Json.bytes(",\"position\":\"" + HexFormat.of().toHexDigits(journalId) + ":");
    }

    private static byte[] flags(boolean hasBegin, boolean hasCommit) {
        return Json.bytes("\",\"has_begin\":" + hasBegin + ",\"has_commit\":" + hasCommit);
    }
}
