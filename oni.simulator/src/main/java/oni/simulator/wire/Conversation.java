package oni.simulator.wire;

import java.io.IOException;
import java.net.ProtocolException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import oni.simulator.cdc.CdcFunctions;
import oni.simulator.option.ServerOptions;
import oni.simulator.sql.Result;
import oni.simulator.sql.SqlFrontEnd;
import oni.simulator.sql.StatementKind;
import oni.simulator.store.Session;
import oni.simulator.type.Bytes;
import oni.simulator.type.Failure;
import oni.simulator.type.SqlError;
import oni.simulator.type.ValueBytes;

/** Answers the messages of one connection. After an error, the rest of that request is read but not acted on. */
final class Conversation {
    /** Eight bytes, so that counts and row sizes keep the narrow forms that all drivers know. */
    private static final String CAPABILITIES = "bdbe9ffe7fb7ffef";

    private static final int BEGUN = 1;
    private static final int COMMITTED = 2;
    private static final int ROLLED_BACK = 3;

    private final Request in;
    private final Reply reply;
    private final Session session;
    private final SqlFrontEnd sql;
    private final SmartLobs smartLobs;
    private final Binds binds;
    private final Map<Integer, Cursor> cursors = new HashMap<>();
    private int currentId;

    Conversation(Request in, Reply reply, Session session, SqlFrontEnd sql, CdcFunctions cdc) {
        this.in = in;
        this.reply = reply;
        this.session = session;
        this.sql = sql;
        this.smartLobs = new SmartLobs(session, cdc);
        this.binds = new Binds(session);
    }

    /** Handles a request that starts with this tag, and tells whether more may follow. */
    boolean answer(int firstTag) throws IOException {
        boolean failed = false;
        for (int tag = firstTag; tag != Tag.EOT; tag = in.i16()) {
            if (tag == Tag.EXIT) {
                session.close();
                reply.message(Tag.EXIT);
                return false;
            }
            Runnable action = read(tag);
            if (!failed || tag == Tag.RELEASE) {
                failed |= !attempt(action);
            }
        }
        binds.discard();
        reply.message(Tag.EOT);
        return true;
    }

    private boolean attempt(Runnable action) {
        boolean wasInTransaction = session.transactions().isOpen();
        try {
            action.run();
            return true;
        } catch (SqlError error) {
            if (wasInTransaction && !session.transactions().isOpen()) {
                transactionState(ROLLED_BACK);
            }
            reply.error(error, session.charset());
            return false;
        }
    }

    /** Reads a message's fields, and returns what acts on it. */
    private Runnable read(int tag) throws IOException {
        return switch (tag) {
            case Tag.COMMAND, Tag.PREPARE -> {
                in.i16();
                String text = new String(in.padded(in.i32()), session.charset());
                yield () -> prepare(text);
            }
            case Tag.ID -> {
                currentId = in.u16();
                yield () -> {};
            }
            case Tag.DESCRIBE -> () -> current().describe(reply, currentId);
            case Tag.DESCRIBE_INPUT -> () -> current().describeInput(reply);
            case Tag.WANT_DONE -> () -> reply.done(0, 0, 0);
            case Tag.BIND -> {
                binds.read(in, false);
                yield () -> {};
            }
            case Tag.BIND_BLOBS -> {
                binds.readContents(in);
                yield () -> {};
            }
            case Tag.OPEN -> () -> current().open(binds.take());
            case Tag.EXECUTE -> this::execute;
            case Tag.FETCH -> {
                int bufferBytes = in.i32();
                in.i16();
                yield () -> current().fetch(reply, bufferBytes);
            }
            case Tag.FETCH_BLOB -> {
                byte[] descriptor = in.bytes(Binds.BLOB_DESCRIPTOR_BYTES);
                yield () -> current().fetchBlob(reply, descriptor);
            }
            case Tag.CLOSE -> () -> current().close();
            case Tag.RELEASE -> () -> cursors.remove(currentId);
            case Tag.LOB_DATA -> smartLobs.data(in, reply);
            case Tag.GET_ROUTINE -> smartLobs.getRoutine(in, reply);
            case Tag.CALL_ROUTINE -> smartLobs.callRoutine(in, reply);
            default -> readSessionMessage(tag);
        };
    }

    private Runnable readSessionMessage(int tag) throws IOException {
        return switch (tag) {
            case Tag.BEGIN -> () -> transact(session.transactions()::begin, BEGUN);
            case Tag.COMMIT -> () -> transact(session.transactions()::commit, COMMITTED);
            case Tag.ROLLBACK -> {
                in.i16();
                yield () -> transact(session.transactions()::rollBack, ROLLED_BACK);
            }
            case Tag.SET_SAVEPOINT -> {
                Runnable action = named(session.transactions()::setSavepoint);
                in.i16();
                yield action;
            }
            case Tag.RELEASE_SAVEPOINT -> named(session.transactions()::releaseSavepoint);
            case Tag.ROLLBACK_TO_SAVEPOINT -> named(session.transactions()::rollBackTo);
            case Tag.OPEN_DATABASE -> {
                Runnable action = named(this::openDatabase);
                in.i16();
                yield action;
            }
            case Tag.LIST_DATABASES -> () -> session.apply(this::listDatabases);
            case Tag.VERSION -> () -> Reply.counted(reply.message(Tag.VERSION), ServerOptions.VERSION);
            case Tag.PROTOCOLS -> {
                in.counted();
                yield () -> Reply.counted(
                        reply.message(Tag.PROTOCOLS), HexFormat.of().parseHex(CAPABILITIES));
            }
            default -> {
                skip(tag);
                yield () -> {};
            }
        };
    }

    private void skip(int tag) throws IOException {
        switch (tag) {
            case Tag.HOLD -> {}
            case Tag.CURSOR_NAME -> in.counted();
            case Tag.INFO -> {
                while (in.i16() != 0) {
                    in.counted();
                }
            }
            case Tag.RESULT_TYPES -> {
                in.i16();
                for (int left = in.u16(); left > 0; left--) {
                    in.typeName(in.u16() & 0xff);
                    in.i32();
                }
            }
            default -> throw new ProtocolException("The simulator does not know SQLI message " + tag);
        }
    }

    private Runnable named(Consumer<String> action) throws IOException {
        String name = new String(in.counted(), session.charset());
        return () -> session.apply(() -> action.accept(name));
    }

    private void openDatabase(String name) {
        session.open(session.server().database(name.toLowerCase(Locale.ROOT)));
        reply.done(databaseWarnings(), 0, 0);
    }

    private void listDatabases() {
        Bytes out = reply.message(Tag.LIST_DATABASES);
        session.server().databases().forEach(database -> Reply.counted(out, database.name()));
        out.i16(0);
    }

    /** The driver learns a database's logging mode from the warnings that opening it gives. */
    private int databaseWarnings() {
        return switch (session.database().logging()) {
            case NONE -> 0x14;
            case ANSI -> 0x17;
            default -> 0x15;
        };
    }

    private void prepare(String text) {
        currentId = 0;
        while (cursors.containsKey(currentId)) {
            currentId++;
        }
        cursors.put(currentId, new Cursor(sql.prepare(session, text), session.charset()));
    }

    private void execute() {
        StatementKind kind = current().statement().kind();
        Result result = current().statement().execute(binds.take());
        switch (kind) {
            case BEGIN -> transactionState(BEGUN);
            case COMMIT -> transactionState(COMMITTED);
            case ROLLBACK -> transactionState(ROLLED_BACK);
            default -> {}
        }
        if (result.bigSerial() != 0) {
            Bytes out = reply.message(Tag.INSERT_DONE);
            ValueBytes.int8(result.bigSerial(), out);
            out.i64(result.bigSerial());
        }
        reply.done(kind == StatementKind.DATABASE ? databaseWarnings() : 0, result.count(), (int) result.serial());
    }

    private void transact(Runnable action, int event) {
        session.apply(action);
        transactionState(event);
    }

    private void transactionState(int event) {
        reply.message(Tag.TRANSACTION_STATE)
                .i16(event)
                .i16(event == BEGUN ? 1 : 0)
                .i16(event == BEGUN ? 0 : 1);
    }

    private Cursor current() {
        Cursor cursor = cursors.get(currentId);
        if (cursor == null) {
            throw Failure.NO_STATEMENT.error();
        }
        return cursor;
    }
}
