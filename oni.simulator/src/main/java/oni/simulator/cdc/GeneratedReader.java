package oni.simulator.cdc;

import static oni.simulator.log.GeneratedSpan.ROUND;
import static oni.simulator.log.GeneratedSpan.SLOTS_PER_CHANGE;
import static oni.simulator.log.GeneratedSpan.SLOT_LSNS;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import oni.simulator.catalog.Partition;
import oni.simulator.log.GeneratedSpan;
import oni.simulator.log.Operation;
import oni.simulator.type.Bytes;
import org.jspecify.annotations.Nullable;

/** Serves a generated span by copying ready-made records and patching their numbers and keys. */
final class GeneratedReader {
    private static final int BEGIN_SLOT = 0;
    private static final int FIRST_IMAGE_SLOT = 1;
    private static final int SECOND_IMAGE_SLOT = 2;
    private static final int COMMIT_SLOT = 3;
    private static final int FIRST_TXID = 2000;
    private static final int TXIDS = 8;

    private final GeneratedSpan span;
    private final @Nullable Templates[] templates;
    private final Map<List<String>, byte[] @Nullable []> recordsByColumns = new HashMap<>();
    private long lastSent;

    /** A captured table's row records, made as they are first needed and shared with tables of the same columns. */
    private final class Templates {
        private final Capture capture;
        private final int keyOffset;
        private final byte[] @Nullable [] records;

        Templates(Capture capture) {
            this.capture = capture;
            this.records = recordsByColumns.computeIfAbsent(
                    capture.columnNames(), names -> new byte[GeneratedSpan.VARIANTS][]);
            this.keyOffset = capture.offsetOf(capture.table().columns().get(0));
        }

        void write(Bytes out, Operation operation, long lsn, int txid, int key, int version) {
            int variant = GeneratedSpan.variant(key, version);
            byte[] template = records[variant];
            if (template == null) {
                Bytes made = new Bytes();
                capture.writeRow(
                        made, operation, 0, 0, GeneratedSpan.row(span.shape().rows(), 0, variant));
                template = made.toArray();
                records[variant] = template;
            }
            int start = out.size();
            out.put(template);
            out.setI32(start + Records.NUMBER_OFFSET, operation.recordNumber());
            out.setI64(start + Records.LSN_OFFSET, lsn);
            out.setI32(start + Records.TXID_OFFSET, txid);
            out.setI32(start + Records.USER_DATA_OFFSET, capture.userData());
            if (keyOffset >= 0) {
                out.setI32(start + keyOffset, key);
            }
        }
    }

    GeneratedReader(GeneratedSpan span, Map<Partition, Capture> captures) {
        this.span = span;
        this.templates = new Templates[span.tables().size()];
        for (int i = 0; i < templates.length; i++) {
            Capture capture = captures.get(span.tables().get(i).partition());
            templates[i] = capture == null || capture.fromLsn() > span.firstLsn() ? null : new Templates(capture);
        }
    }

    boolean serves(GeneratedSpan other) {
        return span.firstLsn() == other.firstLsn();
    }

    long lastSent() {
        return lastSent;
    }

    /** Writes records from a position on until the outbox is full or the span ends, and returns the next position. */
    long fill(Outbox outbox, long from) {
        long slot = Math.max(0, (from - span.firstLsn() + SLOT_LSNS - 1) / SLOT_LSNS);
        long changes = span.shape().changes();
        long perTransaction = span.shape().rowsPerTransaction();
        long change = slot / SLOTS_PER_CHANGE;
        long transaction = change / perTransaction;
        long inTransaction = change % perTransaction;
        for (; change < changes && !outbox.isFull(); slot++) {
            long lsn = span.firstLsn() + slot * SLOT_LSNS;
            int txid = FIRST_TXID + (int) (transaction % TXIDS);
            int part = (int) (slot % SLOTS_PER_CHANGE);
            if (part == BEGIN_SLOT && inTransaction == 0) {
                Records.begin(outbox.next(), lsn, txid, span.epochSecond(), span.uid());
                lastSent = lsn;
            } else if (part == FIRST_IMAGE_SLOT || part == SECOND_IMAGE_SLOT) {
                writeImage(outbox, span.changesBefore() + change, part == SECOND_IMAGE_SLOT, lsn, txid);
            } else if (part == COMMIT_SLOT) {
                change++;
                if (++inTransaction == perTransaction || change == changes) {
                    Records.commit(outbox.next(), lsn, txid, span.epochSecond());
                    lastSent = lsn;
                    inTransaction = 0;
                    transaction++;
                }
            }
        }
        return span.firstLsn() + (slot - 1) * SLOT_LSNS + 1;
    }

    private void writeImage(Outbox outbox, long change, boolean second, long lsn, int txid) {
        int step = (int) (change % ROUND);
        Operation operation = GeneratedSpan.operation(step);
        if (second && operation != Operation.UPDATE_BEFORE) {
            return;
        }
        int turn = (int) (change / ROUND);
        Templates table = templates[turn % templates.length];
        if (table != null) {
            int key = GeneratedSpan.key(turn / templates.length, step);
            int version = GeneratedSpan.version(step) + (second ? 1 : 0);
            table.write(outbox.next(), second ? Operation.UPDATE_AFTER : operation, lsn, txid, key, version);
            lastSent = lsn;
        }
    }
}
