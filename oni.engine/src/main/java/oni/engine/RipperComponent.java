package oni.engine;

import oni.api.engine.OniRipper;
import oni.api.sink.SinkFactory;
import oni.engine.daemon.DaemonRipper;
import oni.engine.delivery.SinkRegistry;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** The engine as an OSGi service, whose sinks are services that come and go. */
@Component(
        service = {OniRipper.class, DaemonRipper.class},
        immediate = true)
public final class RipperComponent extends Ripper {
    public RipperComponent() {
        super(new SinkRegistry());
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addSink(SinkFactory factory) {
        sinks().add(factory);
    }

    void removeSink(SinkFactory factory) {
        sinks().remove(factory);
    }
}
