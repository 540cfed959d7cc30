package oni.format.json;

import java.io.IOException;
import java.io.OutputStream;
import oni.api.change.Bytes;
import oni.api.change.ChangeCursor;
import oni.api.change.Transaction;
import oni.format.text.OutputBuffer;
import oni.format.text.PerTable;
import oni.format.text.Snippet;
import oni.format.text.TransactionWriter;

/** Writes each transaction as one JSON object on a line of its own. */
public final class JsonWriter implements TransactionWriter {
    private static final Snippet RECORDS = new Snippet(",\"records\":[");
    private static final Snippet END = new Snippet("]}\n");

    private final OutputBuffer buffer;
    private final TransactionJson transactions = new TransactionJson();
    private final PerTable<RecordJson> records = new PerTable<>(RecordJson::new);

    /** Takes the stream, which needs no buffer of its own and is never closed. */
    public JsonWriter(OutputStream out) {
        buffer = new OutputBuffer(out);
    }

    @Override
    public void write(Transaction transaction) throws IOException {
        Bytes text = buffer.next();
        transactions.appendFields(transaction, text.append('{'));
        RECORDS.appendTo(text);
        ChangeCursor change = transaction.changes();
        for (boolean first = true; change.next(); first = false) {
            if (!first) {
                text = buffer.next().append(',');
            }
            records.get(change.table()).appendOpen(change, text);
            text.append('}');
        }
        END.appendTo(text);
    }

    @Override
    public void flush() throws IOException {
        buffer.flush();
    }
}
