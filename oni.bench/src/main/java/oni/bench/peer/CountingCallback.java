package oni.bench.peer;

import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import oni.api.change.ChangeCursor;
import oni.api.change.Row;
import oni.api.change.Transaction;
import oni.api.config.Config;
import oni.api.engine.Engine;
import oni.api.engine.OniRipper;
import oni.bench.harness.Tally;
import org.jspecify.annotations.Nullable;

/** As {@link IbmDecoder}, with our engine embedded and its journal on. Argument: the URL of the database. */
public final class CountingCallback {
    private final Semaphore handled = new Semaphore(0);
    private long transactions;
    private long changes;
    private long keySum;

    private CountingCallback() {}

    public static void main(String[] args) throws Exception {
        CountingCallback callback = new CountingCallback();
        Config config =
                Config.create(Path.of("state")).with("source.url", args[0]).table("bench1");
        try (Engine engine = OniRipper.load().newEngine(config)) {
            engine.onTransaction(callback::handle);
            engine.start().ready().join();
            Dialogue.serve(callback::awaitUpTo);
        }
    }

    private void handle(Transaction transaction) {
        for (ChangeCursor change = transaction.changes(); change.next(); changes++) {
            getAll(change.before());
            getAll(change.after());
            keySum +=
                    Objects.requireNonNullElse(change.after(), change.before()).getLong(0);
        }
        handled.release();
    }

    private static void getAll(@Nullable Row row) {
        for (int column = 0; row != null && column < row.table().columns().size(); column++) {
            Objects.requireNonNull(row.get(column));
        }
    }

    private Tally awaitUpTo(long goal) throws InterruptedException {
        handled.acquire(Math.toIntExact(goal - transactions));
        transactions = goal;
        return new Tally(transactions, changes, keySum);
    }
}
