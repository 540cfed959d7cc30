package oni.engine.snapshot;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import oni.api.engine.OniException;
import oni.engine.config.Endpoint;
import oni.engine.io.Deadline;
import oni.engine.io.Threads;
import oni.engine.row.BadRowException;
import oni.engine.source.Faults;
import oni.engine.source.RowFetch;
import oni.engine.source.Source;
import oni.engine.source.TableScan;
import org.jspecify.annotations.Nullable;

/** One thread's work: takes jobs until none is left. A job that fails stays, and is tried again from its last chunk. */
final class Reader implements Runnable {
    private static final Duration SOON = Duration.ofSeconds(1);
    private static final Duration LATER = Duration.ofSeconds(5);
    private static final Duration CATCH_UP_LIMIT = Duration.ofSeconds(10);

    private final SnapshotContext context;
    private final Jobs jobs;
    private final BooleanSupplier stopping;
    private final Supplier<Endpoint> server;
    private @Nullable Source source;

    Reader(SnapshotContext context, Jobs jobs, Supplier<Endpoint> server, BooleanSupplier stopping) {
        this.context = context;
        this.jobs = jobs;
        this.server = server;
        this.stopping = stopping;
    }

    @Override
    public void run() {
        while (!stopping.getAsBoolean()) {
            List<Jobs.Claim> claims = jobs.claim();
            if (claims.isEmpty()) {
                break;
            }
            try {
                work(claims);
                claims.forEach(claim -> jobs.unclaim(claim.job(), "", Duration.ZERO));
            } catch (SQLException e) {
                String problem = Faults.isLockTimeout(e)
                        ? "it waits for a row or table that a writer has locked"
                        : Faults.fatal(e).map(OniException::getMessage).orElse(Faults.describe(e));
                failed(claims, problem, SOON);
            } catch (BadRowException | OniException e) {
                failed(claims, String.valueOf(e.getMessage()), claims.get(0).job().read ? SOON : LATER);
            } catch (RuntimeException | Error e) {
                failed(claims, "it failed with " + e, LATER);
            }
        }
        if (source != null) {
            source.close();
        }
    }

    private void work(List<Jobs.Claim> claims) throws SQLException, BadRowException {
        Jobs.Claim claim = claims.get(0);
        if (claim.job().read) {
            // The stream may still hold changes that are older than the chunks. Sinks must get those during the sync.
            context.catchUp().accept(Deadline.in(CATCH_UP_LIMIT));
            claims.forEach(jobs::finish);
            return;
        }
        if (source == null) {
            source = context.connector().connect(server.get());
            if (source.isSecondary().orElse(false)) {
                throw new OniException("the server " + source.facts().server() + " is a secondary, where a query does"
                        + " not wait for writers and could miss rows. Connect to the primary");
            }
        }
        RowFetch fetch = new RowFetch(
                claim.subject().input(), context.config().get().source().maxLobBytes());
        TableScan scan = new TableScan(source, fetch);
        if (claim.job().total < 0) {
            long total = scan.estimateRows();
            synchronized (jobs) {
                claim.job().total = total;
            }
        }
        if (!claim.subject().isKeyless()) {
            new ChunkedCopy(context, jobs, claim, scan).run(this::awaitTurn);
        } else if (awaitTurn(0)) {
            new LockedCopy(context, jobs, claim, source, scan).run(stopping);
        }
    }

    /** Keeps to the rate cap, and leaves half of the journal to the stream. */
    private boolean awaitTurn(long rows) {
        Deadline turn =
                context.budget().reserve(rows, context.config().get().snapshot().maxRowsPerSecond());
        BooleanSupplier due = () -> turn.hasPassed()
                && context.backlogBytes().getAsLong()
                        < context.config().get().buffering().maxBytes() / 2;
        while (!stopping.getAsBoolean() && !due.getAsBoolean()) {
            Threads.await(() -> stopping.getAsBoolean() || due.getAsBoolean(), LATER);
        }
        return !stopping.getAsBoolean();
    }

    private void failed(List<Jobs.Claim> claims, String problem, Duration pause) {
        // That also ends any transaction, and with it any lock.
        if (source != null) {
            source.sql().abort();
            source = null;
        }
        boolean news = false;
        for (Jobs.Claim claim : claims) {
            news |= jobs.unclaim(claim.job(), problem, pause) && jobs.isCurrent(claim);
        }
        if (news && !stopping.getAsBoolean()) {
            context.log().warn("SNAPSHOT", claims.get(0).job().table + " is held up: " + problem);
        }
    }
}
