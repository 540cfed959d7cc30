package oni.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.LongStream;
import oni.api.change.Bytes;
import oni.api.change.Lsn;
import org.junit.jupiter.api.Test;

class DigitsTest {
    @Test
    void writesWhatTheJdkWrites() {
        Random random = new Random(1);
        LongStream powers = LongStream.iterate(1, power -> power * 10)
                .limit(19)
                .flatMap(power -> LongStream.of(power, power - 1, -power, 1 - power));
        LongStream others = LongStream.range(0, 64_000).map(index -> random.nextLong() >> (index % 64));
        LongStream.concat(LongStream.concat(powers, others), LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE))
                .forEach(value -> {
                    Bytes text = new Bytes(0);
                    Digits.appendDecimal(value, text);
                    Digits.appendLsn(value, text);
                    assertThat(text).hasToString(value + Lsn.format(value));
                });
    }
}
