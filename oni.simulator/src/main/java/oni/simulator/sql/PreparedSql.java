package oni.simulator.sql;

import java.util.ArrayList;
import java.util.List;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.store.Session;
import oni.simulator.type.Failure;
import oni.simulator.type.LargeObject;
import oni.simulator.type.SqlType;
import org.jspecify.annotations.Nullable;

/** A statement of a session, planned again whenever DDL has run. Any statements that follow it run after it. */
public final class PreparedSql {
    private final SqlFrontEnd frontEnd;
    private final Session session;
    private final List<Tokens> statements;
    private final List<ResultColumn> columns;
    private Planned current;

    private record Planned(Plan plan, List<SqlType> parameters, long schemaVersion) {}

    PreparedSql(SqlFrontEnd frontEnd, Session session, List<Tokens> statements) {
        this.frontEnd = frontEnd;
        this.session = session;
        this.statements = statements;
        current = plan(frontEnd, session, statements.get(0));
        columns = current.plan().columns();
    }

    public StatementKind kind() {
        return current.plan().kind();
    }

    public List<ResultColumn> columns() {
        return columns;
    }

    public List<SqlType> parameters() {
        return current.parameters();
    }

    public Result execute(List<@Nullable Object> bound) {
        if (bound.size() != parameters().size()) {
            throw Failure.PARAMETER_COUNT.error();
        }
        Result result =
                kind().touchesData() ? session.transactions().run(() -> run(bound)) : session.control(() -> run(bound));
        for (Tokens next : statements.subList(1, statements.size())) {
            result = session.control(() -> new PreparedSql(frontEnd, session, List.of(next)))
                    .execute(bound);
        }
        return result;
    }

    private Result run(List<@Nullable Object> bound) {
        if (current.schemaVersion() != session.server().schemaVersion()) {
            current = plan(frontEnd, session, statements.get(0));
        }
        if (!current.plan().columns().equals(columns)) {
            throw Failure.TABLE_CHANGED.error();
        }
        List<@Nullable Object> values = new ArrayList<>(bound);
        for (int i = 0; i < values.size(); i++) {
            if (parameters().get(i).isLargeObject() && values.get(i) instanceof String text) {
                LargeObject object = session.server().largeObjects().create(session);
                object.write(0, text.getBytes(session.charset()));
                values.set(i, object);
            }
        }
        return current.plan().action().apply(values);
    }

    private static Planned plan(SqlFrontEnd frontEnd, Session session, Tokens in) {
        Planning planning = frontEnd.startPlanning(session, in);
        return new Planned(
                frontEnd.plan(in, planning),
                planning.parameters(),
                session.server().schemaVersion());
    }
}
