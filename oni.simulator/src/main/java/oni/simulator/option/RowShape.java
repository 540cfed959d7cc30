package oni.simulator.option;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns of a generated table, which follow its key, {@code id}. */
public enum RowShape {
    /** Ten columns, of about 115 bytes together. */
    ORDER,
    /** 200 short columns. */
    WIDE,
    /** 30 KB of prose, with line breaks and quotes. */
    LONG_TEXT,
    /** Text in Polish, Russian and Japanese. */
    NON_ASCII,
    /** 20 decimals, floats, dates and times, of every size and sign. */
    NUMBERS;

    private static final List<String> PROSE = List.of(
            "the ",
            "order ",
            "was ",
            "shipped ",
            "late, ",
            "and ",
            "customer ",
            "asked ",
            "for ",
            "a ",
            "refund. ",
            "Warehouse ",
            "says ",
            "that ",
            "pallet ",
            "\"fragile\" ",
            "arrived.\n",
            "invoice ",
            "number ",
            "to ");
    private static final List<String> FOREIGN =
            List.of("zamówienie ", "wysłane ", "заказ ", "отправлен ", "注文", "発送済み");

    private record Column(String name, String type, Function<SplittableRandom, Object> value) {}

    /** Returns what stands between the brackets of CREATE TABLE. */
    public String declaration() {
        return columns().stream()
                .map(column -> column.name() + " " + column.type())
                .collect(Collectors.joining(", ", "id INTEGER PRIMARY KEY, ", ""));
    }

    public List<String> columnNames() {
        return Stream.concat(Stream.of("id"), columns().stream().map(Column::name))
                .toList();
    }

    /** Returns a value for each column, the key's first. */
    public List<Object> row(int key, SplittableRandom random) {
        return Stream.concat(
                        Stream.of((long) key),
                        columns().stream().map(column -> column.value().apply(random)))
                .toList();
    }

    private List<Column> columns() {
        return switch (this) {
            case ORDER -> order();
            case WIDE -> repeated(199, order().subList(0, 8));
            case LONG_TEXT -> List.of(new Column("body", "LVARCHAR(32000)", random -> text(PROSE, 30_000, random)));
            case NON_ASCII ->
                repeated(4, List.of(new Column("line", "VARCHAR(200)", random -> text(FOREIGN, 30, random))));
            case NUMBERS -> repeated(20, numbers());
        };
    }

    private static List<Column> order() {
        return List.of(
                new Column("account", "BIGINT", random -> 9_000_000_000L + random.nextInt(1_000_000)),
                new Column("name", "VARCHAR(64)", random -> "customer name " + random.nextInt(10)),
                new Column("code", "CHAR(8)", random -> "C" + random.nextInt(100_000)),
                new Column(
                        "amount",
                        "DECIMAL(12,2)",
                        random -> BigDecimal.valueOf(random.nextInt(-1_000_000, 100_000_000), 2)),
                new Column("born", "DATE", RowShape::date),
                new Column("updated", "DATETIME YEAR TO FRACTION(5)", RowShape::time),
                new Column("score", "FLOAT", random -> random.nextInt(400_000) / 4.0),
                new Column("qty", "SMALLINT", random -> (long) random.nextInt(1000)),
                new Column(
                        "note",
                        "VARCHAR(200)",
                        random -> "a note of middling length on order number " + random.nextInt(1000, 10_000)));
    }

    private static List<Column> numbers() {
        return List.of(
                new Column("total", "DECIMAL(32,10)", random -> BigDecimal.valueOf(anySize(random), 10)),
                new Column("price", "MONEY(20,2)", random -> BigDecimal.valueOf(anySize(random), 2)),
                new Column("rate", "FLOAT", SplittableRandom::nextGaussian),
                new Column("due", "DATE", RowShape::date),
                new Column("seen", "DATETIME YEAR TO FRACTION(5)", RowShape::time));
    }

    private static List<Column> repeated(int count, List<Column> kinds) {
        return IntStream.range(0, count)
                .mapToObj(index -> {
                    Column kind = kinds.get(index % kinds.size());
                    return new Column(kind.name() + index, kind.type(), kind.value());
                })
                .toList();
    }

    private static long anySize(SplittableRandom random) {
        return random.nextLong() >> random.nextInt(Long.SIZE);
    }

    private static LocalDate date(SplittableRandom random) {
        return LocalDate.of(1950, 1, 1).plusDays(random.nextInt(20_000));
    }

    private static LocalDateTime time(SplittableRandom random) {
        return LocalDateTime.of(2026, 1, 1, 0, 0).plusNanos(random.nextLong(3_000_000_000_000L) * 10_000);
    }

    private static String text(List<String> words, int length, SplittableRandom random) {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            text.append(words.get(random.nextInt(words.size())));
        }
        return text.toString();
    }
}
