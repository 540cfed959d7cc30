package oni.sink.file;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import oni.disk.Appender;
import org.jspecify.annotations.Nullable;

/** One stream that leads to one staged file after another, so that its writer can keep what it knows of each table. */
final class OpenFile extends OutputStream {
    private final Staging staging;
    private final Appender appender;
    private long number;
    private @Nullable StagedFile file;

    OpenFile(Staging staging, long lastNumber, ThreadFactory threads) {
        appender = new Appender(threads, () -> false);
        this.staging = staging;
        number = lastNumber;
    }

    boolean isOpen() {
        return file != null;
    }

    void open(String name) throws IOException {
        file = new StagedFile(++number, name);
        staging.create(file, appender);
    }

    StagedFile file() {
        return Objects.requireNonNull(file);
    }

    /** Returns the number of the latest file, open or not. */
    long number() {
        return number;
    }

    /** Returns the length of the latest file, open or not. */
    long length() {
        return appender.length();
    }

    StagedFile finish() throws IOException {
        StagedFile finished = file();
        file = null;
        appender.finish();
        return finished;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        appender.write(bytes, offset, count);
    }

    /** Starts writing what has gathered. It must be waited for before a sync. */
    Appender.Pending writeOut() {
        return appender.flush();
    }

    @Override
    public void close() throws IOException {
        file = null;
        appender.close();
    }
}
