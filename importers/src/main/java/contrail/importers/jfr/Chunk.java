package contrail.importers.jfr;

import contrail.importers.files.Input;
import contrail.model.TimeRange;
import contrail.model.data.EpochNanos;
import contrail.model.data.Problem;
import contrail.model.data.text.Units;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/**
 * A chunk in a file.
 *
 * @param length the bytes that are there, which may be fewer than the header claims
 */
public record Chunk(Input input, long offset, long length, ChunkHeader header) {
    private static final long SAME_CLOCK_NANOS = 10_000_000;
    private static final long SAME_INSTANT_NANOS = 1000;

    /** Finds the chunks of a file, and passes over damage between them. */
    public static List<Chunk> in(Input input) throws IOException {
        return ChunkScan.from(input, 0, new ArrayList<>());
    }

    boolean legacy() {
        return header.isLegacy();
    }

    boolean openJ9() {
        return header.isOpenJ9();
    }

    boolean isWhole() {
        return header.isFinished() && length == header.size();
    }

    /** For a small chunk only. */
    byte[] bytes() throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(input.content().toFile(), "r")) {
            byte[] bytes = new byte[Math.toIntExact(length)];
            file.seek(offset);
            file.readFully(bytes);
            return bytes;
        }
    }

    Chunk withLength(long bytes) {
        return new Chunk(input, offset, bytes, header);
    }

    public long startNanos() {
        return header.startNanos();
    }

    long endNanos() {
        return header.endNanos();
    }

    /** Whether, by the headers alone, this may repeat or follow an earlier chunk. The chunks of one JVM never overlap. */
    public boolean mayContinue(Chunk earlier) {
        if (!clockTellsRun() || !earlier.clockTellsRun()) {
            return false;
        }
        long drift = Math.abs(header.clockOriginNanos() - earlier.header.clockOriginNanos());
        boolean repeats = startNanos() == earlier.startNanos() && drift == 0;
        boolean adjoins = Math.abs(startNanos() - earlier.endNanos()) < SAME_INSTANT_NANOS;
        return repeats || adjoins || (drift < SAME_CLOCK_NANOS && startNanos() > earlier.endNanos());
    }

    private boolean clockTellsRun() {
        return !openJ9() && header.clockOriginNanos() != 0;
    }

    /** A problem with this chunk. The text continues its description, as in "is lost". */
    Problem problem(String what) {
        return new Problem(input.name(), describe() + " " + what + ".");
    }

    /** As in "The chunk at bytes 0 to 1,024 (2026-05-28T14:03:10Z to 2026-05-28T14:03:20Z)". */
    String describe() {
        String place = "The chunk at bytes " + Units.count(offset) + " to " + Units.count(offset + length);
        if (legacy()) {
            return place;
        }
        String when = header.durationNanos() > 0
                ? time(startNanos()) + " to " + time(endNanos())
                : "from " + time(startNanos());
        return place + " (" + when + ")";
    }

    static long bytesOf(List<Chunk> chunks) {
        return chunks.stream().mapToLong(Chunk::length).sum();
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
