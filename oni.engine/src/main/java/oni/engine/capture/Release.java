package oni.engine.capture;

import java.sql.SQLException;
import oni.api.change.Lsn;
import oni.engine.capture.TableState.Phase;
import oni.engine.config.TableName;
import oni.engine.transaction.Begin;

/**
 * Drains a table and lets it go. It waits until none of the table's rows lies at or after the restart position, so that
 * no restart asks the server for rows from before the coming ALTER.
 */
final class Release extends CatchUp {
    private final TableName table;
    private boolean drained;

    Release(TableName table) {
        this.table = table;
    }

    @Override
    boolean step(Session session) throws SQLException {
        if (new Roster(session.context().journal()).isIn(table, Phase.CAPTURED)) {
            drained = drained || super.step(session);
            if (!drained || !session.isContinuous()) {
                return false;
            }
            if (session.tables().lastRowLsn(table) >= session.settleRestartLsn()) {
                Begin open = session.oldestOpen();
                blocker = open != null
                        ? "transaction " + open.txid() + ", begun at " + Lsn.format(open.lsn()) + ", is still open."
                                + " Stop the writers of " + table + ", let that transaction end, and release again"
                        : "no commit has followed the last change to " + table + ", which was rolled back. Commit any"
                                + " captured change, or set source.heartbeat_table, and release again";
                return false;
            }
        }
        session.release(table);
        return true;
    }
}
