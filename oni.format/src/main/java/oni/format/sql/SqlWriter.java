package oni.format.sql;

import java.util.HashMap;
import java.util.Map;
import oni.api.change.Bytes;
import oni.api.change.Change;
import oni.api.change.Lsn;
import oni.api.change.Op;
import oni.api.change.Table;
import oni.format.text.PerTable;

/**
 * Writes changes as statements with exact literals. It keeps what it works out for each table, so use one instance for
 * many changes, on one thread.
 */
public final class SqlWriter {
    private final Dialect dialect;
    private final Naming naming;
    private final TextLiteral text;
    private final PerTable<ChangeStatements> tables = new PerTable<>(this::prepare);
    private final Map<TableName, String> sources = new HashMap<>();

    /** Makes a writer under which every table keeps its name. */
    public SqlWriter(Dialect dialect) {
        this(dialect, Naming.UNCHANGED);
    }

    SqlWriter(Dialect dialect, Naming naming) {
        this.dialect = dialect;
        this.naming = naming;
        text = new TextLiteral(dialect);
    }

    /**
     * Returns one statement without a closing semicolon, or an empty string for a change that touches no row.
     *
     * @throws UnfitException if the dialect cannot hold a value
     */
    public String statement(Change change) {
        Bytes out = new Bytes(256);
        append(change, false, out);
        return out.toString();
    }

    void append(Change change, boolean replaces, Bytes out) {
        ChangeStatements statements = statements(change);
        try {
            statements.append(change, replaces, out);
        } catch (UnfitException e) {
            throw refusal(change, e);
        }
    }

    boolean movesKey(Change change) {
        return change.op() == Op.UPDATE && statements(change).movesKey(change);
    }

    Move move(Change update, boolean replaces) {
        ChangeStatements statements = statements(update);
        try {
            return statements.move(update, replaces);
        } catch (UnfitException e) {
            throw refusal(update, e);
        }
    }

    ChangeStatements statements(Change change) {
        try {
            return tables.get(change.table());
        } catch (UnfitException e) {
            throw refusal(change, e);
        }
    }

    private UnfitException refusal(Change change, UnfitException cause) {
        return new UnfitException("Cannot write the " + change.op() + " of "
                + change.table().qualifiedName() + " at LSN " + Lsn.format(change.lsn()) + " as " + dialect.id()
                + " SQL: " + cause.getMessage() + ". Skip the transaction, or deliver it in another form");
    }

    private ChangeStatements prepare(Table table) {
        TargetTable target = TargetTable.of(dialect, table, naming);
        String first = sources.computeIfAbsent(target.name(), name -> table.qualifiedName());
        if (!first.equals(table.qualifiedName())) {
            throw new UnfitException(first + " also goes to " + target.name() + ", so map one to another name");
        }
        return new ChangeStatements(target, text);
    }
}
