package oni.engine.archive;

import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import oni.api.log.Log;
import oni.engine.catalog.CatalogTable;
import oni.engine.catalog.Selection;
import oni.engine.config.SourceConfig;
import oni.engine.config.TableName;
import oni.engine.io.StateFiles;

/**
 * The directory {@code source.schema_archive_dir}. {@code <db>_<tab>.sql} is a table's current layout, and {@code
 * <db>_<tab>.<stamp>.sql} one that took effect at that time. Capture never depends on it, so a fault here is a warning.
 */
public final class SchemaArchive {
    public static final String FALLBACK = "ARCHIVE-FALLBACK";

    private static final String COMPARISON = "ARCHIVE-CMP";
    private static final int MAX_FILE_BYTES = 4 << 20;
    private static final Pattern FILE = Pattern.compile("(.+?)(?:\\.(\\d{8}T\\d{6}Z))?\\.sql");
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** The stamp of a current layout, which sorts after every real one. */
    private static final String CURRENT = "current";

    private final Path directory;
    private final String database;
    private final Log log;

    // By stem, then by stamp, as they were when the archive was opened.
    private final Map<String, NavigableMap<String, Path>> files = new TreeMap<>();

    /** A table as a file describes it. */
    public record Version(Path file, CatalogTable table) {}

    private SchemaArchive(Path directory, String database, Log log) throws IOException {
        this.directory = directory;
        this.database = database;
        this.log = log;
        for (Path file : StateFiles.list(directory)) {
            Matcher name = FILE.matcher(String.valueOf(file.getFileName()));
            if (name.matches() && Files.isRegularFile(file)) {
                files.computeIfAbsent(name.group(1), stem -> new TreeMap<>())
                        .put(Objects.requireNonNullElse(name.group(2), CURRENT), file);
            }
        }
    }

    /** Lists the archive, if there is one, for use on one occasion. */
    public static Optional<SchemaArchive> open(SourceConfig source, Log log) {
        return source.schemaArchiveDir().flatMap(directory -> {
            try {
                return Optional.of(new SchemaArchive(directory, source.database(), log));
            } catch (IOException e) {
                log.warn(COMPARISON, "The schema archive cannot be read: " + StateFiles.describe(e));
                return Optional.empty();
            }
        });
    }

    /** Reports how a table differs from its current file, and brings the archive up to date. No layout is lost. */
    public void compare(CatalogTable table, Instant now) {
        String stem = stem(table.name());
        NavigableMap<String, Path> own = filesOf(stem);
        Path current = directory.resolve(stem + ".sql");
        try {
            if (!own.containsKey(CURRENT)) {
                write(table, stem, now);
                log.info(COMPARISON, table.name() + " was not in the archive, and is now in " + current);
                return;
            }
            Optional<CreateTable> archived = read(current);
            if (archived.isEmpty()) {
                return;
            }
            Optional<String> difference = LayoutDifference.between(
                    LayoutDifference.items(archived.get().columns()), LayoutDifference.items(table.columns()));
            if (difference.isEmpty()) {
                log.info(COMPARISON, table.name() + " agrees with " + current);
                return;
            }
            Path kept = keep(current, stem, now);
            write(table, stem, now);
            log.warn(
                    COMPARISON,
                    table.name() + " differs from " + current + ": " + difference.get()
                            + ". The file is brought up to date, and the earlier layout is in " + kept);
        } catch (IOException e) {
            log.warn(COMPARISON, table.name() + " cannot be archived: " + StateFiles.describe(e));
        }
    }

    /** Returns a table's archived layouts: those in effect by that time, newest first, and then the later ones. */
    public List<Version> versions(CatalogTable table, Instant at) {
        NavigableMap<String, Path> own = filesOf(stem(table.name()));
        String stamp = STAMP.format(at);
        return Stream.of(own.headMap(stamp, true).descendingMap(), own.tailMap(stamp, false))
                .flatMap(part -> part.values().stream())
                .flatMap(file ->
                        read(file).stream().map(archived -> new Version(file, table.withColumns(archived.columns()))))
                .toList();
    }

    /** Returns the archived tables that a pattern names while the database has none that it does, and says so. */
    public List<TableName> absent(Selection selection) {
        if (!selection.lacksTables()) {
            return List.of();
        }
        List<TableName> absent = new ArrayList<>();
        files.forEach((stem, own) -> {
            if (!own.isEmpty() && stem.startsWith(escaped(database) + "_")) {
                Path file = own.lastEntry().getValue();
                read(file)
                        .map(CreateTable::name)
                        .filter(name -> stem.equals(stem(name)))
                        .filter(selection::lacks)
                        .ifPresent(name -> {
                            absent.add(name);
                            log.warn(
                                    FALLBACK,
                                    name + " is not in the database, but " + file + " knows it, so capture goes on"
                                            + " without it. Once it is back, run: oni_ripper acquire " + name);
                        });
            }
        });
        return absent;
    }

    /** Sees to it that the current file has a stamped twin, and returns that. */
    private Path keep(Path current, String stem, Instant now) throws IOException {
        Map.Entry<String, Path> newest = filesOf(stem).lowerEntry(CURRENT);
        if (newest != null && Files.mismatch(newest.getValue(), current) < 0) {
            return newest.getValue();
        }
        Instant written = Files.getLastModifiedTime(current).toInstant();
        Path twin = newStampedFile(stem, written.isBefore(now) ? written : now);
        StateFiles.replace(twin, out -> Files.copy(current, out));
        return twin;
    }

    private void write(CatalogTable table, String stem, Instant now) throws IOException {
        byte[] text = new CreateTable(table.name(), table.columns()).text().getBytes(StandardCharsets.UTF_8);
        StateFiles.createDirectory(directory);
        Path current = directory.resolve(stem + ".sql");
        StateFiles.replace(newStampedFile(stem, now), out -> out.write(text));
        StateFiles.replace(current, out -> out.write(text));
        filesOf(stem).put(CURRENT, current);
    }

    // Stamps are whole seconds, and two layouts may come within one.
    private Path newStampedFile(String stem, Instant time) {
        Instant free = time.truncatedTo(ChronoUnit.SECONDS);
        while (filesOf(stem).containsKey(STAMP.format(free))) {
            free = free.plusSeconds(1);
        }
        Path file = directory.resolve(stem + "." + STAMP.format(free) + ".sql");
        filesOf(stem).put(STAMP.format(free), file);
        return file;
    }

    private Optional<CreateTable> read(Path file) {
        String problem = file + " holds no whole CREATE TABLE in its first 4 MiB";
        try (InputStream in = Files.newInputStream(file)) {
            Optional<CreateTable> table =
                    CreateTable.parse(new String(in.readNBytes(MAX_FILE_BYTES), StandardCharsets.UTF_8));
            if (table.isPresent()) {
                return table;
            }
        } catch (IOException e) {
            problem = StateFiles.describe(e);
        }
        log.warn(COMPARISON, problem + ". It is passed over and left as it is; mend it or remove it.");
        return Optional.empty();
    }

    private NavigableMap<String, Path> filesOf(String stem) {
        return files.computeIfAbsent(stem, key -> new TreeMap<>());
    }

    // Log Ripper's names have no owner, so one is added only if another owner's table has that name already.
    private String stem(TableName table) {
        String plain = escaped(database) + "_" + escaped(table.name());
        boolean taken = Optional.ofNullable(files.get(plain))
                .map(own -> own.get(CURRENT))
                .flatMap(this::read)
                .map(archived -> archived.name().owner())
                .filter(owner -> !owner.isEmpty() && !owner.equals(table.owner()))
                .isPresent();
        return taken ? plain + "@" + escaped(table.owner()) : plain;
    }

    private static String escaped(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8)
                .replace("%24", "$")
                .replace(".", "%2E")
                .replace("*", "%2A");
    }
}
