package oni.test.database;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** Hands each parameter that is a database server the one such server of the test run. */
public final class SharedServers implements ParameterResolver {
    private static final Map<Class<?>, Callable<AutoCloseable>> SERVERS = Map.of(
            PostgresServer.class,
            () -> new PostgresServer(Map.of()),
            MariaDbServer.class,
            MariaDbServer::new,
            MySqlServer.class,
            MySqlServer::new);

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return SERVERS.containsKey(type);
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .getOrComputeIfAbsent(parameter.getParameter().getType(), SharedServers::start);
    }

    private static AutoCloseable start(Class<?> type) {
        try {
            return Objects.requireNonNull(SERVERS.get(type)).call();
        } catch (Exception e) {
            throw new IllegalStateException("cannot start " + type.getSimpleName(), e);
        }
    }
}
