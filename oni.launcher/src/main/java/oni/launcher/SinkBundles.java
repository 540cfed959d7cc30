package oni.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oni.api.sink.SinkFactory;
import oni.link.CommandFailure;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;

/**
 * The bundles that came from dropped-in jars. A new version is installed beside the old one, which goes only once the
 * new one has shown that it works. Nothing is refreshed: the framework frees a bundle when no other is wired to it, so
 * a sink keeps the library that it started with.
 */
final class SinkBundles {
    private static final Pattern MISSING_PACKAGE = Pattern.compile("osgi\\.wiring\\.package=([^)]+)\\)");

    private final BundleContext context;
    private final ServiceComponentRuntime components;
    private final List<Bundle> builtIn;
    private final Map<Path, Loaded> loaded = new TreeMap<>();
    private long installs;

    SinkBundles(BundleContext context, ServiceComponentRuntime components) {
        this.context = context;
        this.components = components;
        this.builtIn = Arrays.stream(context.getBundles())
                .filter(bundle -> !factories(bundle).isEmpty())
                .toList();
    }

    /** Puts a jar in place of its earlier version, and describes it. Returns nothing for a jar that is no bundle. */
    Optional<String> load(Path jar) throws UnusableJar {
        Optional<Bundle> installed = install(jar);
        Loaded previous = loaded.get(jar);
        if (installed.isEmpty()) {
            if (previous != null) {
                throw new UnusableJar("it is not an OSGi bundle. Build it with bnd.");
            }
            return Optional.empty();
        }
        Bundle bundle = installed.get();
        List<String> modes;
        try {
            modes = start(bundle);
            if (modes.isEmpty() && previous != null && previous.sink()) {
                throw new UnusableJar("it registers no SinkFactory service. Check its @Component.");
            }
        } catch (UnusableJar e) {
            uninstall(bundle);
            throw e;
        }
        loaded.put(jar, new Loaded(bundle, !modes.isEmpty()));
        retire(previous);
        elect(bundle.getSymbolicName());
        if (modes.isEmpty()) {
            return Optional.of(describe(bundle) + ", which offers no mode");
        }
        return Optional.of(describe(bundle) + ", mode " + String.join(", ", modes) + standing(bundle));
    }

    private String standing(Bundle bundle) {
        if (bundle.getState() != Bundle.ACTIVE) {
            return ", on standby behind another jar of that bundle";
        }
        return builtIn.stream().anyMatch(own -> own.getSymbolicName().equals(bundle.getSymbolicName()))
                ? ", in place of the built-in"
                : "";
    }

    /** Takes a jar's bundle out of service, if it had one, and names it. */
    Optional<String> remove(Path jar) {
        Optional<String> name = loadedFrom(jar);
        retire(loaded.remove(jar));
        return name;
    }

    Optional<String> loadedFrom(Path jar) {
        return Optional.ofNullable(loaded.get(jar)).map(entry -> describe(entry.bundle()));
    }

    /** Works on a copy, so that what is checked is what is installed, whatever happens to the file meanwhile. */
    private Optional<Bundle> install(Path jar) throws UnusableJar {
        installs++;
        Path copy = context.getDataFile("candidate.jar").toPath();
        try {
            Files.copy(jar, copy, StandardCopyOption.REPLACE_EXISTING);
            if (!DropInJar.isBundle(copy)) {
                return Optional.empty();
            }
            try (InputStream content = Files.newInputStream(copy)) {
                return Optional.of(context.installBundle(jar + "#" + installs, content));
            }
        } catch (IOException e) {
            throw new UnusableJar("it cannot be copied (" + CommandFailure.reason(e)
                    + "). Check its permissions, and the space in state_dir.");
        } catch (BundleException e) {
            throw new UnusableJar("it cannot be installed (" + e.getMessage() + "). Check its manifest.");
        }
    }

    /** Starts a bundle, has each of its factories made, and returns their modes. */
    private List<String> start(Bundle bundle) throws UnusableJar {
        List<String> modes = new ArrayList<>();
        try {
            if (bundle.getHeaders().get(Constants.FRAGMENT_HOST) == null) {
                bundle.start();
            }
            for (ServiceReference<?> reference : factories(bundle)) {
                try {
                    if (!(context.getService(reference) instanceof SinkFactory factory)) {
                        throw new UnusableJar("its SinkFactory cannot be made (" + componentFailure(bundle)
                                + "). Correct the bundle.");
                    }
                    modes.add(factory.mode());
                } finally {
                    context.ungetService(reference);
                }
            }
            return modes;
        } catch (BundleException | RuntimeException | LinkageError e) {
            Matcher missing = MISSING_PACKAGE.matcher(String.valueOf(e.getMessage()));
            throw new UnusableJar(
                    missing.find()
                            ? "it needs the package " + missing.group(1) + ", in a version that no bundle exports."
                                    + " Drop in that library's bundle too, or embed it."
                            : "it does not start (" + (e.getCause() == null ? e : e.getCause())
                                    + "). Correct the bundle.");
        }
    }

    private String componentFailure(Bundle bundle) {
        return components.getComponentDescriptionDTOs(bundle).stream()
                .flatMap(description -> components.getComponentConfigurationDTOs(description).stream())
                .filter(component -> component.failure != null)
                .flatMap(component -> component.failure.lines())
                .filter(line -> !line.startsWith("\t"))
                .reduce((outer, inner) -> inner.replaceFirst("^Caused by: ", ""))
                .orElse("it must implement the interface of the oni.api bundle, not a copy of it");
    }

    private void retire(@Nullable Loaded old) {
        if (old != null) {
            String name = old.bundle().getSymbolicName();
            // The successor starts first, so that the mode is never missing.
            elect(name);
            uninstall(old.bundle());
        }
    }

    /** Of the sink bundles of one name, only one runs: the dropped-in one of the highest version, else the built-in. */
    private void elect(String symbolicName) {
        List<Bundle> rivals = new ArrayList<>();
        loaded.values().stream()
                .filter(Loaded::sink)
                .map(Loaded::bundle)
                .sorted(Comparator.comparing(Bundle::getVersion).reversed())
                .forEach(rivals::add);
        rivals.addAll(builtIn);
        rivals.removeIf(bundle -> !symbolicName.equals(bundle.getSymbolicName()));
        try {
            for (int rank = 0; rank < rivals.size(); rank++) {
                if (rank == 0) {
                    rivals.get(rank).start();
                } else {
                    rivals.get(rank).stop();
                }
            }
        } catch (BundleException e) {
            throw new IllegalStateException(symbolicName + ": " + e.getMessage(), e);
        }
    }

    private static void uninstall(Bundle bundle) {
        try {
            bundle.uninstall();
        } catch (BundleException e) {
            throw new IllegalStateException(describe(bundle) + ": " + e.getMessage(), e);
        }
    }

    private static List<ServiceReference<?>> factories(Bundle bundle) {
        ServiceReference<?>[] services = bundle.getRegisteredServices();
        return Arrays.stream(services == null ? new ServiceReference<?>[0] : services)
                .filter(service -> List.of((String[]) service.getProperty(Constants.OBJECTCLASS))
                        .contains(SinkFactory.class.getName()))
                .toList();
    }

    private static String describe(Bundle bundle) {
        return bundle.getSymbolicName() + " " + bundle.getVersion();
    }

    private record Loaded(Bundle bundle, boolean sink) {}
}
