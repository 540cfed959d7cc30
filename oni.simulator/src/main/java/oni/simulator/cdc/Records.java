package oni.simulator.cdc;

import oni.simulator.type.Bytes;

/** Writes the CDC records that hold no row. Each starts with its header size, payload size, 66 and its number. */
public final class Records {
    static final int HEADER_BYTES = 16;
    static final int PAYLOAD_SIZE_OFFSET = 4;
    static final int NUMBER_OFFSET = 12;
    static final int LSN_OFFSET = 16;
    static final int TXID_OFFSET = 24;
    static final int USER_DATA_OFFSET = 28;

    private static final int PACKET_SCHEME = 66;
    private static final int BEGINTX = 1;
    private static final int COMMTX = 2;
    private static final int RBTX = 3;
    private static final int DISCARD = 62;
    private static final int TRUNCATE = 119;
    private static final int TABSCHEMA = 200;
    private static final int TIMEOUT = 201;
    private static final int ERROR = 202;

    private Records() {}

    static Bytes header(Bytes out, int number, int fieldBytes, int payloadBytes) {
        return out.i32(HEADER_BYTES + fieldBytes)
                .i32(payloadBytes)
                .i32(PACKET_SCHEME)
                .i32(number);
    }

    static void begin(Bytes out, long lsn, int txid, long epochSecond, int uid) {
        header(out, BEGINTX, 24, 0).i64(lsn).i32(txid).i64(epochSecond).i32(uid);
    }

    static void commit(Bytes out, long lsn, int txid, long epochSecond) {
        header(out, COMMTX, 20, 0).i64(lsn).i32(txid).i64(epochSecond);
    }

    static void rollback(Bytes out, long lsn, int txid) {
        header(out, RBTX, 12, 0).i64(lsn).i32(txid);
    }

    static void discard(Bytes out, long fromLsn, int txid) {
        header(out, DISCARD, 12, 0).i64(fromLsn).i32(txid);
    }

    static void truncate(Bytes out, long lsn, int txid, int userData) {
        header(out, TRUNCATE, 16, 0).i64(lsn).i32(txid).i32(userData);
    }

    static void schema(Bytes out, int userData, int fixedBytes, int fixedCount, int variableCount, byte[] text) {
        header(out, TABSCHEMA, 20, text.length + 1).i32(userData).i32(0);
        out.i32(fixedBytes).i32(fixedCount).i32(variableCount).put(text).i8(0);
    }

    static void timeout(Bytes out, long lsn) {
        header(out, TIMEOUT, 8, 0).i64(lsn);
    }

    public static Bytes error(Bytes out, int code, boolean fatal) {
        return header(out, ERROR, 8, 0).i32(fatal ? 1 : 0).i32(code);
    }
}
