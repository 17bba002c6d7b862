package contrail.importers.jfr;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;

/** Steps through a chunk's bytes by the sizes and links of its events, without reading what they hold. */
public final class ChunkWalk {
    public static final long METADATA = 0;
    public static final long CHECKPOINT = 1;

    static final int LONGEST_VARINT = 9;

    /** A number is written in this many bytes, however small it is. */
    private static final int PADDED_BYTES = 8;

    /** The number of events, their types, and where the first one that does not fit begins, or else the chunk ends. */
    record Census(long events, LongSet types, long end) {}

    private final MemorySegment bytes;
    private long at;

    public ChunkWalk(MemorySegment bytes) {
        this.bytes = bytes;
    }

    public long position() {
        return at;
    }

    public long varintAt(long position) {
        at = position;
        return varint();
    }

    /** HotSpot's pools link backward and OpenJ9's forward. A chain that turns round could go on for ever.
     */
    void checkLinks(ChunkHeader header) throws IOException {
        long pool = header.poolsAt();
        long lastDistance = 0;

        while (pool > 0) {
            boolean isPool = pool < header.size() && sizeOf(pool) > 0 && varint() == CHECKPOINT;
            long distance = isPool ? link() : 0;
            boolean turnsRound = Long.signum(distance) * Long.signum(lastDistance) < 0;
            if (!isPool || turnsRound) {
                throw new IOException("its constant pools are damaged");
            }
            pool = distance == 0 ? 0 : pool + distance;
            lastDistance = distance;
        }
    }

    /** Reads past a checkpoint's time and duration, to the distance to the next. */
    public long link() {
        varint();
        varint();
        return varint();
    }

    /** The event's size, or 0 if it does not fit. Leaves the position at its type. */
    long sizeOf(long event) {
        long size = varintAt(event);
        return size > at - event && size <= bytes.byteSize() - event ? size : 0;
    }

    /** Returns -1 if the bytes end first. */
    public long varint() {
        long value = 0;
        for (int shift = 0; at < bytes.byteSize(); shift += 7) {
            long next = bytes.get(ValueLayout.JAVA_BYTE, at++);
            if (next >= 0 || shift == 56) {
                return value | ((next & 0xFF) << shift);
            }
            value |= (next & 0x7F) << shift;
        }
        return -1;
    }

    Census census() {
        long events = 0;
        LongSet types = new LongOpenHashSet();
        long lastType = METADATA;
        long end = ChunkHeader.BYTES;
        for (long size = sizeOf(end); size > 0; size = sizeOf(end)) {
            long type = varint();
            if (type > CHECKPOINT) {
                events++;
                if (type != lastType) {
                    types.add(type);
                    lastType = type;
                }
            }
            end += size;
        }
        return new Census(events, types, end);
    }

    /** Returns the metadata from its id on, without the time at which it was written. */
    MemorySegment metadata(ChunkHeader header) throws IOException {
        long size = sizeOf(header.metadataAt());
        if (size == 0 || varint() != METADATA) {
            throw new IOException("its metadata is damaged");
        }
        varint();
        varint();
        return bytes.asSlice(at, header.metadataAt() + size - at);
    }

    /** Returns the bytes of an event with these fields. */
    static byte[] event(long type, byte[] fields) {
        int size = 2 * PADDED_BYTES + fields.length;
        return ByteBuffer.allocate(size)
                .put(padded(size))
                .put(padded(type))
                .put(fields)
                .array();
    }

    /** Returns a number as a varint of a fixed length. */
    static byte[] padded(long number) {
        byte[] varint = new byte[PADDED_BYTES];
        for (int i = 0; i < PADDED_BYTES; i++) {
            long sevenBits = (number >>> (7 * i)) & 0x7F;
            int moreFollows = i < PADDED_BYTES - 1 ? 0x80 : 0;
            varint[i] = (byte) (sevenBits | moreFollows);
        }
        return varint;
    }
}
