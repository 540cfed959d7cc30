package oni.sink.jdbc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import oni.api.change.Row;
import oni.api.change.Table;
import oni.sink.contract.MemoryEntry;
import oni.sink.contract.MemoryRow;
import oni.sink.contract.Tables;

/**
 * A model of a source table with a key and a second unique column. Its statements shift and permute both, and it logs
 * them row by row in any order, so that values are unique only at the end of a statement.
 */
final class Shuffler {
    static final Table TABLE = Tables.of("seat", "id INTEGER KEY", "code INTEGER NOT NULL", "n INTEGER");

    private static final int RANGE = 40;

    private final Random random;
    private final List<int[]> rows = new ArrayList<>();
    private final boolean stamps;
    private boolean defersKeys = true;
    private int stamp;

    /** If it stamps, each update gives a row a value that no row has had, so that no image comes twice. */
    Shuffler(long seed, boolean stamps) {
        this.stamps = stamps;
        random = new Random(seed);
    }

    Shuffler withoutDeferredKeys() {
        defersKeys = false;
        return this;
    }

    MemoryEntry transaction(MemoryEntry entry) {
        for (int statements = 1 + random.nextInt(4); statements > 0; statements--) {
            Collections.shuffle(rows, random);
            List<int[]> some = List.copyOf(rows.subList(0, random.nextInt(rows.size() + 1)));
            switch (random.nextInt(7)) {
                case 0, 1 -> IntStream.range(0, 4).forEach(count -> insert(entry));
                case 2 -> some.stream().limit(4).forEach(row -> delete(entry, row));
                case 3 -> some.forEach(row -> set(entry, row, 2, random.nextInt(3)));
                case 4 -> {
                    int step = random.nextBoolean() ? 1 : -1;
                    rows.forEach(row -> set(entry, row, 0, row[0] + step));
                }
                case 5 -> permute(entry, some, random.nextInt(2));
                default -> replaceUnderADeferredKey(entry);
            }
        }
        return entry;
    }

    /** Adds the rows whose keys lie in a range, as they are now. */
    MemoryEntry chunk(MemoryEntry entry, int from, int to) {
        rows.stream().filter(row -> from <= row[0] && row[0] < to).forEach(row -> entry.read(image(row)));
        return entry;
    }

    List<String> rows() {
        return rows.stream()
                .sorted(Comparator.comparingInt(row -> row[0]))
                .map(row -> row[0] + "|" + row[1] + "|" + row[2])
                .toList();
    }

    private void insert(MemoryEntry entry) {
        if (rows.size() < RANGE / 2) {
            int[] row = {unused(0), unused(1), random.nextInt(3)};
            rows.add(row);
            entry.insert(image(row));
        }
    }

    private void delete(MemoryEntry entry, int[] row) {
        rows.remove(row);
        entry.delete(image(row));
    }

    private void replaceUnderADeferredKey(MemoryEntry entry) {
        if (defersKeys && !rows.isEmpty()) {
            int[] row = {rows.get(0)[0], unused(1), 0};
            rows.add(row);
            delete(entry.insert(image(row)), rows.get(0));
        }
    }

    private void permute(MemoryEntry entry, List<int[]> some, int column) {
        List<Integer> values =
                new ArrayList<>(some.stream().map(row -> row[column]).toList());
        Collections.shuffle(values, random);
        some.forEach(row -> set(entry, row, column, values.remove(0)));
    }

    private void set(MemoryEntry entry, int[] row, int column, int value) {
        Row before = image(row);
        row[column] = value;
        row[2] = stamps ? ++stamp : row[2];
        entry.update(before, image(row));
    }

    private int unused(int column) {
        return random.ints(0, RANGE)
                .filter(value -> rows.stream().noneMatch(row -> row[column] == value))
                .findFirst()
                .orElseThrow();
    }

    private static Row image(int[] row) {
        return MemoryRow.of(TABLE, row[0], row[1], row[2]);
    }
}
