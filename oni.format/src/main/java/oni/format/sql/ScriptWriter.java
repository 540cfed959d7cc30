package oni.format.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import oni.api.change.Bytes;
import oni.api.change.Change;
import oni.api.change.ChangeCursor;
import oni.api.change.JournalEntry;
import oni.api.change.Lsn;
import oni.api.change.Op;
import oni.api.change.Table;
import oni.api.change.Transaction;
import oni.format.text.Digits;
import oni.format.text.OutputBuffer;
import oni.format.text.TransactionWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes each transaction as a UTF-8 script that is one transaction of the target, and that rolls back if the source
 * has not committed. It throws {@link UnfitException} for what the dialect cannot hold.
 */
public final class ScriptWriter implements TransactionWriter {
    private static final byte[] LSN = "-- LSN ".getBytes(UTF_8);

    private final SqlWriter sql;
    private final OutputBuffer buffer;
    private final byte[] begin;
    private final String work;

    /** The tables whose snapshot is under way, as far as this writer has seen. */
    private final Set<String> syncing = new HashSet<>();

    /** For those tables of the present transaction whose rows are replaced. */
    private final Map<String, WrittenRows> writtenRows = new HashMap<>();

    /**
     * Stays true while a snapshot may have begun before this writer's first transaction, so that any table may be in
     * it.
     */
    private boolean missedItsBeginning = true;

    /** Takes the stream, which it never closes. */
    public ScriptWriter(Dialect dialect, Naming naming, OutputStream out) {
        sql = new SqlWriter(dialect, naming);
        buffer = new OutputBuffer(out);
        Bytes opening = new Bytes(128);
        dialect.strictSession().forEach(setting -> opening.append(setting).append(";\n"));
        opening.append(
                switch (dialect) {
                    case INFORMIX -> "BEGIN WORK;\n";
                    case POSTGRES -> "BEGIN;\n";
                    case MYSQL, MARIADB -> "START TRANSACTION;\n";
                    case MSSQL -> "SET XACT_ABORT ON;\nBEGIN TRANSACTION;\n";
                    case DB2, ORACLE -> "";
                });
        begin = opening.toArray();
        work = dialect == Dialect.INFORMIX ? " WORK;\n" : ";\n";
    }

    @Override
    public void write(Transaction transaction) throws IOException {
        missedItsBeginning &= transaction instanceof JournalEntry entry && entry.duringSnapshot();
        writtenRows.clear();
        header(transaction, buffer.next());
        ChangeCursor change = transaction.changes();
        for (long written = 0; change.next(); written++) {
            if (sql.movesKey(change)) {
                writeReordered(transaction, written);
                break;
            }
            write(change, replaced(change, transaction));
        }
        buffer.next().append(transaction.hasCommit() ? "COMMIT" : "ROLLBACK").append(work);
    }

    @Override
    public void flush() throws IOException {
        buffer.flush();
    }

    /** Writes the changes from the first that moves a key. Only such a transaction is read more than once. */
    private void writeReordered(Transaction transaction, long written) throws IOException {
        Reordering reordering = new Reordering(transaction, sql, buffer);
        ChangeCursor change = transaction.changes();
        for (long index = 0; change.next(); index++) {
            if (index >= written) {
                WrittenRows replaced = replaced(change, transaction);
                if (!reordering.holds(change, replaced)) {
                    write(change, replaced);
                }
            }
        }
        reordering.finish();
    }

    private void write(Change change, @Nullable WrittenRows replaced) throws IOException {
        if (replaced != null && change.op() != Op.READ) {
            replaced.follow(change, sql.statements(change));
        }
        Bytes out = buffer.next();
        Digits.appendLsn(change.lsn(), out.append(LSN));
        int start = out.append('\n').length();
        sql.append(change, replaced != null, out);
        if (out.length() > start) {
            out.append(';').append('\n');
        } else {
            remark(change, out);
        }
    }

    /** Returns what has been written to the change's table, or null unless its rows are replaced. */
    private @Nullable WrittenRows replaced(Change change, Transaction transaction) {
        return replaces(change)
                ? writtenRows.computeIfAbsent(
                        change.table().qualifiedName(), table -> new WrittenRows(table, transaction.commitLsn()))
                : null;
    }

    /** Beside a snapshot, a new row may be in the target already, and an old one may not be there yet. */
    private boolean replaces(Change change) {
        switch (change.op()) {
            case GAP, SYNC_BEGIN, READ -> syncing.add(change.table().qualifiedName());
            case SYNC_END -> syncing.remove(change.table().qualifiedName());
            default -> {}
        }
        return !change.table().key().isEmpty()
                && (missedItsBeginning
                        || (!syncing.isEmpty()
                                && syncing.contains(change.table().qualifiedName())));
    }

    private void header(Transaction transaction, Bytes out) {
        String number = Integer.toString(transaction.userId());
        Comment.append(
                "User: "
                        + transaction
                                .user()
                                .map(name -> name + " (" + number + ")")
                                .orElse(number),
                out);
        out.append("-- Started: " + transaction.started().map(Instant::toString).orElse("unknown"));
        out.append("\n-- Committed: "
                + transaction.committed().map(Instant::toString).orElse("no"));
        out.append("\n-- Begin LSN: " + Lsn.format(transaction.beginLsn()));
        out.append("\n-- Commit LSN: " + Lsn.format(transaction.commitLsn()));
        out.append("\n-- Records: " + transaction.changeCount() + "\n").append(begin);
    }

    private void remark(Change change, Bytes out) {
        ChangeStatements statements = sql.statements(change);
        Comment.append(change.op() + " " + change.table().qualifiedName(), out);
        if (change.op() == Op.SYNC_BEGIN && change.table().key().isEmpty()) {
            out.append(statements.truncate()).append(";\n");
        }
        change.previousTable().ifPresent(previous -> alter(previous, statements.table(), out));
    }

    private static void alter(Table previous, TargetTable table, Bytes out) {
        Map<String, TargetColumn> old = new LinkedHashMap<>();
        TargetTable.of(table.dialect(), previous, table.name())
                .columns()
                .forEach(column -> old.put(column.name(), column));
        for (TargetColumn column : table.columns()) {
            TargetColumn was = old.remove(column.name());
            if (was == null) {
                out.append(Ddl.addColumn(table, column)).append(";\n");
                continue;
            }
            if (!was.type().equals(column.type())) {
                out.append(Ddl.retype(table, column, Ddl.takesNull(column))).append(";\n");
            }
            if (Ddl.takesNull(column) && !Ddl.takesNull(was)) {
                out.append(Ddl.allowNull(table, column)).append(";\n");
            }
        }
        // The column may only have been renamed or excluded, so dropping its data is left to a person.
        old.values().forEach(column -> Comment.append(Ddl.dropColumn(table, column) + ";", out));
    }
}
