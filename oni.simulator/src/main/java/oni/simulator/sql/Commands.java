package oni.simulator.sql;

import static oni.simulator.sql.StatementKind.SETTING;

import java.util.List;
import java.util.Locale;
import oni.simulator.catalog.Table;
import oni.simulator.option.Logging;
import oni.simulator.sql.syntax.Token;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.store.Isolation;
import oni.simulator.store.Server;
import oni.simulator.store.Session;
import oni.simulator.type.DbLocale;

/** Plans the statements that steer a session: transactions, settings and the choice of database. */
final class Commands {
    private final Tokens in;
    private final Planning planning;
    private final Session session;
    private final Server server;

    Commands(Tokens in, Planning planning) {
        this.in = in;
        this.planning = planning;
        this.session = planning.session();
        this.server = session.server();
    }

    Plan plan() {
        if (in.accept("begin")) {
            in.accept("work");
            in.accept("without", "replication");
            return Plan.of(StatementKind.BEGIN, session.transactions()::begin);
        } else if (in.accept("commit")) {
            in.accept("work");
            return Plan.of(StatementKind.COMMIT, session.transactions()::commit);
        } else if (in.accept("rollback")) {
            in.accept("work");
            if (!in.accept("to", "savepoint")) {
                return Plan.of(StatementKind.ROLLBACK, session.transactions()::rollBack);
            }
            String name = in.atEnd() ? "" : in.name();
            return Plan.of(SETTING, () -> session.transactions().rollBackTo(name));
        } else if (in.accept("savepoint")) {
            String name = in.name();
            in.accept("unique");
            return Plan.of(SETTING, () -> session.transactions().setSavepoint(name));
        } else if (in.accept("release", "savepoint")) {
            String name = in.name();
            return Plan.of(SETTING, () -> session.transactions().releaseSavepoint(name));
        } else if (in.accept("database")) {
            String name = in.name();
            return Plan.of(StatementKind.DATABASE, () -> session.open(server.database(name)));
        } else if (in.accept("create", "database")) {
            return createDatabase();
        } else if (in.accept("drop", "database")) {
            return dropDatabase();
        } else if (in.accept("update", "statistics")) {
            return updateStatistics();
        } else if (in.at("grant") || in.at("revoke")) {
            return privilege();
        }
        in.expect("set");
        return Plan.of(SETTING, setting());
    }

    private Runnable setting() {
        if (in.accept("isolation")) {
            in.accept("to");
            Isolation level = isolation();
            return () -> session.setIsolation(level);
        } else if (in.accept("lock", "mode", "to", "not", "wait")) {
            return () -> session.setLockWait(0);
        } else if (in.accept("lock", "mode", "to", "wait")) {
            int seconds = in.atEnd() ? Server.FOREVER : in.integer();
            return () -> session.setLockWait(seconds);
        } else if (in.accept("environment", "uselastcommitted")) {
            boolean use = in.next(Token.Shape.STRING).matches("(?i)all|committed read");
            return () -> session.setUseLastCommitted(use);
        } else if (in.accept("constraints", "all")) {
            boolean deferred = in.accept("deferred");
            if (!deferred) {
                in.expect("immediate");
            }
            return () -> session.transactions().deferConstraints(deferred);
        }
        boolean buffered = in.accept("buffered");
        in.expect("log");
        return () -> session.setBuffered(buffered);
    }

    private Isolation isolation() {
        if (in.accept("dirty", "read")) {
            return Isolation.DIRTY_READ;
        } else if (in.accept("repeatable", "read")) {
            return Isolation.REPEATABLE_READ;
        } else if (!in.accept("cursor", "stability")) {
            in.expect("committed", "read");
        }
        return in.accept("last", "committed") ? Isolation.LAST_COMMITTED : Isolation.COMMITTED_READ;
    }

    /** The new database has the session's {@code DB_LOCALE}, or else UTF-8, and becomes the current one. */
    private Plan createDatabase() {
        boolean ifAbsent = in.accept("if", "not", "exists");
        String name = in.name();
        if (in.accept("in")) {
            in.name();
        }
        Logging logging = logging();
        DbLocale locale = session.login().locale() == null
                ? DbLocale.UTF8
                : session.login().locale();
        return Plan.of(StatementKind.DATABASE, () -> {
            if (!ifAbsent || server.findDatabase(name).isEmpty()) {
                session.open(server.createDatabase(name, session.login().user(), logging, locale));
            }
        });
    }

    private Plan dropDatabase() {
        boolean ifPresent = in.accept("if", "exists");
        String name = in.name();
        return Plan.of(SETTING, () -> {
            if (!ifPresent || server.findDatabase(name).isPresent()) {
                server.dropDatabase(server.database(name), session.login());
            }
        });
    }

    private Logging logging() {
        if (in.accept("with", "log", "mode", "ansi")) {
            return Logging.ANSI;
        } else if (in.accept("with", "buffered", "log")) {
            return Logging.BUFFERED;
        }
        return in.accept("with", "log") ? Logging.UNBUFFERED : Logging.NONE;
    }

    private Plan updateStatistics() {
        if (in.at("low") || in.at("medium") || in.at("high")) {
            in.next();
        }
        List<Table> tables = in.accept("for", "table") && !in.atEnd()
                ? List.of(planning.baseTable(in))
                : List.copyOf(session.database().tables());
        return Plan.of(SETTING, () -> {
            tables.forEach(table ->
                    table.partition().setCountedRows(server.rows().all(table).size()));
            server.catalogChanged();
        });
    }

    /** Only the database-level privileges, which show in {@code sysusers}. */
    private Plan privilege() {
        boolean grants = in.name().equals("grant");
        if (!in.at("dba") && !in.at("resource") && !in.at("connect")) {
            throw in.unexpected();
        }
        String letter = in.name().substring(0, 1).toUpperCase(Locale.ROOT);
        in.expect(grants ? "to" : "from");
        List<String> users = in.list(in::owner);
        return Plan.of(SETTING, () -> {
            users.forEach(user -> session.database().userTypes().compute(user, (name, old) -> grants ? letter : null));
            server.catalogChanged();
        });
    }
}
