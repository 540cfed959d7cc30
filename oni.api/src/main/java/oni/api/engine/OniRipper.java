package oni.api.engine;

import java.nio.file.Path;
import java.util.ServiceLoader;
import oni.api.config.Config;
import oni.api.log.Log;
import org.osgi.annotation.versioning.ProviderType;

/** The way in: an OSGi service in a framework, or {@link #load()} on a plain class path. */
@ProviderType
public interface OniRipper {
    /** Finds the engine on the class path. Its engines know every sink that is on the class path too. */
    static OniRipper load() {
        return ServiceLoader.load(OniRipper.class)
                .findFirst()
                .orElseThrow(
                        () -> new OniException("The engine is not on the class path. Add the oni.engine artefact."));
    }

    /** Returns the version, as {@code MAJOR.MINOR.PATCH (java)}. */
    String version();

    /**
     * Reads a YAML file, fills in {@code ${NAME}} from the environment, and sets the default {@code state_dir}.
     *
     * @throws oni.api.config.ConfigException if it cannot be read or is not YAML
     */
    Config loadConfig(Path file);

    /**
     * Makes an engine, which is not yet started.
     *
     * @throws oni.api.config.ConfigException if the configuration is wrong
     */
    Engine newEngine(Config config, Log log);

    /** As {@link #newEngine(Config, Log)}, logging to standard error. */
    Engine newEngine(Config config);
}
