package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.RunTables;
import contrail.model.TimeRange;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The stretches in which all of an OpenJ9 VM stood still. Collections are recorded from release 0.60. A dump, a CPU quota or an
 * earlier release's collection shows only as a silence of all threads, after which several go on in the middle of their code.
 */
final class Standstills {
    private static final long SHORTEST_SILENCE_NANOS = 40_000_000;

    /** The VM reads its CPU load each second, unless it stands still. */
    private static final long CERTAIN_SILENCE_NANOS = 1_500_000_000;

    /** Threads that were stopped together go on within this time. */
    private static final long RESUME_NANOS = 20_000_000;

    /** The end of each stretch by its start. They do not overlap. */
    private final NavigableMap<Long, Long> stretches = new TreeMap<>();

    /** The function gives the place of a sample that may have been running, and null for one that was waiting. */
    Standstills(RunTables tables, EventTable samples, SampleGaps gaps, IntFunction<@Nullable Frame> runningAt) {
        EventTable collections = tables.get("jdk.GarbageCollection");
        for (int row = 0; row < collections.size(); row++) {
            if (PauseTopic.isOnePause(collections, row)) {
                add(collections.start(row), collections.end(row));
            }
        }
        EventTable loads = tables.get("jdk.CPULoad");
        long[] signs = LongStream.concat(gaps.signsOfLife(), SampleGaps.starts(loads))
                .sorted()
                .toArray();
        for (int i = 1; i < signs.length; i++) {
            long from = signs[i - 1];
            long to = signs[i];
            if (to - from < SHORTEST_SILENCE_NANOS) {
                continue;
            }
            long places = IntStream.range(samples.firstStartingAt(to), samples.firstStartingAt(to + RESUME_NANOS))
                    .filter(row -> gaps.before(row).startNanos() <= from)
                    .mapToObj(runningAt)
                    .filter(Objects::nonNull)
                    .distinct()
                    .count();
            boolean missesLoad = to - from >= CERTAIN_SILENCE_NANOS
                    && loads.firstStartingAt(to) < loads.size()
                    && loads.start(0) <= from;
            if (places > 1 || missesLoad) {
                add(from, to);
            }
        }
    }

    long nanosIn(TimeRange range) {
        long nanos = 0;
        for (var stretch = stretches.lowerEntry(range.endNanos());
                stretch != null && stretch.getValue() > range.startNanos();
                stretch = stretches.lowerEntry(stretch.getKey())) {
            nanos += range.overlapNanos(stretch.getKey(), stretch.getValue());
        }
        return nanos;
    }

    private void add(long start, long end) {
        long from = start;
        long to = end;
        for (var other = stretches.floorEntry(to);
                other != null && other.getValue() >= from;
                other = stretches.floorEntry(to)) {
            from = Math.min(from, other.getKey());
            to = Math.max(to, other.getValue());
            stretches.remove(other.getKey());
        }
        stretches.put(from, to);
    }
}
