package oni.format.sql;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import oni.api.change.Bytes;
import oni.api.change.Change;
import oni.api.change.Row;
import org.jspecify.annotations.Nullable;

/** Writes the changes of one table as statements with literals. */
final class ChangeStatements implements Operands {
    private final TargetTable table;
    private final Statements statements;
    private final List<Literal> literals;
    private final int[] key;
    private final List<Integer> restColumns;
    private final Bytes compared = new Bytes(64);
    private @Nullable Row before;
    private @Nullable Row after;

    ChangeStatements(TargetTable table, TextLiteral text) {
        this.table = table;
        statements = new Statements(table);
        key = table.source().key().stream().mapToInt(Integer::intValue).toArray();
        restColumns = table.columns().stream()
                .filter(column -> !column.inKey() && !column.isLob())
                .map(TargetColumn::index)
                .toList();
        literals = table.columns().stream()
                .map(column -> new Literal(column, text))
                .toList();
    }

    TargetTable table() {
        return table;
    }

    /**
     * Appends the statement, or nothing if the change touches no row.
     *
     * @param replaces write each new image as a DELETE and an INSERT, since its key may or may not be there
     */
    void append(Change change, boolean replaces, Bytes out) {
        before = change.before();
        after = change.after();
        if (replaces && after != null && (before == null || isWhole(after))) {
            if (before != null && movesKey(change)) {
                statements.delete(this, out);
                out.append(';').append('\n');
            }
            before = after;
            statements.delete(this, out);
            before = null;
            statements.insert(this, out.append(';').append('\n'));
            return;
        }
        switch (change.op()) {
            case INSERT, READ -> statements.insert(this, out);
            case UPDATE -> statements.update(this, out);
            case DELETE -> statements.delete(this, out);
            case TRUNCATE -> out.append(statements.truncate());
            case SCHEMA, GAP, SYNC_BEGIN, SYNC_END -> {}
        }
    }

    boolean movesKey(Change update) {
        before = update.before();
        after = update.after();
        for (int column : key) {
            if (assigns(column)) {
                return true;
            }
        }
        return false;
    }

    Identity identity(Row row) {
        return Identity.of(row, table.source().key(), restColumns);
    }

    Move move(Change update, boolean replaces) {
        Row row = Objects.requireNonNull(update.after());
        after = row;
        before = update.before();
        String from = text(out -> statements.where(this, out));
        // Folded into an earlier move, this one has to assign the parts of the key that only that one changed.
        String set = text(out -> statements.set(this, index -> assigns(index) || isAssignableKey(index), out));
        before = row;
        String to = text(out -> statements.where(this, out));
        String lobs = text(
                out -> statements.set(this, index -> table.columns().get(index).isLob() && row.isCaptured(index), out));
        before = null;
        String insert = text(out -> statements.insert(this, out));
        return new Move(
                update.lsn(),
                update.lsn(),
                from,
                to,
                identity(row),
                set,
                replaces ? truncate() + to + ";\n" + insert : insert,
                lobs.isEmpty() ? "" : lobs + to + ";\n");
    }

    private boolean isAssignableKey(int index) {
        TargetColumn column = table.columns().get(index);
        return column.inKey() && !(column.dialect() == Dialect.INFORMIX && column.isSerial());
    }

    private static String text(Consumer<Bytes> writer) {
        Bytes out = new Bytes(128);
        writer.accept(out);
        return out.toString();
    }

    boolean isWhole(Row row) {
        return table.columns().stream().allMatch(column -> row.isCaptured(column.index()));
    }

    String truncate() {
        return statements.truncate();
    }

    @Override
    public boolean assigns(int column) {
        Row row = Objects.requireNonNull(after);
        if (before == null || !table.columns().get(column).isAssignedOnlyIfChanged()) {
            return row.isCaptured(column);
        }
        if (row.isNull(column) || before.isNull(column)) {
            return row.isNull(column) != before.isNull(column);
        }
        compared.setLength(0);
        before.appendText(column, compared);
        int middle = compared.length();
        row.appendText(column, compared);
        return !Arrays.equals(compared.array(), 0, middle, compared.array(), middle, compared.length());
    }

    @Override
    public void appendNew(int column, Bytes out) {
        literals.get(column).append(Objects.requireNonNull(after), out);
    }

    @Override
    public boolean wasNull(int column) {
        return Objects.requireNonNull(before).isNull(column);
    }

    @Override
    public void appendOld(int column, Bytes out) {
        literals.get(column).append(Objects.requireNonNull(before), out);
    }
}
