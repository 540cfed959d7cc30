package oni.engine.capture;

import java.nio.charset.Charset;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import oni.api.config.ConfigException;
import oni.api.engine.OniException;
import oni.engine.archive.LayoutDifference;
import oni.engine.archive.SchemaArchive;
import oni.engine.catalog.CatalogTable;
import oni.engine.catalog.SelectedTable;
import oni.engine.catalog.Selection;
import oni.engine.config.TableName;
import oni.engine.row.Layout;
import oni.engine.stream.ColumnList.Item;
import oni.engine.stream.TableSchema;

/** Deals with a table that is not as expected: by an archived layout, or else by stopping with the difference. */
record Drift(CaptureContext context, Charset charset) {
    /** A table, and how the stream lays out its rows. */
    record Reading(SelectedTable table, Layout.Shape shape) {}

    /** Compares a TABSCHEMA with the catalog's account of the table, and failing that with the archive's. */
    Reading resolve(TableSchema schema, SelectedTable table, Selection selection, Instant at) {
        try {
            return new Reading(table, schema.shapeOf(table.streamed(), charset));
        } catch (TableSchema.MismatchException e) {
            List<Item> expected = table.streamed().columns().stream()
                    .map(column -> new Item(column.name(), column.type().declaration()))
                    .toList();
            String difference = e.getMessage()
                    + LayoutDifference.between(expected, schema.columns())
                            .map(columns -> " (from the catalog to the stream, " + columns + ")")
                            .orElse("");
            return SchemaArchive.open(context.config().get().source(), context.log()).stream()
                    .flatMap(archive -> archive.versions(table.source(), at).stream())
                    .flatMap(version -> adopt(version, schema, selection, difference).stream())
                    .findFirst()
                    .orElseThrow(() -> stop(table.name(), difference));
        }
    }

    /** Words the stop for a table that the catalog no longer has as it was. */
    static OniException stop(TableName table, List<Item> was, Optional<CatalogTable> now) {
        return stop(
                table,
                now.map(found -> LayoutDifference.between(was, LayoutDifference.items(found.columns()))
                                .orElse("it was created anew, or a column of an unsupported type has changed"))
                        .orElse("it was dropped or renamed"));
    }

    // The archived table goes through the same selection, so no excluded or hidden column gets out this way.
    private Optional<Reading> adopt(
            SchemaArchive.Version version, TableSchema schema, Selection selection, String difference) {
        try {
            SelectedTable table = selection.select(version.table());
            Reading reading = new Reading(table, schema.shapeOf(table.streamed(), charset));
            context.log()
                    .warn(
                            SchemaArchive.FALLBACK,
                            table.name() + " is read with the layout in " + version.file() + ", since " + difference);
            return Optional.of(reading);
        } catch (TableSchema.MismatchException | ConfigException e) {
            context.log().info(SchemaArchive.FALLBACK, version.file() + " does not serve: " + e.getMessage());
            return Optional.empty();
        }
    }

    private static OniException stop(TableName table, String difference) {
        return new OniException("The table " + table + " is not as it was when its capture began: " + difference
                + ". With the daemon down, run oni_ripper release " + table + "; then start, and acquire it.");
    }
}
