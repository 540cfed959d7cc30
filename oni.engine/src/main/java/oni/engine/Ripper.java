package oni.engine;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceLoader;
import oni.api.config.Config;
import oni.api.engine.Engine;
import oni.api.log.Log;
import oni.api.sink.SinkFactory;
import oni.engine.config.YamlFile;
import oni.engine.control.LocalEngine;
import oni.engine.daemon.DaemonEngine;
import oni.engine.daemon.DaemonRipper;
import oni.engine.daemon.SelfTestReport;
import oni.engine.decode.StreamDecoder;
import oni.engine.delivery.SinkRegistry;
import oni.engine.selftest.SelfTest;

/** Makes engines. */
public class Ripper implements DaemonRipper {
    private final SinkRegistry sinks;

    /** For a plain class path, whose sinks it finds. */
    public Ripper() {
        this(new SinkRegistry());
        ServiceLoader.load(SinkFactory.class).forEach(sinks::add);
    }

    public Ripper(SinkRegistry sinks) {
        this.sinks = sinks;
    }

    @Override
    public String version() {
        try (InputStream in = Objects.requireNonNull(Ripper.class.getResourceAsStream("version.properties"))) {
            Properties build = new Properties();
            build.load(in);
            return build.getProperty("version").replace("-SNAPSHOT", "") + " (java)";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Config loadConfig(Path file) {
        return YamlFile.load(file, System.getenv());
    }

    @Override
    public DaemonEngine newEngine(Config config, Log log) {
        return new LocalEngine(config, System.getenv(), sinks, log);
    }

    @Override
    public Engine newEngine(Config config) {
        return newEngine(
                config,
                (severity, tag, message) -> System.err.println("[" + tag + "] " + message.replaceAll("\\p{Cc}", " ")));
    }

    @Override
    public void decode(InputStream stream, Charset charset, OutputStream jsonLines) {
        StreamDecoder.decode(stream, charset, jsonLines);
    }

    @Override
    public SelfTestReport selfTest(Config config, String database, Path scratch) {
        return new SelfTest(config, database, scratch, System.getenv()).run();
    }

    final SinkRegistry sinks() {
        return sinks;
    }
}
