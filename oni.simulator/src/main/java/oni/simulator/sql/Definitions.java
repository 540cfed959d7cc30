package oni.simulator.sql;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import oni.simulator.catalog.Column;
import oni.simulator.catalog.Constraint;
import oni.simulator.catalog.Database;
import oni.simulator.catalog.Index;
import oni.simulator.catalog.Partition;
import oni.simulator.catalog.Table;
import oni.simulator.catalog.Table.Form;
import oni.simulator.option.Logging;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.store.SchemaWriter;
import oni.simulator.store.Session;
import oni.simulator.type.Failure;

/** Reads and runs the statements that act on whole tables. If one turns out to be malformed, it is rolled back. */
final class Definitions {
    private final Tokens in;
    private final Planning planning;
    private final Session session;
    private final SchemaWriter schema;

    Definitions(Tokens in, Planning planning) {
        this.in = in;
        this.planning = planning;
        this.session = planning.session();
        this.schema = new SchemaWriter(session);
    }

    void run() {
        switch (in.name()) {
            case "create" -> create();
            case "alter" -> alter();
            case "drop" -> drop();
            case "rename" -> rename();
            case "truncate" -> truncate();
            case "lock" -> lock();
            default -> throw in.unexpected();
        }
        in.expectEnd();
    }

    private void create() {
        boolean unique = in.accept("unique") || in.accept("distinct");
        if (in.accept("index")) {
            createIndex(unique);
            return;
        }
        boolean temporary = in.accept("temp");
        Form form = in.accept("view") ? Form.VIEW : in.accept("raw") ? Form.RAW : Form.STANDARD;
        if (form != Form.VIEW) {
            in.accept("standard");
            in.expect("table");
        }
        boolean ifAbsent = in.accept("if", "not", "exists");
        Planning.Name name = planning.name(in);
        Database database = temporary ? session.temporary() : name.database();
        String owner = name.owner() == null ? session.login().user() : name.owner();
        if (isTaken(database, owner, name.table())) {
            skipOrThrow(ifAbsent, Failure.TABLE_EXISTS, name.table());
            return;
        }
        List<String> viewColumns =
                form == Form.VIEW && in.at("(") ? in.parenthesized(() -> in.list(in::name)) : List.of();
        String query = form == Form.VIEW && in.accept("as") ? in.rest() : "";
        Partition partition = session.server().newPartition(database.nextTabid());
        TableDraft draft = new TableDraft(
                new Table(database, partition, owner, name.table(), form, List.of(), List.of(), List.of(), query));
        if (form == Form.VIEW) {
            for (Expr column : new QueryParser(in, planning).subquery(null).columns()) {
                int id = draft.nextColumnId();
                String columnName = id > viewColumns.size() ? column.name() : viewColumns.get(id - 1);
                draft.put(new Column(id, columnName, column.type(), false, null));
            }
        } else {
            in.expect("(");
            each(new ColumnParser(in, planning, draft)::element);
            in.expect(")");
            in.accept("with", "no", "log");
            storageOptions();
        }
        schema.create(draft.table());
    }

    private boolean isTaken(Database database, String owner, String name) {
        return planning.find(new Planning.Name(database, database.logging() == Logging.ANSI ? owner : null, name))
                != null;
    }

    /** Where and how rows are stored makes no difference here. */
    private void storageOptions() {
        while (!in.atEnd()) {
            if (in.accept("lock", "mode") || in.accept("in") || in.accept("using")) {
                in.name();
            } else if (in.accept("extent", "size") || in.accept("next", "size")) {
                in.integer();
            } else if (in.accept("put") || in.accept("fragment", "by")) {
                skipRest();
            } else {
                throw in.unexpected();
            }
        }
    }

    private void createIndex(boolean unique) {
        boolean ifAbsent = in.accept("if", "not", "exists");
        String name = planning.name(in).table();
        if (tableOfIndex(name).isPresent()) {
            skipOrThrow(ifAbsent, Failure.INDEX_EXISTS, name);
            return;
        }
        in.expect("on");
        Table table = planning.baseTable(in);
        List<Integer> parts = in.parenthesized(() -> in.list(() -> {
            int id = table.column(in.name()).id();
            in.accept("asc");
            return in.accept("desc") ? -id : id;
        }));
        storageOptions();
        edit(table, draft -> draft.add(new Index(name, unique, parts)));
    }

    private Optional<Table> tableOfIndex(String name) {
        return session.database().tables().stream()
                .filter(table ->
                        table.indexes().stream().anyMatch(index -> index.name().equals(name)))
                .findFirst();
    }

    private void alter() {
        in.expect("table");
        edit(notReplicated(planning.baseTable(in)), draft -> each(() -> alteration(draft)));
    }

    private void alteration(TableDraft draft) {
        ColumnParser columns = new ColumnParser(in, planning, draft);
        if (in.accept("add", "constraint")) {
            oneOrSeveral(() -> {
                if (!columns.tableConstraint()) {
                    throw in.unexpected();
                }
            });
        } else if (in.accept("drop", "constraint")) {
            oneOrSeveral(() -> {
                String name = planning.name(in).table();
                if (!draft.dropConstraints(constraint -> constraint.name().equals(name))) {
                    throw Failure.NO_CONSTRAINT.error(name);
                }
            });
        } else if (in.accept("add")) {
            oneOrSeveral(columns::element);
        } else if (in.accept("modify")) {
            oneOrSeveral(columns::modification);
        } else if (in.accept("drop")) {
            oneOrSeveral(() -> draft.drop(draft.table().column(in.name())));
        } else if (in.accept("type")) {
            draft.setForm(in.parenthesized(in::name).equals("raw") ? Form.RAW : Form.STANDARD);
        } else {
            in.expect("lock", "mode");
            in.parenthesized(in::name);
        }
    }

    private void drop() {
        boolean index = in.accept("index");
        boolean view = !index && in.accept("view");
        if (!index && !view) {
            in.expect("table");
        }
        boolean ifPresent = in.accept("if", "exists");
        Planning.Name name = planning.name(in);
        Table table = index ? tableOfIndex(name.table()).orElse(null) : planning.find(name);
        if (table == null) {
            skipOrThrow(ifPresent, index ? Failure.NO_INDEX : Failure.NO_TABLE, name.table());
        } else if (index) {
            edit(table, draft -> draft.dropIndex(name.table()));
        } else if (table.form() == Form.SYSTEM || view != (table.form() == Form.VIEW)) {
            throw Failure.NOT_A_BASE_TABLE.error(table.name());
        } else {
            in.accept("cascade");
            dropReferences(notReplicated(table), List.of());
            schema.drop(table.database().table(table.partition()));
        }
    }

    private void rename() {
        if (in.accept("table")) {
            Table table = notReplicated(planning.baseTable(in));
            in.expect("to");
            String name = in.name();
            if (isTaken(table.database(), table.owner(), name)) {
                throw Failure.TABLE_EXISTS.error(name);
            }
            edit(table, draft -> draft.rename(name));
            return;
        }
        in.expect("column");
        String owner = in.peek(3).is(".") ? in.owner() : null;
        in.accept(".");
        String tableName = in.name();
        Table table = session.database()
                .find(owner, tableName, session.login().user())
                .orElseThrow(() -> Failure.NO_TABLE.error(tableName));
        in.expect(".");
        Column old = table.column(in.name());
        in.expect("to");
        edit(
                notReplicated(table),
                draft -> draft.put(new Column(old.id(), in.name(), old.type(), old.notNull(), old.fallback())));
    }

    private void truncate() {
        in.accept("table");
        schema.truncate(planning.baseTable(in));
        if (in.accept("drop") || in.accept("reuse")) {
            in.expect("storage");
        }
    }

    private void lock() {
        in.expect("table");
        Table table = planning.baseTable(in);
        in.expect("in");
        boolean exclusive = in.accept("exclusive");
        if (!exclusive) {
            in.expect("share");
        }
        in.expect("mode");
        if (!session.transactions().isOpen() && session.database().logging() != Logging.NONE) {
            throw Failure.LOCK_OUTSIDE_TRANSACTION.error();
        }
        schema.lock(table, exclusive);
    }

    private void edit(Table table, Consumer<TableDraft> change) {
        TableDraft draft = new TableDraft(table);
        change.accept(draft);
        schema.alter(table, draft.table());
        dropReferences(table, draft.table().constraints());
    }

    /** Drops the foreign keys to those keys of a table that are not among the ones kept. */
    private void dropReferences(Table parent, List<Constraint> kept) {
        for (Database.Referrer referrer : parent.database().referrers(parent.partition())) {
            if (kept.stream().noneMatch(key -> key.id() == referrer.reference().keyId())) {
                Table child = parent.database().table(referrer.child().partition());
                TableDraft draft = new TableDraft(child);
                draft.dropConstraints(referrer.constraint()::equals);
                schema.alter(child, draft.table());
            }
        }
    }

    private static Table notReplicated(Table table) {
        if (table.partition().hasFullRowLogging()) {
            throw Failure.REPLICATED_TABLE.error();
        }
        return table;
    }

    private void oneOrSeveral(Runnable item) {
        if (in.accept("(")) {
            each(item);
            in.expect(")");
        } else {
            item.run();
        }
    }

    private void each(Runnable item) {
        do {
            item.run();
        } while (in.accept(","));
    }

    private void skipOrThrow(boolean tolerated, Failure failure, String name) {
        if (!tolerated) {
            throw failure.error(name);
        }
        skipRest();
    }

    private void skipRest() {
        while (!in.atEnd()) {
            in.next();
        }
    }
}
