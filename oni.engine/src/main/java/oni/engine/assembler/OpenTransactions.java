package oni.engine.assembler;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import oni.engine.transaction.Begin;
import org.jspecify.annotations.Nullable;

/** The open transactions, by id and by age. An id is unique only between a BEGIN and its end. */
final class OpenTransactions {
    // In the order in which they began.
    private final Map<Integer, OpenTransaction> byId = new LinkedHashMap<>();
    // That is not the order of their LSNs, since an unseen BEGIN has a stand-in from earlier on.
    private final NavigableSet<Begin> begins = new TreeSet<>(OpenTransactions::compare);
    // Most end before the next begins, and so never need a place in those two.
    private @Nullable OpenTransaction newest;

    void add(OpenTransaction transaction) {
        indexNewest();
        newest = transaction;
    }

    @Nullable
    OpenTransaction get(int txid) {
        return newest != null && newest.begin().txid() == txid ? newest : byId.isEmpty() ? null : byId.get(txid);
    }

    @Nullable
    OpenTransaction remove(int txid) {
        OpenTransaction transaction = get(txid);
        if (transaction == newest) {
            newest = null;
        } else if (transaction != null) {
            byId.remove(txid);
            begins.remove(transaction.begin());
        }
        return transaction;
    }

    @Nullable
    Begin oldestBegin() {
        indexNewest();
        return begins.isEmpty() ? null : begins.first();
    }

    /** Returns them in the order in which they began. */
    Collection<OpenTransaction> all() {
        indexNewest();
        return Collections.unmodifiableCollection(byId.values());
    }

    void clear() {
        newest = null;
        byId.clear();
        begins.clear();
    }

    private void indexNewest() {
        if (newest != null) {
            byId.put(newest.begin().txid(), newest);
            begins.add(newest.begin());
            newest = null;
        }
    }

    private static int compare(Begin one, Begin other) {
        if (one.lsn() != other.lsn()) {
            return Long.compare(one.lsn(), other.lsn());
        }
        return one.seen() == other.seen() ? Integer.compare(one.txid(), other.txid()) : one.seen() ? -1 : 1;
    }
}
