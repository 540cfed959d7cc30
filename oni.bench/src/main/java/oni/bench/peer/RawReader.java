package oni.bench.peer;

import com.informix.jdbc.IfxDriver;
import com.informix.jdbc.IfxSmartBlob;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import oni.bench.harness.Tally;
import oni.simulator.Simulator;
import oni.simulator.option.RowShape;

/** As {@link IbmDecoder}, but it only finds the records in the driver's raw reads. No client can be faster. */
public final class RawReader {
    private static final String TABLE = Simulator.DATABASE + ":informix.bench1";
    private static final String COLUMNS = String.join(",", RowShape.ORDER.columnNames());
    private static final int READ_BYTES = 1 << 20;
    private static final int COMMON_HEADER_BYTES = 16;
    private static final int TYPE_OFFSET = 12;
    private static final int COMMIT = 2;
    private static final int INSERT = 40;
    private static final int DELETE = 41;
    private static final int UPDATE_AFTER = 43;

    private final byte[] read = new byte[READ_BYTES];
    private final ByteBuffer pending = ByteBuffer.allocate(2 * READ_BYTES);
    private final IfxSmartBlob stream;
    private final int session;
    private long transactions;
    private long changes;
    private long keySum;

    private RawReader(Connection syscdc) throws SQLException {
        stream = new IfxSmartBlob(syscdc).disableFinalize(true);
        session = call(syscdc, "cdc_opensess('" + Simulator.SERVER + "', 0, 1, 100000, 1, 1)");
        call(syscdc, "cdc_set_fullrowlogging('" + TABLE + "', 1)");
        call(syscdc, "cdc_startcapture(" + session + ", 0, '" + TABLE + "', '" + COLUMNS + "', 1)");
        call(syscdc, "cdc_activatesess(" + session + ", 0)");
    }

    public static void main(String[] args) throws Exception {
        Dialogue.serve(new RawReader(new IfxDriver().connect(args[0], new Properties()))::readUpTo);
    }

    private Tally readUpTo(long goal) throws SQLException {
        while (transactions < goal) {
            pending.put(read, 0, stream.IfxLoRead(session, read, READ_BYTES)).flip();
            while (pending.remaining() >= COMMON_HEADER_BYTES) {
                int start = pending.position();
                int payload = start + pending.getInt(start);
                int end = payload + pending.getInt(start + Integer.BYTES);
                if (end > pending.limit()) {
                    break;
                }
                switch (pending.getInt(start + TYPE_OFFSET)) {
                    case COMMIT -> transactions++;
                    case INSERT, DELETE, UPDATE_AFTER -> {
                        changes++;
                        keySum += pending.getInt(payload);
                    }
                    default -> {}
                }
                pending.position(end);
            }
            pending.compact();
        }
        return new Tally(transactions, changes, keySum);
    }

    private static int call(Connection syscdc, String function) throws SQLException {
        try (Statement statement = syscdc.createStatement();
                ResultSet result = statement.executeQuery("EXECUTE FUNCTION informix." + function)) {
            if (!result.next() || result.getInt(1) < 0) {
                throw new SQLException(function + " failed");
            }
            return result.getInt(1);
        }
    }
}
