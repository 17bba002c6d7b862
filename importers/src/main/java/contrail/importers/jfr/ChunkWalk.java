package contrail.importers.jfr;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Steps through a chunk's bytes by the sizes and links of its events, without reading what they hold. */
public final class ChunkWalk {
    public static final long METADATA = 0;
    public static final long CHECKPOINT = 1;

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
}
