package oni.engine.worker;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import oni.api.config.ConfigException;
import oni.api.sink.SinkFactory;
import oni.api.sink.Target;
import oni.engine.config.TargetSpec;
import oni.engine.delivery.Binding;
import oni.engine.delivery.CallbackSink;
import oni.engine.delivery.SinkRegistry;
import org.jspecify.annotations.Nullable;

/** The configured targets, each bound to the factory that serves its mode at the moment. */
public final class Targets {
    private record Slot(TargetSpec spec, @Nullable SinkFactory factory, Binding binding) {}

    private final SinkRegistry registry;
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private final @Nullable Binding callback;

    /** Has each factory that is present validate its targets. */
    public Targets(Surroundings surroundings, List<TargetSpec> specs) {
        registry = surroundings.sinks();
        callback = surroundings
                .handler()
                .map(handler -> new Binding.Bound(CallbackSink.NAME, context -> new CallbackSink(handler)))
                .orElse(null);
        for (TargetSpec spec : specs) {
            if (callback != null && spec.name().equals(CallbackSink.NAME)) {
                throw spec.origin().error("has the name of the transaction handler. Give it another name");
            }
            slots.put(spec.name(), bind(spec, registry.find(spec.mode()).orElse(null)));
        }
    }

    /** Refuses to run without a target, or with a mode that nothing serves, unless that sink has run before. */
    public synchronized void checkComplete(Collection<String> modesSeenBefore) {
        if (slots.isEmpty() && callback == null) {
            throw new ConfigException("The configuration has no target. Add one, such as: target: {mode: stdout}");
        }
        for (Slot slot : slots.values()) {
            if (slot.factory() == null && !modesSeenBefore.contains(slot.spec().mode())) {
                throw slot.spec()
                        .origin()
                        .get("mode")
                        .error("is \"" + slot.spec().mode() + "\", which no sink provides. Use one of "
                                + String.join(", ", registry.modes()) + ", or put its bundle in sinks_dir");
            }
        }
    }

    /** Follows the factories that have come or gone. */
    synchronized void refresh() {
        slots.replaceAll((name, slot) -> {
            SinkFactory factory = registry.find(slot.spec().mode()).orElse(null);
            try {
                return factory == slot.factory() ? slot : bind(slot.spec(), factory);
            } catch (RuntimeException | LinkageError e) {
                String why = e instanceof ConfigException ? e.getMessage() : e.toString();
                return new Slot(
                        slot.spec(),
                        factory,
                        new Binding.Unbound(slot.spec().mode(), "its new bundle refuses it: " + why));
            }
        });
    }

    public synchronized Map<String, Binding> bindings() {
        Map<String, Binding> bindings = new LinkedHashMap<>();
        slots.forEach((name, slot) -> bindings.put(name, slot.binding()));
        if (callback != null) {
            bindings.put(CallbackSink.NAME, callback);
        }
        return bindings;
    }

    /** Returns, by name, what each configured target has of something optional. Every mode must be served. */
    public <T> Map<String, T> offering(Function<Target, Optional<T>> ability) {
        checkComplete(List.of());
        Map<String, T> able = new LinkedHashMap<>();
        bindings().forEach((name, binding) -> {
            if (binding instanceof Binding.Bound bound) {
                ability.apply(bound.target()).ifPresent(found -> able.put(name, found));
            }
        });
        return able;
    }

    private static Slot bind(TargetSpec spec, @Nullable SinkFactory factory) {
        return new Slot(
                spec,
                factory,
                factory == null
                        ? new Binding.Unbound(spec.mode(), "no bundle provides the mode " + spec.mode())
                        : new Binding.Bound(spec.mode(), factory.configure(spec.config())));
    }
}
