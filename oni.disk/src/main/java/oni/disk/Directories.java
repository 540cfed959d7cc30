package oni.disk;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;

/** Makes directories, and the names in them, outlast a power cut. */
public final class Directories {
    private Directories() {}

    /** Creates a directory and its missing parents. */
    public static void create(Path directory, FileAttribute<?>... attributes) throws IOException {
        Path parent = directory.toAbsolutePath().getParent();
        if (parent == null) {
            return;
        }
        if (!Files.isDirectory(directory)) {
            create(parent, attributes);
            Files.createDirectories(directory, attributes);
            sync(parent);
        } else if (Files.isWritable(parent) && Files.isReadable(parent)) {
            // An earlier run may have died between creating it and this sync.
            sync(parent);
        }
    }

    /** Makes each creation, renaming and deletion in it durable, as syncing a file does not. */
    public static void sync(Path directory) throws IOException {
        try (FileChannel channel = FileChannel.open(directory, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }
}
