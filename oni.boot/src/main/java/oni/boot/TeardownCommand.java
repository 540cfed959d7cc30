package oni.boot;

import java.util.concurrent.Callable;
import oni.link.CommandFailure;
import oni.link.ConfigFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Switches off the full row logging that capture switched on. End the daemon first.")
final class TeardownCommand extends Help implements Callable<Integer> {
    @Mixin
    ConfigOption config = new ConfigOption();

    @Override
    public Integer call() {
        ConfigFile file = new ConfigFile(config.file);
        ConfigPaths paths = ConfigPaths.readOrExplain(file);
        DaemonProcess.holding(paths.state().lockFile()).ifPresent(daemon -> {
            throw CommandFailure.runTime("The daemon is running (pid " + daemon.pid()
                    + "). Stop it first, with: oni_ripper.sh stop -c " + config.file);
        });
        return Console.show(Osgi.once(paths.sinks(), launcher -> launcher.teardown(file)));
    }
}
