package oni.launcher;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import oni.api.config.Config;
import oni.engine.daemon.DaemonRipper;
import oni.link.ConfigFile;
import oni.link.Daemon;
import oni.link.DaemonOptions;
import oni.link.Invocation;
import oni.link.Launcher;
import oni.link.Printable;
import oni.link.Reply;
import oni.link.VerifyRequest;
import org.apache.felix.service.command.CommandProcessor;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;

/** Does inside the framework what the command line asks. */
@Component
public final class LauncherComponent implements Launcher {
    private final Services services;

    @Activate
    public LauncherComponent(
            BundleContext context,
            @Reference DaemonRipper ripper,
            @Reference CommandProcessor gogo,
            @Reference ServiceComponentRuntime components) {
        this.services = new Services(context, ripper, gogo, components);
    }

    @Override
    public String version() {
        return services.ripper().version();
    }

    @Override
    public void validate(ConfigFile file) {
        withStopped(file, capture -> Reply.done(""));
    }

    @Override
    public Daemon open(ConfigFile file, DaemonOptions options) {
        return Failures.explained(() -> RunningDaemon.open(services, file, options));
    }

    @Override
    public Reply preflight(ConfigFile file, String mode) {
        return withStopped(
                file,
                config -> Preflight.select(config, mode),
                capture -> Preflight.report(capture.engine().preflight()));
    }

    @Override
    public Reply executeStopped(ConfigFile file, Invocation invocation) {
        return withStopped(file, capture -> new Commands(capture, version()).reply(invocation));
    }

    @Override
    public Reply ddl(ConfigFile file, Optional<String> sink, boolean finish) {
        return withStopped(file, capture -> Reply.done(capture.engine().ddl(sink, finish)));
    }

    @Override
    public Reply verify(ConfigFile file, VerifyRequest request) {
        return withStopped(file, capture -> Verify.run(capture.engine(), request));
    }

    @Override
    public Reply teardown(ConfigFile file) {
        return withStopped(file, capture -> {
            List<String> lines = capture.engine().teardown().stream()
                    .map(table -> "Switched off full row logging on " + Printable.of(table) + ".")
                    .toList();
            return Reply.done(
                    lines.isEmpty() ? "No full row logging was left to switch off." : String.join("\n", lines));
        });
    }

    @Override
    public Reply selfTest(ConfigFile file, String database, Path scratch) {
        return Failures.explained(
                () -> SelfTestText.of(services.ripper().selfTest(services.load(file), database, scratch)));
    }

    @Override
    public void decode(InputStream stream, Charset charset, OutputStream jsonLines) {
        Failures.explained(() -> {
            services.ripper().decode(stream, charset, jsonLines);
            return jsonLines;
        });
    }

    private Reply withStopped(ConfigFile file, Function<Capture, Reply> task) {
        return withStopped(file, UnaryOperator.identity(), task);
    }

    /** Runs a task on an engine that is not started, and logs to standard error. */
    private Reply withStopped(ConfigFile file, UnaryOperator<Config> adjust, Function<Capture, Reply> task) {
        return Failures.explained(() -> {
            Config config = adjust.apply(services.load(file));
            try (DaemonLog log = new DaemonLog()) {
                services.dropIns(log).scan();
                try (Capture capture = new Capture(services, file, config, false, log)) {
                    return task.apply(capture);
                }
            }
        });
    }
}
