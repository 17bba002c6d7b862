package contrail.importers.jfr;

import contrail.importers.files.Input;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a chunk's header says, which is enough to guess the files of one run without reading their events.
 *
 * @param bodyOffset where the bytes after the header begin. Unlike the header, they never change once written
 * @param clockOriginNanos when the JVM's tick counter stood at zero; 0 if that says nothing about the run
 */
public record ChunkOutline(long bodyOffset, long bodyLength, long startNanos, long endNanos, long clockOriginNanos) {
    private static final long SAME_CLOCK_NANOS = 10_000_000;
    private static final long SAME_INSTANT_NANOS = 1000;

    public static List<ChunkOutline> of(Input input) throws IOException {
        return ChunkScan.of(input, new ArrayList<>()).stream()
                .map(ChunkOutline::of)
                .toList();
    }

    private static ChunkOutline of(Chunk chunk) {
        long header = Math.min(Chunk.HEADER_BYTES, chunk.length());
        long origin = chunk.legacy() || chunk.openJ9() ? 0 : chunk.clockOriginNanos();
        return new ChunkOutline(
                chunk.offset() + header, chunk.length() - header, chunk.startNanos(), chunk.endNanos(), origin);
    }

    /** Whether this may repeat or follow an earlier chunk. The chunks of one JVM never overlap. */
    public boolean mayContinue(ChunkOutline earlier) {
        if (clockOriginNanos == 0 || earlier.clockOriginNanos == 0) {
            return false;
        }
        boolean repeats = startNanos == earlier.startNanos && clockOriginNanos == earlier.clockOriginNanos;
        boolean adjoins = Math.abs(startNanos - earlier.endNanos) < SAME_INSTANT_NANOS;
        boolean sharesClock = Math.abs(clockOriginNanos - earlier.clockOriginNanos) < SAME_CLOCK_NANOS;
        return repeats || adjoins || (sharesClock && startNanos > earlier.endNanos);
    }
}
