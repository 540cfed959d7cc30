package oni.simulator.sql;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import oni.simulator.catalog.Constraint;
import oni.simulator.catalog.Index;
import oni.simulator.catalog.Table;
import oni.simulator.sql.syntax.Tokens;
import oni.simulator.store.SchemaWriter;
import oni.simulator.type.Failure;

/** Reads and runs {@code SET INDEXES} and {@code SET CONSTRAINTS} with {@code ENABLED} or {@code DISABLED}. */
final class ObjectModes {
    private final Tokens in;
    private final Planning planning;
    private final boolean ofIndexes;

    ObjectModes(Tokens in, Planning planning) {
        this.in = in;
        this.planning = planning;
        ofIndexes = in.at("set", "indexes");
    }

    static boolean isAt(Tokens in) {
        return in.at("set", "indexes") || (in.at("set", "constraints") && !in.at("set", "constraints", "all"));
    }

    void run() {
        in.expect("set", ofIndexes ? "indexes" : "constraints");
        if (in.accept("for")) {
            set(List.of(planning.baseTable(in)), name -> true);
        } else {
            List<String> names = in.list(in::name);
            set(names.stream().map(this::tableOf).distinct().toList(), names::contains);
        }
    }

    private void set(List<Table> tables, Predicate<String> named) {
        boolean enabled = !in.accept("disabled");
        if (enabled) {
            in.expect("enabled");
        }
        in.expectEnd();
        for (Table table : tables) {
            TableDraft draft = new TableDraft(table);
            if (ofIndexes) {
                draft.setIndexMode(named, enabled);
            } else {
                draft.setConstraintMode(named, enabled);
            }
            new SchemaWriter(planning.session()).alter(table, draft.table());
        }
    }

    private Table tableOf(String name) {
        return planning.session().database().tables().stream()
                .filter(table -> names(table).anyMatch(name::equals))
                .findFirst()
                .orElseThrow(() -> (ofIndexes ? Failure.NO_INDEX : Failure.NO_CONSTRAINT).error(name));
    }

    private Stream<String> names(Table table) {
        return ofIndexes
                ? table.indexes().stream().map(Index::name)
                : table.constraints().stream().map(Constraint::name);
    }
}
