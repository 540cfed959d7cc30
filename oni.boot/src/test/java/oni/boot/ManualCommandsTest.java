package oni.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Parses each {@code oni_ripper} command in the manual's shell examples. */
class ManualCommandsTest {
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```(?:sh|console)\n(.*?)```");
    private static final Pattern ARGUMENTS =
            Pattern.compile("(?m)^(?:\\$ |sudo -u \\w+ |\\S*bin/)?oni_ripper ([^#|>&\n]+)");
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|\\S+");

    static List<Named<String>> commands() throws IOException {
        List<Named<String>> commands = new ArrayList<>();
        try (Stream<Path> pages = Stream.concat(Stream.of(Path.of("../README.md")), Files.list(Path.of("../docs")))) {
            for (Path page : pages.filter(Files::isRegularFile).toList()) {
                EXAMPLE.matcher(Files.readString(page))
                        .results()
                        .flatMap(example -> ARGUMENTS.matcher(example.group(1)).results())
                        .forEach(line -> commands.add(Named.of(page + ": " + line.group(), line.group(1))));
            }
        }
        return commands;
    }

    @ParameterizedTest
    @MethodSource("commands")
    void isUnderstood(String arguments) {
        assertThat(parse(arguments).unmatched()).isEmpty();
    }

    @Test
    void aMistakeWouldBeFound() {
        assertThatThrownBy(() -> parse("verify --mend -c config.yml")).isInstanceOf(ParameterException.class);
    }

    private static ParseResult parse(String arguments) {
        String[] words = Main.commandFirst(
                WORD.matcher(arguments).results().map(word -> word.group()).toArray(String[]::new));
        return Main.commandLine(words).parseArgs(words);
    }
}
