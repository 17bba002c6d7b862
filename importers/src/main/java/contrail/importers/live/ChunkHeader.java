package contrail.importers.live;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The header of a chunk. While the chunk grows, the JVM rewrites it at each flush. */
record ChunkHeader(byte[] bytes) {
    static final int BYTES = 68;
    static final int MAGIC = 0x464C5200;
    static final int STATE_AT = 64;
    static final byte FINISHED = 0;
    static final byte BEING_UPDATED = -1;

    private static final int SIZE_AT = 8;
    private static final int METADATA_AT = 24;
    private static final int START_NANOS_AT = 32;
    private static final int DURATION_AT = 40;
    private static final int START_TICKS_AT = 48;
    private static final int TICK_RATE_AT = 56;

    static ChunkHeader read(FileChannel file) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(BYTES);
        file.read(header, 0);
        return new ChunkHeader(header.hasRemaining() ? new byte[BYTES] : header.array());
    }

    private long number(int at) {
        return ByteBuffer.wrap(bytes).getLong(at);
    }

    long size() {
        return number(SIZE_AT);
    }

    long startNanos() {
        return number(START_NANOS_AT);
    }

    long endNanos() {
        return startNanos() + number(DURATION_AT);
    }

    long ticksPerSecond() {
        return number(TICK_RATE_AT);
    }

    long ticksAt(long epochNanos) {
        return number(START_TICKS_AT) + Math.round((epochNanos - startNanos()) * (ticksPerSecond() / 1e9));
    }

    boolean isChunk() {
        return ByteBuffer.wrap(bytes).getInt() == MAGIC;
    }

    /** Whether the first {@link #size} bytes can be read as a chunk. */
    boolean isReadable() {
        return isChunk() && bytes[STATE_AT] != BEING_UPDATED && number(METADATA_AT) != 0;
    }

    boolean isFinished() {
        return isReadable() && bytes[STATE_AT] == FINISHED;
    }

    byte[] withState(byte state) {
        byte[] copy = bytes.clone();
        copy[STATE_AT] = state;
        return copy;
    }
}
