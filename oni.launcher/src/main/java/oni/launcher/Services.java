package oni.launcher;

import java.nio.file.Path;
import java.util.Map;
import oni.api.config.Config;
import oni.api.log.Log;
import oni.engine.daemon.DaemonRipper;
import oni.link.ConfigFile;
import oni.link.Launcher;
import org.apache.felix.service.command.CommandProcessor;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.runtime.ServiceComponentRuntime;

/** What the launcher gets from the framework. */
record Services(BundleContext context, DaemonRipper ripper, CommandProcessor gogo, ServiceComponentRuntime components) {
    /** Reads a configuration and lays the command line's flags over it. */
    Config load(ConfigFile file) {
        Config config = ripper.loadConfig(file.path());
        for (Map.Entry<String, String> flag : file.overrides().entrySet()) {
            config = config.with(flag.getKey(), flag.getValue());
        }
        return config;
    }

    DropIns dropIns(Log log) {
        return new DropIns(Path.of(context.getProperty(Launcher.SINKS_DIR)), new SinkBundles(context, components), log);
    }
}
