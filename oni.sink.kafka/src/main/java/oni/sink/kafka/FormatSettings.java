package oni.sink.kafka;

import java.util.Optional;
import oni.api.config.Settings;
import oni.sink.kafka.message.DebeziumFormat;
import oni.sink.kafka.message.MessageFormat;
import oni.sink.kafka.message.OniFormat;

/**
 * The settings that shape messages.
 *
 * @param tombstones empty to send them to compacted topics only
 */
record FormatSettings(
        boolean debezium,
        Optional<String> topicPrefix,
        boolean schemas,
        boolean truncates,
        Optional<Boolean> tombstones) {
    private enum Format {
        ONI,
        DEBEZIUM
    }

    static FormatSettings read(Settings settings) {
        boolean debezium = settings.get("format").choice(Format.ONI) == Format.DEBEZIUM;
        Settings block = settings.get("debezium").allowOnly("topic_prefix", "schemas", "truncates");
        if (block.isPresent() && !debezium) {
            throw block.error("has no effect without format: debezium. Set that, or remove this block");
        }
        Settings tombstones = settings.get("tombstones");
        return new FormatSettings(
                debezium,
                block.get("topic_prefix").optionalText(),
                block.get("schemas").flag(true),
                block.get("truncates").flag(false),
                debezium || tombstones.isPresent() ? Optional.of(tombstones.flag(true)) : Optional.empty());
    }

    MessageFormat create(String defaultPrefix) {
        return debezium ? new DebeziumFormat(topicPrefix.orElse(defaultPrefix), schemas, truncates) : new OniFormat();
    }
}
