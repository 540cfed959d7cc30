package oni.engine.row;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Random;
import oni.api.change.Bytes;
import oni.engine.testing.Layouts;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
    static StoredRow decode(String type, byte[] value, Charset charset) throws BadRowException {
        Layout layout = Layouts.of("c " + type, charset);
        int sizes = Integer.BYTES * layout.variableCount();
        ByteBuffer record = ByteBuffer.allocate(sizes + value.length);
        if (sizes > 0) {
            record.putInt(value.length);
        }
        Bytes stored = new Bytes(0);
        new RowCheck(layout).copy(record.put(value).array(), 0, sizes, value.length, stored);
        return new StoredRow(layout).wrap(stored.array(), 0, stored.length());
    }

    private static StoredRow decode(String type, String hex) throws BadRowException {
        return decode(type, HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smallint                              | 8001                   | -32767
            serial                                | 7fffffff               | 2147483647
            bigint                                | 8000000000000001       | -9223372036854775807
            int8                                  | ffff0000000500000002   | -8589934597
            float                                 | 44b52d02c7e14af6       | 1.0E23
            smallfloat                            | 3dcccccd               | 0.1
            boolean                               | 0001                   | true
            boolean                               | 0000                   | false
            date                                  | 000063e0               | 1970-01-01
            char(5)                               | 2061006220             | ' a\\0b'
            char(2)                               | 2020                   | ''
            varchar(9)                            | 026120                 | 'a '
            varchar(9)                            | 00                     | ''
            varchar(9,5)                          | 016120202020           | a
            lvarchar                              | 000100                 | ''
            lvarchar                              | 000500f09f9880         | 😀
            decimal(6,2)                          | 3e000a00               | -99.90
            decimal(5,3)                          | bf0a0000               | 0.001
            decimal(4,0)                          | c20a00                 | 1000
            money(4,2)                            | 800000                 | 0.00
            decimal(4)                            | c10132 00              | 1.5
            decimal(4)                            | c5010000               | 100000000
            datetime year to fraction(5)          | c7141a03040506070c2232 | 2026-03-04T05:06:07.12345
            datetime year to fraction             | c7141a03040506070000   | 2026-03-04T05:06:07.000
            datetime year to month                | c7141a07               | 2026-07
            datetime year to year                 | c60900                 | 0009
            datetime month to day                 | c5021d                 | 02-29
            datetime day to hour                  | c41f17                 | 31T23
            datetime hour to minute               | c20500                 | 00:05
            datetime second to fraction(1)        | c03200                 | 00.5
            datetime fraction to fraction(2)      | c007                   | .07
            interval year(9) to month             | ca09636363630b         | P999999999Y11M
            interval year to month                | 80000000               | P0M
            interval month(3) to month            | c6010c                 | P112M
            interval day(2) to fraction(3)        | 3b57605f5e2014         | -P12DT3H4M5.678S
            interval day(2) to hour               | c40200                 | P2D
            interval hour(3) to minute            | c4010000               | PT100H
            interval minute to second             | 800000                 | PT0S
            interval second(3) to fraction(3)     | c001000000             | PT0.01S
            interval fraction to fraction(5)      | be0a0000               | PT0.00001S
            """)
    void readsEachTypeExactlyAndWritesItBack(String type, String hex, String text) throws BadRowException {
        StoredRow row = decode(type, hex.replace(" ", ""));

        assertThat(row.getString(0)).isEqualTo(text.replace("\\0", "\0"));

        Layout layout = Layouts.of("c " + type);
        byte[] built = Layouts.row(layout, row.get(0));
        assertThat(new StoredRow(layout).wrap(built, 0, built.length).get(0)).isEqualTo(row.get(0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smallint                | 8000
            integer                 | 80000000
            bigserial               | 8000000000000000
            serial8                 | 00000000000000000000
            float                   | ffffffffffffffff
            smallfloat              | ffffffff
            date                    | 80000000
            boolean                 | 0100
            nchar(3)                | 002020
            nvarchar(3)             | 0100
            lvarchar                | 000101
            decimal(4,2)            | 000000
            datetime year to month  | 00000000
            interval hour to minute | 000000
            """)
    void knowsTheNullOfEachType(String type, String hex) throws BadRowException {
        StoredRow row = decode(type, hex);

        assertThat(row.get(0)).isNull();
        assertThat(row.isCaptured(0)).isTrue();
        assertThatThrownBy(() -> row.getString(0)).isInstanceOf(IllegalStateException.class);
        Layout layout = Layouts.of("c " + type);
        byte[] built = Layouts.row(layout, (Object) null);
        assertThat(new StoredRow(layout).wrap(built, 0, built.length).isNull(0)).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int8                    | 00020000000100000000
            date                    | 7fffffff
            boolean                 | 0007
            char(2)                 | c328
            varchar(9)              | 02e282
            varchar(9)              | 0961
            lvarchar                | 000000
            decimal(4,2)            | c16400
            decimal(4,2)            | bf0100
            decimal(4,2)            | c30100
            datetime year to day    | c7141a021e
            datetime year to day    | c7141a0d01
            datetime hour to minute | c31800
            datetime hour to minute | c10100
            interval day to hour    | c40118
            """)
    void refusesBytesThatAreNoValueOfTheType(String type, String hex) {
        assertThatThrownBy(() -> decode(type, hex))
                .isInstanceOf(BadRowException.class)
                .hasMessageContaining("column c");
    }

    @Test
    void aNegativeWithTheLargestExponentIsNotNull() throws BadRowException {
        assertThat(decode("decimal(4)", "00630000").getDecimal(0)).isEqualByComparingTo("-1E+124");
    }

    @Test
    void readsTextInTheDatabasesCodeSet() throws BadRowException {
        Charset polish = CodeSets.ofLocale("pl_PL.912").orElseThrow();

        assertThat(decode("varchar(9)", HexFormat.of().parseHex("04a3f364bc"), polish)
                        .getString(0))
                .isEqualTo("Łódź");
        assertThat(CodeSets.ofLocale("en_US.utf8")).contains(StandardCharsets.UTF_8);
        assertThat(CodeSets.ofLocale("de_DE.1252@euro")).contains(Charset.forName("windows-1252"));
        assertThat(CodeSets.named("UTF-16")).isEmpty();
    }

    @Test
    void keepsEveryDigitOfRandomDecimals() throws BadRowException {
        Random random = new Random(7);
        for (int round = 0; round < 3000; round++) {
            int precision = 1 + random.nextInt(32);
            int scale = random.nextInt(precision + 1);
            BigInteger digits = new BigInteger(120, random).mod(BigInteger.TEN.pow(1 + random.nextInt(precision)));
            BigDecimal value = new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale);
            String type = "decimal(" + precision + "," + scale + ")";

            StoredRow row = decode(type, Layouts.row(Layouts.of("c " + type), value), StandardCharsets.UTF_8);

            assertThat(row.getString(0)).isEqualTo(value.toPlainString());
        }
    }

    @Test
    void writesEveryFloatInItsShortestForm() {
        Random random = new Random(5);
        Field field = new FloatField(Layouts.of("c float"), 0);
        for (int round = 0; round < 100_000; round++) {
            double value = (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(12));
            Bytes text = new Bytes(0);

            field.appendText(ByteBuffer.allocate(Double.BYTES).putDouble(value).array(), 0, text);

            assertThat(text).hasToString(NumberOutput.toString(value, true));
        }
    }

    @Test
    void whateverPassesTheCheckCanBeRead() {
        Random random = new Random(11);
        int passed = 0;
        for (String type : new String[] {
            "decimal(3)",
            "decimal(3,1)",
            "datetime month to hour",
            "interval day(3) to hour",
            "interval fraction to fraction"
        }) {
            byte[] value = new byte[Layouts.of("c " + type).fixedBytes()];
            for (int round = 0; round < 1000; round++) {
                value[0] = (byte) (random.nextBoolean() ? random.nextInt(256) : 0xbe + random.nextInt(9));
                for (int at = 1; at < value.length; at++) {
                    value[at] = (byte) (random.nextBoolean() ? 0 : random.nextInt(104));
                }
                try {
                    StoredRow row = decode(type, value, StandardCharsets.UTF_8);
                    if (!row.isNull(0)) {
                        assertThat(row.getString(0)).matches("[-0-9.PTDHMS:]+");
                        passed++;
                    }
                } catch (BadRowException refused) {
                    assertThat(refused).hasMessageContaining("column c");
                }
            }
        }
        assertThat(passed).isGreaterThan(500);
    }
}
