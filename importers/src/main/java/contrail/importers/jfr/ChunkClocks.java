package contrail.importers.jfr;

import contrail.model.data.text.Units;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Corrects a header whose start or duration is wrong. The tick counter is the witness: a chunk's last constant pool says when
 * it was closed, and the next chunk goes on from there.
 */
final class ChunkClocks {
    private static final long TOLERANCE_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final long SEAM_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** A pool begins with its size, its type and its time, each of at most nine bytes. */
    private static final int POOL_HEAD_BYTES = 27;

    private ChunkClocks() {}

    /** The listener is told of each correction. */
    static List<ChunkData> mended(List<ChunkData> decoded, BiConsumer<Chunk, String> listener) throws IOException {
        List<ChunkData> all = new ArrayList<>(decoded);
        all.sort(Comparator.comparing((ChunkData data) -> data.chunk().input().name())
                .thenComparingLong(data -> data.chunk().offset()));
        long[] lengths = new long[all.size()];
        for (int i = 0; i < all.size(); i++) {
            lengths[i] = lengthByTicks(all.get(i).chunk());
        }
        for (int i = 0; i < all.size(); i++) {
            Chunk chunk = all.get(i).chunk();
            Chunk before = i > 0 && adjoin(all.get(i - 1).chunk(), lengths[i - 1], chunk)
                    ? all.get(i - 1).chunk()
                    : null;
            Chunk after = i + 1 < all.size()
                            && adjoin(chunk, lengths[i], all.get(i + 1).chunk())
                    ? all.get(i + 1).chunk()
                    : null;
            // A machine that slept, or whose clock was set, has a long chunk too. Its next chunk then begins where that
            // ends.
            boolean endIsConfirmed = after != null && meet(chunk, after);
            if (lengths[i] > 0
                    && chunk.header().durationNanos() > 2 * lengths[i] + TOLERANCE_NANOS
                    && !endIsConfirmed) {
                listener.accept(
                        chunk,
                        "has a wrong duration. By its ticks it lasts " + Units.duration(lengths[i]) + " (inferred)");
                all.set(i, ChunkParts.under(all.get(i), chunk.header().withDuration(lengths[i])));
            } else if (witness(before, chunk, after, all, i) instanceof Chunk sound && !endIsConfirmed) {
                long start = sound.header().clockOriginNanos()
                        + chunk.header().clock().nanos(chunk.header().startTicks());
                listener.accept(
                        chunk, "has a wrong start. By its neighbour it begins at " + Chunk.time(start) + " (inferred)");
                all.set(i, ChunkParts.under(all.get(i), chunk.header().withStart(start)));
            }
        }
        return all;
    }

    /** Returns the neighbour that shows the chunk's start to be wrong, if one does. The first chunk needs two that agree. */
    private static @Nullable Chunk witness(
            @Nullable Chunk before, Chunk chunk, @Nullable Chunk after, List<ChunkData> all, int index) {
        if (before != null) {
            return !meet(before, chunk) && !agree(before, chunk) ? before : null;
        }
        boolean isOutvoted = after != null
                && !agree(chunk, after)
                && index + 2 < all.size()
                && meet(after, all.get(index + 2).chunk());
        return isOutvoted ? after : null;
    }

    private static boolean agree(Chunk one, Chunk other) {
        return Math.abs(one.header().clockOriginNanos() - other.header().clockOriginNanos()) < TOLERANCE_NANOS;
    }

    private static boolean meet(Chunk first, Chunk second) {
        return Math.abs(second.startNanos() - first.endNanos()) < SEAM_NANOS;
    }

    /** Says whether the second chunk goes on, by the ticks, at the very moment at which the first was closed. */
    private static boolean adjoin(Chunk first, long firstLength, Chunk second) {
        long gap = first.header()
                        .clock()
                        .nanos(second.header().startTicks() - first.header().startTicks())
                - firstLength;
        return firstLength > 0
                && first.input().equals(second.input())
                && first.header().ticksPerSecond() == second.header().ticksPerSecond()
                && Math.abs(gap) < SEAM_NANOS / 10;
    }

    /** Returns 0 or less if the chunk does not say. Profilers date their pools at the chunk's start. */
    private static long lengthByTicks(Chunk chunk) throws IOException {
        if (chunk.legacy() || chunk.openJ9() || !chunk.isWhole()) {
            return 0;
        }
        try (FileChannel file = FileChannel.open(chunk.input().content())) {
            long poolAt = chunk.header().poolsAt();
            if (poolAt < ChunkHeader.BYTES || poolAt >= chunk.length()) {
                return 0;
            }
            ChunkWalk pool = new ChunkWalk(
                    MemorySegment.ofBuffer(ChunkScan.read(file, chunk.offset() + poolAt, POOL_HEAD_BYTES)));
            pool.varint();
            return pool.varint() == ChunkWalk.CHECKPOINT
                    ? chunk.header()
                            .clock()
                            .nanos(pool.varint() - chunk.header().startTicks())
                    : 0;
        }
    }
}
