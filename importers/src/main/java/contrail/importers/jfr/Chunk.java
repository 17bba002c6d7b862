package contrail.importers.jfr;

import contrail.importers.files.Input;
import contrail.model.TimeRange;
import contrail.model.data.EpochNanos;
import contrail.model.data.text.Units;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * Where a chunk lies, and what its header says. Format 0.9 has no clock in its header, so those fields are 0.
 *
 * @param length the bytes that are there
 * @param declaredLength the bytes that the header claims
 * @param legacy whether it has format 0.9
 * @param finished whether the JVM had stopped writing to it
 * @param openJ9 whether it is laid out as only OpenJ9 does: metadata first, and no duration
 */
record Chunk(
        Input input,
        long offset,
        long length,
        long declaredLength,
        boolean legacy,
        long startNanos,
        long durationNanos,
        long startTicks,
        long ticksPerSecond,
        boolean finished,
        boolean openJ9) {
    static final int HEADER_BYTES = 68;

    // Where the fields of the header lie.
    static final int MAJOR_VERSION_AT = 4;
    static final int MINOR_VERSION_AT = 6;
    static final int SIZE_AT = 8;
    static final int POOLS_AT = 16;
    static final int METADATA_AT = 24;
    static final int START_NANOS_AT = 32;
    static final int DURATION_AT = 40;
    static final int START_TICKS_AT = 48;
    static final int TICK_RATE_AT = 56;
    static final int STATE_AT = 64;

    boolean isWhole() {
        return finished && length == declaredLength;
    }

    Chunk withLength(long bytes) {
        return new Chunk(
                input,
                offset,
                bytes,
                declaredLength,
                legacy,
                startNanos,
                durationNanos,
                startTicks,
                ticksPerSecond,
                finished,
                openJ9);
    }

    Chunk withTime(long start, long duration) {
        return new Chunk(
                input,
                offset,
                length,
                declaredLength,
                legacy,
                start,
                duration,
                startTicks,
                ticksPerSecond,
                finished,
                openJ9);
    }

    long endNanos() {
        return startNanos + durationNanos;
    }

    long ticksToNanos(long ticks) {
        return ticksPerSecond == 1_000_000_000 ? ticks : (long) (ticks * (1e9 / ticksPerSecond));
    }

    /** When the tick counter stood at zero, which chunks of one run agree on. */
    long clockOriginNanos() {
        return startNanos - ticksToNanos(startTicks);
    }

    /** As in "The chunk at bytes 0 to 1,024 (2026-05-28T14:03:10Z to 2026-05-28T14:03:20Z)". */
    String describe() {
        String place = "The chunk at bytes " + Units.count(offset) + " to " + Units.count(offset + length);
        if (legacy) {
            return place;
        }
        String when = durationNanos > 0 ? time(startNanos) + " to " + time(endNanos()) : "from " + time(startNanos);
        return place + " (" + when + ")";
    }

    /** The time that the headers of some chunks cover. */
    static TimeRange spanOf(List<Chunk> chunks) {
        return chunks.stream()
                .map(chunk -> new TimeRange(chunk.startNanos(), chunk.endNanos()))
                .reduce(TimeRange::union)
                .orElseThrow();
    }

    static Instant time(long nanos) {
        return EpochNanos.toInstant(nanos).truncatedTo(ChronoUnit.MILLIS);
    }
}
