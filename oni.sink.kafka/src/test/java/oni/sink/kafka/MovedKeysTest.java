package oni.sink.kafka;

import static oni.sink.contract.Samples.customer;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import oni.api.change.Row;
import oni.sink.contract.MemoryEntry;
import oni.sink.contract.MemoryRow;
import oni.sink.contract.Samples;
import oni.test.broker.Broker;
import oni.test.broker.Message;
import oni.test.broker.SharedBroker;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedBroker.class)
class MovedKeysTest {
    private static final int KEYS = 12;
    private static final Map<String, String> COMPACTED = Map.of("cleanup.policy", "compact");

    private final Scene scene;
    private final Random random = new Random(4);
    private final Map<Integer, String> table = new HashMap<>();

    MovedKeysTest(Broker broker) {
        scene = new Scene(broker);
    }

    @Test
    void theLastMessageOfEachKeyIsRightWhenStatementsShuffleKeys() throws Exception {
        scene.withTopic().with("tombstones", true);
        assertCopyAfterEach(40, entry -> {
            for (int statement = 0; statement < 4; statement++) {
                changeSomeRow(entry, "row " + random.nextLong());
                shuffleKeys(entry);
            }
        });
    }

    @Test
    void aCompactedTopicIsRightEvenIfTheRowsAreOtherwiseEqual() throws Exception {
        scene.withTopic(1, COMPACTED);
        assertCopyAfterEach(200, entry -> {
            for (int statement = random.nextInt(3); statement >= 0; statement--) {
                changeSomeRow(entry, someName());
                shuffleKeys(entry);
            }
        });
    }

    @Test
    void aCompactedTopicIsRightUnderDeferredConstraints() throws Exception {
        scene.withTopic(1, COMPACTED).with("split_after_changes", 20);
        assertCopyAfterEach(300, this::breakKeysAndMendThem);
    }

    @Test
    void anotherTopicKeepsARowThatCameAndWent() throws Exception {
        scene.withTopic()
                .deliver(MemoryEntry.at(1)
                        .update(customer(1, "a"), customer(2, "a"))
                        .update(customer(2, "a"), customer(3, "a")));
        assertThat(scene.messages()).hasSize(4);
        assertThat(scene.customerIds()).containsExactly(2L, 3L);
    }

    @Test
    void remembersMoreMovesThanItKeepsOnTheHeap() throws Exception {
        Survivors survivors = new Survivors();
        for (int id = 0; id < 70_000; id++) {
            survivors.watch(key(id), customer(id, "new"));
            survivors.arrive(key(id), customer(id, "new"), id);
        }
        for (int id = 0; id < 70_000; id++) {
            Row leaving = customer(id, id % 2 == 0 ? "new" : "old");
            survivors.leave(key(id), leaving);
            assertThat(survivors.decidingChange(key(id), leaving)).isEqualTo(id % 2 == 0 ? Survivors.UNCHANGED : id);
        }
    }

    @Test
    void knowsARowAgainWithoutItsLargeObjectsAndKeepsTablesApart() throws Exception {
        Survivors survivors = new Survivors();
        Row row = Samples.everyType(1);
        survivors.watch(key(1), row);
        survivors.arrive(key(1), row, 0);
        survivors.leave(key(1), customer(1, "of another table"));
        survivors.leave(key(1), Samples.withoutLobs(row));
        assertThat(survivors.decidingChange(key(1), row)).isEqualTo(Survivors.UNCHANGED);
        survivors.arrive(key(1), row, 7);
        survivors.leave(key(1), MemoryRow.with(row, "c_nvarchar", null));
        assertThat(survivors.decidingChange(key(1), row)).isEqualTo(7);
    }

    /** Compares the last message of each key with the table, at the end of each transaction. */
    private void assertCopyAfterEach(int transactions, Consumer<MemoryEntry> work) throws Exception {
        MemoryEntry[] entries = new MemoryEntry[transactions];
        List<Map<Integer, String>> expected = new ArrayList<>();
        for (int index = 0; index < transactions; index++) {
            entries[index] = MemoryEntry.at(index + 1);
            work.accept(entries[index]);
            expected.add(Map.copyOf(table));
        }
        scene.deliver(entries);

        ObjectMapper jackson = new ObjectMapper();
        Map<String, List<Message>> byEntry = scene.messages().stream()
                .collect(Collectors.groupingBy(message -> message.position().split(":", -1)[1]));
        Map<Integer, String> copy = new HashMap<>();
        for (int index = 0; index < transactions; index++) {
            for (Message message : byEntry.getOrDefault(Integer.toString(index + 1), List.of())) {
                JsonNode name =
                        jackson.readTree(String.valueOf(message.value())).at("/after/name");
                copy.compute(jackson.readTree(message.key()).at("/key/id").asInt(), (id, old) -> name.textValue());
            }
            assertThat(copy).as("after entry %d", index + 1).isEqualTo(expected.get(index));
        }
    }

    private void changeSomeRow(MemoryEntry entry, String name) {
        int id = random.nextInt(KEYS);
        String old = table.put(id, name);
        if (old == null) {
            entry.insert(customer(id, name));
        } else if (random.nextBoolean()) {
            entry.update(customer(id, old), customer(id, name));
        } else {
            entry.delete(customer(id, old));
            table.remove(id);
        }
    }

    private void shuffleKeys(MemoryEntry entry) {
        List<Integer> ids = new ArrayList<>(IntStream.range(0, KEYS).boxed().toList());
        Collections.shuffle(ids, random);
        Map<Integer, String> old = new HashMap<>(table);
        table.clear();
        old.forEach((id, name) -> {
            entry.update(customer(id, name), customer(ids.get(id), name));
            table.put(ids.get(id), name);
        });
    }

    /** Inserts, changes and deletes rows heedless of their keys, and then deletes all but one row of each key. */
    private void breakKeysAndMendThem(MemoryEntry entry) {
        List<Row> rows = new ArrayList<>();
        table.forEach((id, name) -> rows.add(customer(id, name)));
        for (int change = random.nextInt(16); change >= 0; change--) {
            Row row = customer(random.nextInt(4), someName());
            int kind = rows.isEmpty() ? 0 : random.nextInt(4);
            if (kind == 0) {
                rows.add(row);
                entry.insert(row);
            } else if (kind == 1) {
                entry.delete(rows.remove(random.nextInt(rows.size())));
            } else {
                entry.update(rows.set(random.nextInt(rows.size()), row), row);
            }
        }
        Collections.shuffle(rows, random);
        table.clear();
        for (Row row : rows) {
            if (table.putIfAbsent((int) row.getLong(0), row.getString(1)) != null) {
                entry.delete(row);
            }
        }
    }

    private String someName() {
        return "name " + random.nextInt(3);
    }

    private static byte[] key(int id) {
        return new byte[] {(byte) id, (byte) (id >> 8), (byte) (id >> 16)};
    }
}
