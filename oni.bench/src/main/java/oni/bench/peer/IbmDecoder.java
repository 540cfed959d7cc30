package oni.bench.peer;

import com.informix.jdbc.stream.api.StreamOperationRecord;
import com.informix.jdbc.stream.api.StreamRecord;
import com.informix.jdbc.stream.api.StreamRecordType;
import com.informix.jdbc.stream.cdc.CDCEngine;
import com.informix.jdbc.stream.impl.StreamException;
import com.informix.jdbc.types.ReadableType;
import com.informix.jdbcx.IfxDataSource;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import oni.bench.harness.Tally;
import oni.simulator.Simulator;
import oni.simulator.option.GeneratedLog;
import oni.simulator.option.RowShape;

/**
 * IBM's {@code CDCEngine}, which turns every value into an object and keeps nothing. It reads up to the count of
 * transactions that it is asked for, and answers with its tally. Arguments: the URL of syscdcv1, the count of tables,
 * and their shape.
 */
public final class IbmDecoder {
    // The fastest of the sizes from 16 KiB to 1 MiB. The count is so high that it never ends a read.
    private static final int BUFFER_BYTES = 256 << 10;
    private static final int MAX_RECORDS = 100_000;

    private final CDCEngine engine;
    private long transactions;
    private long changes;
    private long keySum;

    private IbmDecoder(CDCEngine engine) {
        this.engine = engine;
    }

    public static void main(String[] args) throws Exception {
        CDCEngine.Builder builder = CDCEngine.builder(new IfxDataSource(args[0]));
        for (String table :
                GeneratedLog.of(1).withTables(Integer.parseInt(args[1])).tableNames()) {
            builder.watchTable(
                    Simulator.DATABASE + ":informix." + table,
                    RowShape.valueOf(args[2]).columnNames().toArray(String[]::new));
        }
        CDCEngine engine =
                builder.buffer(BUFFER_BYTES).maxRecords(MAX_RECORDS).timeout(1).build();
        engine.init();
        Dialogue.serve(new IbmDecoder(engine)::readUpTo);
    }

    private Tally readUpTo(long goal) throws SQLException, StreamException {
        while (transactions < goal) {
            for (StreamRecord record : engine.getRecords()) {
                if (record instanceof StreamOperationRecord row) {
                    decode(row);
                } else if (record.getType() == StreamRecordType.COMMIT) {
                    transactions++;
                }
            }
        }
        return new Tally(transactions, changes, keySum);
    }

    private void decode(StreamOperationRecord row) throws SQLException, StreamException {
        Map<String, ReadableType> values = row.getData();
        for (ReadableType value : values.values()) {
            Objects.requireNonNull(value.toObject());
        }
        if (row.getType() != StreamRecordType.BEFORE_UPDATE) {
            changes++;
            keySum += Objects.requireNonNull(values.get("id")).toInt();
        }
    }
}
