package oni.engine.worker;

import java.util.Optional;
import java.util.function.Supplier;
import oni.api.engine.TransactionHandler;
import oni.api.log.Log;
import oni.api.log.Severity;
import oni.engine.config.EngineConfig;
import oni.engine.delivery.SinkRegistry;
import oni.engine.source.Connector;

/**
 * What an engine is handed.
 *
 * @param config gives the configuration of the moment, which a reload changes
 */
public record Surroundings(
        Supplier<EngineConfig> config, SinkRegistry sinks, Optional<TransactionHandler> handler, Log log) {
    public Connector newConnector() {
        return new Connector(
                config.get().source(), () -> config.get().threading().silenceLimit(), sql -> {
                    if (config.get().logging().sql()) {
                        log.log(Severity.TRACE, "SQL", sql);
                    }
                });
    }
}
