package oni.engine.stream;

import oni.api.change.Bytes;
import oni.engine.row.BigEndian;
import org.jspecify.annotations.Nullable;

/**
 * Cuts the stream into records. A read may end anywhere in one. Each starts with four 4-byte fields: header size,
 * payload size, packet scheme and record number.
 */
public final class Framer {
    /** Far above the 32 KB of a row and the text of the widest table, yet small enough to be no burden. */
    public static final int MAX_RECORD_BYTES = 4 << 20;

    private static final int COMMON_HEADER_BYTES = 16;
    private static final int PACKET_SCHEME = 66;

    private final CdcRecord record = new CdcRecord();
    // The start of a record that the last read cut off.
    private final Bytes carried = new Bytes(0);
    private byte[] read = new byte[0];
    private int position;
    private int end;
    private long streamOffset;

    /** Takes the bytes of one read, and uses them in place until {@link #next()} returns null. */
    public void feed(byte[] bytes, int count) {
        read = bytes;
        position = 0;
        end = count;
    }

    /** Returns the next record, or null if no whole one has come yet. */
    public @Nullable CdcRecord next() {
        if (carried.length() == 0 && end - position >= COMMON_HEADER_BYTES) {
            int size = describe(read, position);
            if (size <= end - position) {
                position += size;
                streamOffset += size;
                return record;
            }
        }
        if (!carryUpTo(COMMON_HEADER_BYTES) || !carryUpTo(describe(carried.array(), 0))) {
            return null;
        }
        streamOffset += describe(carried.array(), 0);
        carried.setLength(0);
        return record;
    }

    private boolean carryUpTo(int size) {
        int count = Math.max(0, Math.min(size - carried.length(), end - position));
        carried.append(read, position, count);
        position += count;
        return carried.length() >= size;
    }

    /** Points the record at a common header, and returns its whole size. */
    private int describe(byte[] bytes, int at) {
        int headerBytes = BigEndian.getInt(bytes, at);
        int payloadBytes = BigEndian.getInt(bytes, at + 4);
        RecordType type = typeOf(BigEndian.getInt(bytes, at + 8), BigEndian.getInt(bytes, at + 12));
        if (headerBytes < type.headerBytes || payloadBytes < 0 || payloadBytes > MAX_RECORD_BYTES - headerBytes) {
            throw new DamagedStreamException(
                    streamOffset,
                    "a " + type + " record cannot have a header of " + headerBytes + " bytes and a payload of "
                            + payloadBytes);
        }
        record.type = type;
        record.bytes = bytes;
        record.start = at;
        record.headerBytes = headerBytes;
        record.payloadBytes = payloadBytes;
        record.streamOffset = streamOffset;
        return headerBytes + payloadBytes;
    }

    /** Tells whether the start of a record is waiting for its rest. */
    public boolean isInsideRecord() {
        return carried.length() > 0;
    }

    /** Returns the offset in the stream of the next record. */
    public long offset() {
        return streamOffset;
    }

    private RecordType typeOf(int scheme, int number) {
        if (scheme != PACKET_SCHEME) {
            throw new DamagedStreamException(streamOffset, "the packet scheme is " + scheme + ", not " + PACKET_SCHEME);
        }
        RecordType type = RecordType.of(number);
        if (type == null) {
            throw new DamagedStreamException(streamOffset, "there is no record type " + number);
        }
        return type;
    }
}
