package oni.engine.assembler;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import oni.api.change.Lsn;
import oni.engine.stream.CdcRecord;
import oni.engine.stream.TableSchema;
import oni.engine.transaction.Begin;
import oni.engine.transaction.Header;
import org.jspecify.annotations.Nullable;

/** Sorts the records of one session into transactions, and hands each on at its commit. One thread uses it. */
public final class Assembler implements AutoCloseable {
    /** What all open transactions together may keep in memory. */
    static final int MEMORY_BYTES = 16 << 20;

    private static final int MAX_SPARES = 4;

    /** Supplies tables to the assembler, and takes what it finds. */
    public interface Listener {
        /** Says how to take the rows of a table from now on. */
        Intake describe(TableSchema schema, CdcRecord record);

        /**
         * Takes a commit, whether or not the transaction has changes.
         *
         * @param transaction valid only during the call
         * @param oldestOpen the start of the oldest transaction that is still open, if there is one
         */
        void commit(Header header, OpenTransaction transaction, @Nullable Begin oldestOpen);

        /** Takes an ERROR record. */
        void error(CdcRecord record);
    }

    private final SpillArea area;
    private final Listener listener;
    private final Map<Integer, Intake> intakes = new HashMap<>();
    private final Deque<OpenTransaction> spares = new ArrayDeque<>();

    private final OpenTransactions open = new OpenTransactions();
    private long memoryBytes;
    // What the last spill could not free. Spilling again before that has doubled would take quadratic time.
    private long unspilledBytes;

    private @Nullable Intake recentIntake;
    private int recentUserData;

    private long boundaryLsn;
    private long highestLsn;
    private long latestFloorLsn;
    private long discards;

    /** Takes where the stream starts. If that is a BEGIN that was seen before, its transaction counts as open. */
    public Assembler(SpillArea area, Begin start, Listener listener) {
        this.area = area;
        this.listener = listener;
        boundaryLsn = start.lsn();
        if (start.seen()) {
            begin(start);
        }
    }

    public void accept(CdcRecord record) {
        switch (record.type()) {
            case BEGINTX -> begin(record);
            case COMMTX -> commit(record);
            case RBTX -> recycle(remove(record.txid()));
            case INSERT, DELETE, UPDBEF, UPDAFT, TRUNCATE -> change(record);
            case DISCARD -> discard(record);
            case TABSCHEMA -> {
                TableSchema schema = TableSchema.read(record);
                intakes.put(schema.userData(), listener.describe(schema, record));
                recentIntake = null;
            }
            case ERROR -> listener.error(record);
            case TIMEOUT -> {}
        }
    }

    /** Takes an LSN from which the rows of some table count. */
    public void noteFloor(long lsn) {
        latestFloorLsn = Math.max(latestFloorLsn, lsn);
    }

    /** Returns the open transactions, oldest first. */
    public Collection<OpenTransaction> openTransactions() {
        return open.all();
    }

    public @Nullable Begin oldestOpen() {
        return open.oldestBegin();
    }

    /** Returns the highest LSN of a BEGIN, change or commit so far, or 0. */
    public long highestLsn() {
        return highestLsn;
    }

    /** Returns the count of rollbacks to a savepoint since the last call. */
    public long takeDiscards() {
        long count = discards;
        discards = 0;
        return count;
    }

    /** Drops the open transactions. */
    @Override
    public void close() {
        open.all().forEach(transaction -> transaction.changes().close());
        open.clear();
    }

    private void begin(CdcRecord record) {
        OpenTransaction earlier = open.get(record.txid());
        if (earlier != null && earlier.hadRecords()) {
            throw record.damaged("transaction " + record.txid() + " begins at LSN " + Lsn.format(record.lsn())
                    + " while it is still open from "
                    + Lsn.format(earlier.begin().lsn()));
        }
        if (earlier != null) {
            recycle(remove(record.txid()));
        }
        passBoundary(record.lsn());
        begin(new Begin(record.lsn(), record.txid(), record.time(), record.userId(), true));
    }

    private OpenTransaction begin(Begin begin) {
        OpenTransaction transaction = spares.isEmpty() ? new OpenTransaction(area) : spares.pop();
        transaction.start(begin);
        transaction.countedBytes = 0;
        open.add(transaction);
        count(transaction);
        return transaction;
    }

    private void commit(CdcRecord record) {
        OpenTransaction transaction = find(record.txid());
        remove(record.txid());
        passBoundary(record.lsn());
        try {
            transaction.endPair();
            transaction.checkAgainstJoin(latestFloorLsn, record.lsn());
            listener.commit(transaction.header(record.lsn(), record.time()), transaction, oldestOpen());
        } finally {
            recycle(transaction);
        }
    }

    private void change(CdcRecord record) {
        if (recentIntake == null || recentUserData != record.userData()) {
            recentUserData = record.userData();
            recentIntake = intakes.get(recentUserData);
        }
        Intake intake = recentIntake;
        if (intake == null) {
            throw record.damaged("a row of table number " + record.userData() + " comes before its TABSCHEMA");
        }
        highestLsn = Math.max(highestLsn, record.lsn());
        if (intake.accepts(record)) {
            OpenTransaction transaction = find(record.txid());
            transaction.add(record, intake);
            count(transaction);
        }
    }

    private void discard(CdcRecord record) {
        discards++;
        OpenTransaction transaction = open.get(record.txid());
        if (transaction != null) {
            transaction.discardFrom(record.lsn());
        }
    }

    private void passBoundary(long lsn) {
        boundaryLsn = lsn;
        highestLsn = Math.max(highestLsn, lsn);
    }

    private OpenTransaction find(int txid) {
        OpenTransaction known = open.get(txid);
        return known != null ? known : begin(Begin.unseen(boundaryLsn, txid));
    }

    private @Nullable OpenTransaction remove(int txid) {
        OpenTransaction transaction = open.remove(txid);
        if (transaction != null) {
            memoryBytes -= transaction.countedBytes;
            unspilledBytes = Math.min(unspilledBytes, memoryBytes);
        }
        return transaction;
    }

    private void recycle(@Nullable OpenTransaction transaction) {
        if (transaction != null) {
            transaction.changes().close();
            if (spares.size() < MAX_SPARES) {
                spares.push(transaction);
            }
        }
    }

    private void count(OpenTransaction transaction) {
        if (recount(transaction) > 0 && memoryBytes > Math.max(MEMORY_BYTES, 2 * unspilledBytes)) {
            // Those below half the mean hold under half the memory between them, so this frees the other half.
            long small = memoryBytes / open.all().size() / 2;
            for (OpenTransaction other : open.all()) {
                if (other.countedBytes >= small) {
                    other.spill();
                    recount(other);
                }
            }
            unspilledBytes = memoryBytes;
        }
    }

    private int recount(OpenTransaction transaction) {
        int growth = transaction.memoryBytes() - transaction.countedBytes;
        transaction.countedBytes += growth;
        memoryBytes += growth;
        return growth;
    }
}
