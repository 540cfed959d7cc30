package oni.sink.kafka;

import java.util.function.Predicate;
import java.util.regex.Pattern;
import oni.api.change.Table;
import oni.api.config.Settings;

/** The setting {@code topic}, which may hold placeholders. */
record TopicPattern(String text) {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(db|owner|table)}");
    private static final Pattern NAME = Pattern.compile("(?!\\.\\.?$)[\\w.-]{1,249}");
    private static final Pattern ILLEGAL = Pattern.compile("[^\\w.-]");

    static TopicPattern of(Settings setting) {
        if (!isName(PLACEHOLDER.matcher(setting.text()).replaceAll("x"))) {
            throw setting.error("may hold only letters, digits, \".\", \"_\", \"-\" and {db}, {owner} and {table}");
        }
        return new TopicPattern(setting.text());
    }

    static boolean isName(String topic) {
        return NAME.matcher(topic).matches();
    }

    String topicOf(Table table) {
        return PLACEHOLDER
                .matcher(text)
                .replaceAll(placeholder -> ILLEGAL.matcher(
                                switch (placeholder.group(1)) {
                                    case "db" -> table.database();
                                    case "owner" -> table.owner();
                                    default -> table.name();
                                })
                        .replaceAll("_"));
    }

    /** Returns a test for every name that {@link #topicOf(Table)} may give. */
    Predicate<String> names() {
        return Pattern.compile(PLACEHOLDER.matcher(text.replace(".", "\\.")).replaceAll(".+"))
                .asMatchPredicate();
    }

    /** Returns the text up to the first dot, which in Debezium's topic names is the connector's name. */
    String prefix(String database) {
        return PLACEHOLDER
                .matcher(text.replace("{db}", database).split("\\.", -1)[0])
                .replaceAll("");
    }
}
