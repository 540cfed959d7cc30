package oni.engine.selftest;

import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import oni.api.engine.OniException;
import oni.engine.catalog.Catalog;
import oni.engine.catalog.CatalogTable;
import oni.engine.source.CdcApi;
import oni.engine.source.Source;
import oni.engine.source.SqlNames;

/** The scratch database. It holds no tables but ours, so a mistyped name cannot put real ones at risk. */
record Scratchpad(Source source) {
    static final String PREFIX = "oni_selftest_";

    /** Refuses a database that is in use, and removes what an interrupted run has left. */
    void claim() throws SQLException {
        for (CatalogTable table : Catalog.read(source.sql())) {
            if (!isOurs(table)) {
                throw new OniException("The database " + source.facts().database() + " holds the table "
                        + table.name() + ", so it is no scratch database. Make an empty one with:"
                        + " echo 'CREATE DATABASE oni_scratch WITH LOG' | dbaccess sysmaster");
            }
        }
        clean();
        if (source.facts().buffered()) {
            execute("SET LOG");
        }
    }

    /** Creates a table with the key {@code id} and the column {@code v}, under that name after the prefix. */
    CatalogTable create(String name, String type) throws SQLException {
        String table = PREFIX + name;
        execute("CREATE TABLE " + table + " (id INTEGER PRIMARY KEY, v " + type + ") LOCK MODE ROW");
        return Catalog.read(source.sql()).stream()
                .filter(candidate -> candidate.name().name().equals(table))
                .findFirst()
                .orElseThrow(() -> new SQLException("the catalog does not show " + table));
    }

    /** Takes the value as an SQL literal, or {@code ?} for {@link Sample#CONTENT}. */
    void insert(CatalogTable table, int id, String literal) throws SQLException {
        String statement = "INSERT INTO " + table.name().name() + " VALUES (" + id + ", " + literal + ")";
        try (PreparedStatement insert = source.sql().prepare(statement)) {
            if (literal.equals("?")) {
                insert.setBytes(1, Sample.CONTENT.getBytes(StandardCharsets.US_ASCII));
            }
            insert.executeUpdate();
        }
    }

    void execute(String... statements) throws SQLException {
        for (String statement : statements) {
            source.sql().execute(statement);
        }
    }

    void clean() throws SQLException {
        List<CatalogTable> ours =
                Catalog.read(source.sql()).stream().filter(Scratchpad::isOurs).toList();
        try (CdcApi cdc = source.openCdc()) {
            for (CatalogTable table : ours) {
                cdc.setFullRowLogging(table.name(), false);
                execute("DROP TABLE " + SqlNames.quoted(table.name()));
            }
        }
    }

    private static boolean isOurs(CatalogTable table) {
        return table.name().name().startsWith(PREFIX);
    }
}
