package oni.bench.harness;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What the command line asked for.
 *
 * @param dir where each trial makes its directory
 * @param debezium a class path that takes precedence over the Debezium that is built in
 * @param only text that a case has in its title, if it is to run
 */
public record Setup(double scale, int rounds, Path dir, Optional<String> debezium, String only) {
    public static Path checkout() {
        return Path.of(System.getProperty("oni.bench.checkout"));
    }

    boolean wants(String title) {
        return title.contains(only);
    }

    /** Applies {@code --scale} to a count. */
    public long scaled(long count) {
        return Math.max(1, Math.round(count * scale));
    }
}
