package oni.engine.daemon;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import oni.api.config.Config;
import oni.api.engine.OniException;
import oni.api.engine.OniRipper;
import oni.api.log.Log;

/** The launcher's way in, with the commands that only the command line offers. */
public interface DaemonRipper extends OniRipper {
    @Override
    DaemonEngine newEngine(Config config, Log log);

    /**
     * Reads a raw CDC stream and writes its committed transactions as JSON lines.
     *
     * @throws OniException with the byte offset, after writing what was whole, if the stream is damaged or cut off
     */
    void decode(InputStream stream, Charset charset, OutputStream jsonLines);

    /**
     * Tries the whole pipeline on a server, in tables that it creates and drops.
     *
     * @param config of which only the server's address and the login are used
     * @param database a logged database without tables
     * @param scratch an empty directory, for the caller to remove
     * @throws OniException if the server cannot be reached, or the database has tables
     */
    SelfTestReport selfTest(Config config, String database, Path scratch);
}
