package oni.simulator.sql;

import java.util.List;
import oni.simulator.cdc.CdcFunctions;
import oni.simulator.sql.syntax.Lexer;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.sql.system.JdbcColumns;
import oni.simulator.sql.system.SystemCatalog;
import oni.simulator.store.Server;
import oni.simulator.store.Session;

/** Turns a client's SQL into statements that can be run. */
public final class SqlFrontEnd {
    private static final List<String> DEFINITIONS = List.of("create", "alter", "drop", "rename", "truncate", "lock");

    private final SystemCatalog catalog;
    private final CdcFunctions cdc;

    public SqlFrontEnd(Server server, CdcFunctions cdc) {
        this.catalog = new SystemCatalog(server);
        this.cdc = cdc;
    }

    public PreparedSql prepare(Session session, String sql) {
        String text = JdbcColumns.substitute(sql);
        Tokens all = Lexer.read(text, session.login().delimitedNames(), session.allowsNewlines());
        List<Tokens> statements = all.statements();
        if (statements.isEmpty() || (statements.size() > 1 && all.parameterCount() > 0)) {
            throw all.unexpected();
        }
        return session.control(() -> new PreparedSql(this, session, statements));
    }

    Planning startPlanning(Session session, Tokens in) {
        in.seek(0);
        return new Planning(session, catalog, in.parameterCount());
    }

    Plan plan(Tokens in, Planning planning) {
        if (DEFINITIONS.stream().anyMatch(in::at) && !in.at("create", "database") && !in.at("drop", "database")) {
            return Plan.of(
                    StatementKind.DEFINITION, () -> new Definitions(in, startPlanning(planning.session(), in)).run());
        }
        if (ObjectModes.isAt(in)) {
            return Plan.of(
                    StatementKind.DEFINITION, () -> new ObjectModes(in, startPlanning(planning.session(), in)).run());
        }
        DataStatements data = new DataStatements(in, planning);
        Plan plan;
        if (in.accept("execute", "function") || in.accept("execute", "procedure")) {
            plan = new Routines(in, planning, cdc).plan();
        } else {
            plan = switch (in.at("update", "statistics") ? "" : in.peek().text()) {
                case "select" -> data.select();
                case "insert" -> data.insert();
                case "update" -> data.update();
                case "delete" -> data.delete();
                case "merge" -> data.merge();
                default -> new Commands(in, planning).plan();
            };
        }
        in.expectEnd();
        return plan;
    }
}
