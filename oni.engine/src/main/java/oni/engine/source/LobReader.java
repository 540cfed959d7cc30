package oni.engine.source;

import com.informix.jdbc.IfxLocator;
import com.informix.jdbc.IfxSmartBlob;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import oni.api.change.Bytes;

/** Reads the content of a BLOB or CLOB through its locator. */
public final class LobReader {
    private static final int SMART_LOB_ERROR = -9810;

    // The ISAM errors that blame the server's memory or its sbspace, and not the object.
    private static final List<Integer> UNAVAILABLE = List.of(
            -12049, -12050, -12054, -12055, -12056, -12057, -12058, -12060, -12061, -12091, -12092, -12141, -12206);
    private static final int READ_BYTES = 256 << 10;

    /** How a read ended. */
    public enum Outcome {
        READ,
        /** A later transaction has replaced or deleted it. */
        GONE,
        TOO_LARGE
    }

    private final Sql sql;
    private final int maxBytes;
    private byte[] buffer = new byte[0];

    public LobReader(Sql sql, int maxBytes) {
        this.sql = sql;
        this.maxBytes = maxBytes;
    }

    /** Appends the content, or nothing. */
    public Outcome read(byte[] locator, Bytes target) throws SQLException {
        IfxSmartBlob lobs = new IfxSmartBlob(sql.connection()).disableFinalize(true);
        int descriptor;
        try {
            descriptor = lobs.IfxLoOpen(new IfxLocator(locator), IfxSmartBlob.LO_RDONLY);
        } catch (SQLException e) {
            if (isGone(e)) {
                return Outcome.GONE;
            }
            throw e;
        }
        long size = lobs.IfxLoSize(descriptor);
        if (size <= maxBytes) {
            copy(lobs, descriptor, (int) size, target);
        }
        lobs.IfxLoClose(descriptor);
        return size <= maxBytes ? Outcome.READ : Outcome.TOO_LARGE;
    }

    /** Tells whether a refusal to open an object means that it no longer exists. */
    public static boolean isGone(SQLException refusal) {
        return Faults.hasCode(refusal, SMART_LOB_ERROR)
                && !Faults.isLockTimeout(refusal)
                && Collections.disjoint(UNAVAILABLE, Faults.codes(refusal));
    }

    private void copy(IfxSmartBlob lobs, int descriptor, int size, Bytes target) throws SQLException {
        if (buffer.length < Math.min(size, READ_BYTES)) {
            buffer = new byte[READ_BYTES];
        }
        target.reserve(size);
        for (int left = size; left > 0; ) {
            int count = lobs.IfxLoRead(descriptor, buffer, Math.min(left, buffer.length));
            if (count <= 0) {
                throw new SQLException("a large object ended " + left + " bytes before its stated size");
            }
            target.append(buffer, 0, count);
            left -= count;
        }
    }
}
