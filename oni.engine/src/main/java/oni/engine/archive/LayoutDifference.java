package oni.engine.archive;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import oni.api.change.ColumnType;
import oni.engine.catalog.CatalogTable.CatalogColumn;
import oni.engine.row.TypeText;
import oni.engine.stream.ColumnList.Item;

/** Says, column by column, how one layout differs from another. */
public final class LayoutDifference {
    private static final int MAX_LISTED = 20;

    private LayoutDifference() {}

    public static List<Item> items(List<CatalogColumn> columns) {
        return columns.stream()
                .map(column -> new Item(column.name(), column.typeName()))
                .toList();
    }

    /** Returns empty if the two have the same names and types, in the same order. */
    public static Optional<String> between(List<Item> before, List<Item> after) {
        Map<String, String> was = types(before);
        Map<String, String> now = types(after);
        List<String> changes = new ArrayList<>();
        was.forEach((name, type) -> {
            if (!now.containsKey(name)) {
                changes.add("column " + name + " (" + type + ") is gone");
            } else if (!type.equals(now.get(name))) {
                changes.add("column " + name + " was " + type + " and is " + now.get(name));
            }
        });
        now.forEach((name, type) -> {
            if (!was.containsKey(name)) {
                changes.add("column " + name + " (" + type + ") is new");
            }
        });
        if (changes.isEmpty()) {
            return List.copyOf(was.keySet()).equals(List.copyOf(now.keySet()))
                    ? Optional.empty()
                    : Optional.of("its columns are in another order");
        }
        return Optional.of(changes.stream().limit(MAX_LISTED).collect(Collectors.joining("; "))
                + (changes.size() > MAX_LISTED ? "; and " + (changes.size() - MAX_LISTED) + " more" : ""));
    }

    private static Map<String, String> types(List<Item> columns) {
        Map<String, String> types = new LinkedHashMap<>();
        columns.forEach(column -> types.put(column.name(), spelling(column.type())));
        return types;
    }

    // The catalog and dbschema spell collections, rows and user-defined types differently, and none is ever captured.
    private static String spelling(String type) {
        return TypeText.parse(type)
                .map(ColumnType::declaration)
                .orElse(CatalogColumn.SIMPLE_LARGE_OBJECTS.containsKey(type) ? type : "an unsupported type");
    }
}
