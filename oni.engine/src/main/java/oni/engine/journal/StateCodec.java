package oni.engine.journal;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import oni.api.change.Column;
import oni.api.change.ColumnType;
import oni.api.change.Table;
import oni.engine.row.Encoding;
import oni.engine.row.Layout;
import oni.engine.row.TypeText;
import oni.engine.transaction.Begin;
import oni.engine.transaction.Checkpoint;

/**
 * The payloads of the frames that hold state. Strings are in {@link DataOutputStream#writeUTF}'s form, and a list is a
 * count of 4 and its items.
 *
 * <pre>
 * CHECKPOINT  begin, [last commit: LSN 8, txid 4, time 8, its begin LSN 8, may be absent 1]
 * LAYOUT      id 4, database, owner, name, charset, list of (name, declaration, nullable 1),
 *             then lists of 4: key, order, widths, columns in UTF-8
 * NOTE        key, list of (field, value); an empty list removes the note
 * </pre>
 */
final class StateCodec {
    private static final int FINGERPRINT_BYTES = 29;
    // Readers keep arrays by id.
    private static final int MAX_LAYOUT_ID = 1 << 22;

    private StateCodec() {}

    private interface Writer {
        void write(DataOutputStream out) throws IOException;
    }

    static byte[] encode(Checkpoint checkpoint) {
        Checkpoint.Fingerprint last = checkpoint.last();
        ByteBuffer out = ByteBuffer.allocate(EntryHead.BEGIN_BYTES + (last == null ? 0 : FINGERPRINT_BYTES));
        EntryHead.put(checkpoint.restart(), out);
        if (last != null) {
            out.putLong(last.lsn()).putInt(last.txid()).putLong(last.time()).putLong(last.beginLsn());
            out.put((byte) (last.mayBeAbsent() ? 1 : 0));
        }
        return out.array();
    }

    static Checkpoint checkpoint(ByteBuffer in) {
        Begin restart = EntryHead.getBegin(in);
        return new Checkpoint(
                restart,
                in.hasRemaining()
                        ? new Checkpoint.Fingerprint(
                                in.getLong(), in.getInt(), in.getLong(), in.getLong(), in.get() != 0)
                        : null);
    }

    static byte[] encode(Layout layout) {
        Table table = layout.table();
        return bytes(out -> {
            out.writeInt(layout.id());
            for (String name : List.of(
                    table.database(),
                    table.owner(),
                    table.name(),
                    layout.shape().charset().name())) {
                out.writeUTF(name);
            }
            out.writeInt(table.columns().size());
            for (Column column : table.columns()) {
                out.writeUTF(column.name());
                out.writeUTF(column.type().declaration());
                out.writeBoolean(column.nullable());
            }
            for (List<Integer> numbers : List.of(
                    table.key(),
                    layout.shape().order(),
                    layout.shape().widths(),
                    layout.shape().utf8Columns())) {
                out.writeInt(numbers.size());
                for (int number : numbers) {
                    out.writeInt(number);
                }
            }
        });
    }

    static Layout layout(DataInputStream in) throws IOException {
        int id = in.readInt();
        String database = in.readUTF();
        String owner = in.readUTF();
        String name = in.readUTF();
        Charset charset = Charset.forName(in.readUTF());
        List<Column> columns = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            String column = in.readUTF();
            ColumnType type =
                    TypeText.parse(in.readUTF()).orElseThrow(() -> new IOException(column + " has an unknown type"));
            columns.add(new Column(column, type, in.readBoolean()));
        }
        Table table = new Table(database, owner, name, columns, numbers(in));
        Layout.Shape shape = new Layout.Shape(table, charset, numbers(in), numbers(in), numbers(in));
        if (id < 0 || id > MAX_LAYOUT_ID || !fitsItsColumns(shape)) {
            throw new IOException("a layout's numbers do not fit its columns");
        }
        return new Layout(id, shape);
    }

    private static boolean fitsItsColumns(Layout.Shape shape) {
        List<Column> columns = shape.table().columns();
        List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
        return shape.order().stream().sorted().toList().equals(all)
                && shape.table().key().stream().allMatch(column -> column >= 0 && column < all.size())
                && shape.widths().size() == all.size()
                && all.stream()
                        .allMatch(column -> fits(
                                shape.widths().get(column), columns.get(column).type()));
    }

    // A server may send some types a byte narrower.
    private static boolean fits(int width, ColumnType type) {
        return width == Encoding.width(type) || (width > 0 && width == Encoding.width(type) - 1);
    }

    static byte[] encode(String key, Map<String, String> fields) {
        return bytes(out -> {
            out.writeUTF(key);
            out.writeInt(fields.size());
            for (Map.Entry<String, String> field : fields.entrySet()) {
                out.writeUTF(field.getKey());
                out.writeUTF(field.getValue());
            }
        });
    }

    static Map.Entry<String, Map<String, String>> note(DataInputStream in) throws IOException {
        String key = in.readUTF();
        Map<String, String> fields = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            fields.put(in.readUTF(), in.readUTF());
        }
        return Map.entry(key, fields);
    }

    private static List<Integer> numbers(DataInputStream in) throws IOException {
        List<Integer> numbers = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            numbers.add(in.readInt());
        }
        return List.copyOf(numbers);
    }

    private static byte[] bytes(Writer writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            writer.write(new DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
