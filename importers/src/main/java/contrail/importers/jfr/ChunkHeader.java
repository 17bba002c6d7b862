package contrail.importers.jfr;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.TimeUnit;

/** The header of a chunk. While the chunk grows, the JVM rewrites it at each flush. */
public record ChunkHeader(ByteBuffer bytes) {
    public static final int BYTES = 68;
    public static final int STATE_AT = 64;
    public static final byte FINISHED = 0;
    public static final byte BEING_UPDATED = -1;
    static final int MAGIC = 0x464C5200;

    // Where the other fields lie.
    private static final int MAJOR_VERSION_AT = 4;
    private static final int MINOR_VERSION_AT = 6;
    private static final int SIZE_AT = 8;
    private static final int POOLS_AT = 16;
    private static final int METADATA_AT = 24;
    private static final int START_NANOS_AT = 32;
    private static final int DURATION_AT = 40;
    private static final int START_TICKS_AT = 48;
    private static final int TICK_RATE_AT = 56;

    private static final int COMPRESSED_INTEGERS = 1;
    private static final long YEAR_2200_NANOS = 7_258_118_400_000_000_000L;
    private static final long LONGEST_CHUNK_NANOS = TimeUnit.DAYS.toNanos(3650);

    /** Where the file ends too early, the result is all zeros, and so no chunk. */
    public static ChunkHeader read(FileChannel file, long offset) throws IOException {
        ByteBuffer bytes = ChunkScan.read(file, offset, BYTES);
        return new ChunkHeader(bytes.limit() < BYTES ? ByteBuffer.allocate(BYTES) : bytes);
    }

    /** Copies the header that begins at the offset. */
    public static ChunkHeader of(ByteBuffer source, int offset) {
        return new ChunkHeader(ByteBuffer.allocate(BYTES).put(0, source, offset, BYTES));
    }

    /** The header of a finished chunk that lasts for an instant. It has no size yet. */
    public static ChunkHeader at(long epochNanos, long ticks, long ticksPerSecond) {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES).putInt(0, MAGIC).putShort(MAJOR_VERSION_AT, (short) 2);
        bytes.putLong(START_NANOS_AT, epochNanos).putLong(DURATION_AT, 1).putLong(START_TICKS_AT, ticks);
        bytes.putLong(TICK_RATE_AT, ticksPerSecond).putInt(STATE_AT, COMPRESSED_INTEGERS);
        return new ChunkHeader(bytes);
    }

    /** Stands in for the short header of format 0.9, which has no clock. Its times are 0. */
    static ChunkHeader legacy(long size) {
        ByteBuffer bytes = ByteBuffer.allocate(BYTES).putInt(0, MAGIC).putShort(MINOR_VERSION_AT, (short) 9);
        return new ChunkHeader(bytes.putLong(SIZE_AT, size).putLong(TICK_RATE_AT, 1_000_000_000));
    }

    public long size() {
        return bytes.getLong(SIZE_AT);
    }

    long poolsAt() {
        return bytes.getLong(POOLS_AT);
    }

    long metadataAt() {
        return bytes.getLong(METADATA_AT);
    }

    public long startNanos() {
        return bytes.getLong(START_NANOS_AT);
    }

    /** A duration that cannot be true counts as 0. */
    long durationNanos() {
        long duration = bytes.getLong(DURATION_AT);
        return duration < 0 || duration > LONGEST_CHUNK_NANOS ? 0 : duration;
    }

    public long endNanos() {
        return startNanos() + durationNanos();
    }

    long startTicks() {
        return bytes.getLong(START_TICKS_AT);
    }

    public long ticksPerSecond() {
        return bytes.getLong(TICK_RATE_AT);
    }

    TickClock clock() {
        return new TickClock(startNanos(), startTicks(), ticksPerSecond() / 1e9);
    }

    public long ticksAt(long epochNanos) {
        return startTicks() + Math.round((epochNanos - startNanos()) * (ticksPerSecond() / 1e9));
    }

    /** When the tick counter stood at zero, which chunks of one run agree on. */
    long clockOriginNanos() {
        return startNanos() - clock().nanos(startTicks());
    }

    public byte state() {
        return bytes.get(STATE_AT);
    }

    public boolean isChunk() {
        return bytes.getInt(0) == MAGIC;
    }

    /** Whether it has format 0.9. */
    boolean isLegacy() {
        return bytes.getShort(MAJOR_VERSION_AT) == 0 && bytes.getShort(MINOR_VERSION_AT) == 9;
    }

    /** Whether it has one of the later formats, and a clock that can be true. */
    boolean isPlausible() {
        int major = bytes.getShort(MAJOR_VERSION_AT);
        return major >= 1 && major <= 2 && startNanos() >= 0 && startNanos() <= YEAR_2200_NANOS && ticksPerSecond() > 0;
    }

    /** Whether the first {@link #size} bytes can be read as a chunk. */
    public boolean isReadable() {
        return isChunk() && state() != BEING_UPDATED && metadataAt() != 0;
    }

    /** Whether the JVM had stopped writing to the chunk. */
    public boolean isFinished() {
        return isLegacy() || (isReadable() && state() == FINISHED && size() >= BYTES);
    }

    /** Whether the chunk is laid out as only OpenJ9 does: metadata first, and no duration. */
    boolean isOpenJ9() {
        return bytes.getLong(DURATION_AT) == 0
                && metadataAt() == BYTES
                && bytes.getShort(MINOR_VERSION_AT) == 1
                && isFinished();
    }

    public ChunkHeader withState(byte state) {
        return new ChunkHeader(copy().put(STATE_AT, state));
    }

    public ChunkHeader withLayout(long size, long poolsAt, long metadataAt) {
        return new ChunkHeader(
                copy().putLong(SIZE_AT, size).putLong(POOLS_AT, poolsAt).putLong(METADATA_AT, metadataAt));
    }

    ChunkHeader withStart(long nanos) {
        return new ChunkHeader(copy().putLong(START_NANOS_AT, nanos));
    }

    ChunkHeader withDuration(long nanos) {
        return new ChunkHeader(copy().putLong(DURATION_AT, nanos));
    }

    public byte[] toArray() {
        byte[] copy = new byte[BYTES];
        bytes.get(0, copy);
        return copy;
    }

    private ByteBuffer copy() {
        return ByteBuffer.wrap(toArray());
    }
}
