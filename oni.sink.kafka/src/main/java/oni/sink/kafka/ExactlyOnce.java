package oni.sink.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import oni.api.config.Settings;
import oni.api.sink.SinkContext;

/**
 * The settings of transactional delivery.
 *
 * @param splitChanges after how many changes of one source transaction to commit, or 0 for never
 */
record ExactlyOnce(Optional<String> identity, String positionTopic, Duration timeout, long splitChanges) {
    static final List<String> KEYS =
            List.of("identity", "position_topic", "transaction_timeout_ms", "split_after_changes");

    private enum Promise {
        EXACTLY_ONCE,
        AT_LEAST_ONCE
    }

    /** Returns empty for at-least-once delivery. */
    static Optional<ExactlyOnce> read(Settings settings) {
        if (settings.get("delivery").choice(Promise.EXACTLY_ONCE) == Promise.AT_LEAST_ONCE) {
            for (String key : KEYS) {
                if (settings.get(key).isPresent()) {
                    throw settings.get(key).error("has no effect under delivery: at_least_once. Remove it");
                }
            }
            return Optional.empty();
        }
        String topic = settings.get("position_topic").optionalText().orElse("oni_ripper_positions");
        if (!TopicPattern.isName(topic) || topic.equals(settings.get("topic").text())) {
            throw settings.get("position_topic").error("must be the plain name of a topic that receives no changes");
        }
        return Optional.of(new ExactlyOnce(
                settings.get("identity").optionalText(),
                topic,
                // The default is the most that a broker allows by default.
                Duration.ofMillis(settings.get("transaction_timeout_ms").number(900_000, 100, Integer.MAX_VALUE)),
                settings.get("split_after_changes").number(0, 0, Long.MAX_VALUE)));
    }

    /** Returns the name under which one worker fences its forerunners and stores its position. */
    String transactionalId(SinkContext context, TopicPattern topic) {
        return identity.orElse("oni_ripper:" + context.server() + ":" + context.database() + ":" + topic.text()) + ":w"
                + context.workerId();
    }
}
