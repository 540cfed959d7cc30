package oni.engine.io;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import oni.disk.Directories;

/** Files that only their owner can read, and that outlast a power cut. */
public final class StateFiles {
    // The JDK copies each heap buffer through a native one of the same size, and keeps that for the thread.
    private static final int MAX_TRANSFER_BYTES = 1 << 20;

    private StateFiles() {}

    /** Writes the content of a file. */
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Creates a directory and its missing parents. */
    public static void createDirectory(Path directory) throws IOException {
        Directories.create(
                directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }

    public static FileChannel open(Path file, OpenOption... options) throws IOException {
        return FileChannel.open(
                file,
                Set.of(options),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }

    /** Writes a file so that it appears whole or not at all. */
    public static void replace(Path file, Content content) throws IOException {
        Path hidden = file.resolveSibling("." + file.getFileName() + ".tmp");
        try (FileChannel channel = open(hidden, CREATE, WRITE, TRUNCATE_EXISTING)) {
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
            content.writeTo(out);
            out.flush();
            channel.force(false);
        }
        Files.move(hidden, file, StandardCopyOption.ATOMIC_MOVE);
        Directories.sync(Objects.requireNonNull(file.toAbsolutePath().getParent()));
    }

    /** Lists a directory by name. One that does not exist is empty. */
    public static List<Path> list(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.sorted().toList();
        }
    }

    public static void write(FileChannel channel, long position, byte[] bytes, int length) throws IOException {
        for (int done = 0; done < length; ) {
            done += channel.write(
                    ByteBuffer.wrap(bytes, done, Math.min(length - done, MAX_TRANSFER_BYTES)), position + done);
        }
    }

    public static void read(FileChannel channel, long position, byte[] bytes, int offset, int length)
            throws IOException {
        for (int done = 0; done < length; ) {
            int count = channel.read(
                    ByteBuffer.wrap(bytes, offset + done, Math.min(length - done, MAX_TRANSFER_BYTES)),
                    position + done);
            if (count < 0) {
                throw new EOFException("the file ends early");
            }
            done += count;
        }
    }

    /** Returns the CRC-32C that guards stored bytes. */
    public static int checksum(byte[] bytes, int at, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, at, length);
        return (int) crc.getValue();
    }

    /** Says what went wrong. Several of the JDK's exceptions give only a path. */
    public static String describe(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return failure.getMessage() + ": permission denied";
        }
        if (failure instanceof NoSuchFileException) {
            return failure.getMessage() + ": no such file or directory";
        }
        boolean bare = failure instanceof FileSystemException fault && fault.getReason() == null;
        return bare || failure.getMessage() == null ? failure.toString() : failure.getMessage();
    }
}
