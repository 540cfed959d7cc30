package oni.api.verify;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * What to compare.
 *
 * @param tables each {@code name} or {@code owner.name}; none for all
 * @param sink empty for every target that can be read back
 * @param repair take a snapshot of each table that differs, and compare it again
 * @param patience how long to wait for a sink that does not get on, or for a locked row
 */
public record VerifyOptions(List<String> tables, Optional<String> sink, boolean repair, Duration patience) {
    /** Compares all tables with all targets, and repairs nothing. */
    public static final VerifyOptions ALL =
            new VerifyOptions(List.of(), Optional.empty(), false, Duration.ofMinutes(1));

    /** Copies the list. */
    public VerifyOptions {
        tables = List.copyOf(tables);
    }
}
