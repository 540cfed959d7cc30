package oni.sink.kafka;

import java.util.Map;
import oni.api.change.Position;
import oni.api.sink.Held;

/** At least once: no transactions and no stored position. */
final class PlainDelivery extends Delivery {
    PlainDelivery(Clients clients) {
        super(clients, clients.producer(Map.of()));
    }

    @Override
    Held held() {
        return new Held.Untracked();
    }

    @Override
    long begin(Position entry) {
        return 0;
    }

    @Override
    void between(Position entry, long changes) {}

    @Override
    void commit(Position last) {
        flush();
    }
}
