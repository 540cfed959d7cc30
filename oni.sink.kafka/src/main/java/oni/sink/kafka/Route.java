package oni.sink.kafka;

import oni.api.change.Row;
import oni.sink.kafka.message.TableMessages;
import org.jspecify.annotations.Nullable;

/**
 * Where and how the changes of one layout are published.
 *
 * @param partition for the messages that no row's key places
 */
record Route(
        String topic, int partition, boolean keyed, boolean compacted, boolean tombstones, TableMessages messages) {
    /** Returns null without a row, or in a table without a key. */
    byte @Nullable [] key(@Nullable Row row) {
        return keyed && row != null ? messages.rowKey(row) : null;
    }
}
