package oni.sink.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import oni.api.sink.SinkException;
import oni.disk.Appender;
import oni.disk.Directories;

/**
 * The hidden directory of one mode and worker, with its position and the files on their way to consumers. A file is
 * synced, then the position is stored, then the file is renamed. So the position alone decides after a crash what
 * becomes of each staged file, and nothing depends on a file that a consumer could have deleted.
 */
final class Staging implements Closeable {
    private final Path output;
    private final Path hidden;
    private final Path positionFile;
    private final Path scratch;
    private final WriterLock lock;

    private Staging(Path output, Path hidden, WriterLock lock) {
        this.output = output;
        this.hidden = hidden;
        this.lock = lock;
        positionFile = hidden.resolve(".position");
        scratch = hidden.resolve(".incomplete");
    }

    static Staging lock(Path output, String extension, int workerId) throws IOException, SinkException {
        Path hidden = output.resolve(".oni-" + extension + "-w" + workerId);
        Directories.create(hidden);
        WriterLock lock = WriterLock.take(hidden)
                .orElseThrow(() -> SinkException.unusable(
                        "Another target or daemon is writing ." + extension + " files to " + output
                                + ". Give each its own directory, or stop the other and resume this sink.",
                        null));
        return new Staging(output, hidden, lock);
    }

    /** Publishes what the stored position covers, deletes the rest, and returns that position. */
    Optional<StoredPosition> recover() throws IOException, SinkException {
        Optional<StoredPosition> stored = readPosition();
        // The position that was just read may be in the cache only.
        Directories.sync(hidden);
        List<StagedFile> covered = new ArrayList<>();
        for (StagedFile file : stagedFiles()) {
            if (stored.isEmpty() || file.number() > stored.get().fileNumber()) {
                Files.deleteIfExists(path(file));
                continue;
            }
            if (file.number() == stored.get().fileNumber()) {
                cut(path(file), stored.get().fileLength());
            }
            covered.add(file);
        }
        Files.deleteIfExists(scratch);
        publish(covered);
        return stored;
    }

    void create(StagedFile file, Appender appender) throws IOException {
        Path path = path(file);
        appender.begin(path, FileChannel.open(path, CREATE, TRUNCATE_EXISTING, WRITE), 0);
    }

    void sync(StagedFile file) throws IOException {
        Disk.syncFile(path(file));
    }

    /** Makes the names of new staged files durable, as syncing their content does not. */
    void syncNames() throws IOException {
        Directories.sync(hidden);
    }

    void store(StoredPosition position) throws IOException {
        Path next = hidden.resolve(".position.new");
        try (OutputStream out = Files.newOutputStream(next)) {
            out.write(position.encode());
        }
        Disk.syncFile(next);
        Disk.rename(next, positionFile);
        Directories.sync(hidden);
    }

    void publish(List<StagedFile> files) throws IOException {
        if (files.isEmpty()) {
            return;
        }
        for (StagedFile file : files) {
            Disk.rename(path(file), output.resolve(file.name()));
        }
        Directories.sync(output);
        Directories.sync(hidden);
    }

    OutputStream createIncomplete() throws IOException {
        return Files.newOutputStream(scratch);
    }

    void publishIncomplete(String name) throws IOException {
        Path directory = output.resolve("incomplete");
        Directories.create(directory);
        Disk.syncFile(scratch);
        Disk.rename(scratch, directory.resolve(name));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private Optional<StoredPosition> readPosition() throws IOException, SinkException {
        try {
            byte[] content = Files.readAllBytes(positionFile);
            Optional<String> format = StoredPosition.otherFormat(content);
            if (format.isPresent()) {
                throw SinkException.unusable(
                        positionFile + " is in position format " + format.get() + ", and this release reads format 1."
                                + " Run the release that wrote it, or a later one.",
                        null);
            }
            return Optional.of(StoredPosition.decode(content));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IllegalArgumentException e) {
            throw damaged(positionFile + " is damaged");
        }
    }

    private void cut(Path file, long length) throws IOException, SinkException {
        long size = Files.size(file);
        if (size < length) {
            throw damaged(file + " has lost data: it has " + size + " of " + length + " bytes");
        }
        if (size > length) {
            Disk.truncate(file, length);
        }
        Disk.syncFile(file);
    }

    private SinkException damaged(String what) {
        return SinkException.unusable(
                what + ", so it is not known which transactions were delivered. Restore it, or move " + hidden
                        + " away and resume this sink; consumers may then see gaps or repeats.",
                null);
    }

    private List<StagedFile> stagedFiles() throws IOException {
        try (Stream<Path> files = Files.list(hidden)) {
            return files.flatMap(file -> StagedFile.parse(String.valueOf(file.getFileName())).stream())
                    .sorted(Comparator.comparingLong(StagedFile::number))
                    .toList();
        }
    }

    private Path path(StagedFile file) {
        return hidden.resolve(file.hiddenName());
    }
}
