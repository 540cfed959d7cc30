package oni.format.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import oni.api.change.Bytes;
import org.junit.jupiter.api.Test;

class EscapesTest {
    private static final List<String> CHARACTERS = List.of("\"", "\\", "\0", "\t", "\n", "!", "#", "]", " ", "é", "😀");

    @Test
    void replacesEachCharacterOnceWhereverItFallsInAWord() {
        Random random = new Random(1);
        for (Map<String, String> rules : List.of(
                Map.of("\"", "\"\""),
                Map.of("\\", "\\\\", "\t", "\\t"),
                Map.of("\"", "'", "\\", "", "\0", "<NULL/>"))) {
            UnaryOperator<String> escape = character -> rules.getOrDefault(character, character);
            Escapes escapes = new Escapes(escape);
            for (int round = 0; round < 1000; round++) {
                int rarity = 1 + random.nextInt(30);
                List<String> text = random.ints(random.nextInt(1 << random.nextInt(13)), 0, rarity * CHARACTERS.size())
                        .mapToObj(pick -> pick < CHARACTERS.size() ? CHARACTERS.get(pick) : "a")
                        .toList();
                Bytes bytes = new Bytes(0).append("\"\\" + String.join("", text) + "\"\\");
                bytes.setLength(bytes.length() - 2);

                escapes.apply(bytes, 2);

                assertThat(bytes).hasToString(text.stream().map(escape).collect(joining("", "\"\\", "")));
            }
        }
    }
}
