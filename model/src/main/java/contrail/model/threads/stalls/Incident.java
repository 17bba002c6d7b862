package contrail.model.threads.stalls;

import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.threads.waits.Levels;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.Arrays;

/**
 * The stretch in which a stall stood well above its usual level; for a steady stall, all of it.
 *
 * @param nanos the stalled time inside the window
 * @param typicalNanos the length of the wait in which a stalled thread typically found itself
 * @param typicalBeforeNanos the same outside the window; 0 if nobody waited there
 * @param whole the same lengths as the threads lived through them, pauses of the VM included
 * @param cap the number of threads that waited at once nearly all the time, and never more; 0 if there is no such limit
 */
public record Incident(
        TimeRange window,
        boolean steady,
        long nanos,
        ThreadFilter threads,
        long typicalNanos,
        long typicalBeforeNanos,
        long longestNanos,
        Whole whole,
        int cap) {
    /** Rules judge waits without the pauses in them, and sentences tell them whole. */
    public record Whole(long typicalNanos, long typicalBeforeNanos, long longestNanos) {}

    /** How many threads were stalled on average. */
    public double level() {
        return nanos / (double) Math.max(1, window.lengthNanos());
    }

    public int threadCount() {
        return (int) threads.chosen().count();
    }

    static Incident of(StalledWaits waits, TimeRange recorded) {
        return new Finder().find(waits, recorded);
    }

    /** Finds the window of a stall's incident, and measures what lies in it. */
    private static final class Finder {
        private static final long PART_NANOS = 100_000_000;
        private static final int MOST_PARTS = 2000;

        private static final double PASSING_SHARE = 0.03;

        private final Int2LongOpenHashMap nanosByThread = new Int2LongOpenHashMap();
        private final Lengths inside = new Lengths();
        private final Lengths outside = new Lengths();
        private final Lengths wholeInside = new Lengths();
        private final Lengths wholeOutside = new Lengths();
        private long firstNanos = Long.MAX_VALUE;
        private long lastNanos = Long.MIN_VALUE;

        private Incident find(StalledWaits waits, TimeRange recorded) {
            int parts = Math.clamp(recorded.lengthNanos() / PART_NANOS, 1, MOST_PARTS);
            Levels counts = new Levels(recorded, parts);
            waits.forEach((_, _, start, end, _) -> counts.add(start, end));
            double[] levels = counts.levels();
            Levels.Core core = counts.core();
            boolean steady = core.steady();
            TimeRange around = steady
                    ? TimeRange.ALWAYS
                    : counts.range(Math.max(0, core.first() - 1), Math.min(parts - 1, core.last() + 1));
            waits.forEach((spot, row, start, end, nanos) ->
                    measure(around, spot.source().table().thread(row), start, end, nanos));
            TimeRange window = nanosByThread.isEmpty() ? recorded : new TimeRange(firstNanos, lastNanos);
            return new Incident(
                    window,
                    steady,
                    Math.round(inside.sum),
                    mainThreads(),
                    inside.typical(),
                    outside.typical(),
                    inside.longest,
                    new Whole(wholeInside.typical(), wholeOutside.typical(), wholeInside.longest),
                    cap(levels, core));
        }

        /** Threads that only passed by are left out. */
        private ThreadFilter mainThreads() {
            long most = nanosByThread.values().longStream().max().orElse(0);
            return ThreadFilter.of(nanosByThread
                    .keySet()
                    .intStream()
                    .filter(thread -> nanosByThread.get(thread) >= PASSING_SHARE * most));
        }

        private void measure(TimeRange window, int thread, long start, long end, long nanos) {
            long overlap = window.overlapNanos(start, end);
            if (overlap == 0) {
                outside.add(nanos, (double) nanos);
                wholeOutside.add(end - start, (double) nanos);
                return;
            }
            double weight = nanos * (overlap / (double) (end - start));
            inside.add(nanos, weight);
            wholeInside.add(end - start, weight);
            nanosByThread.addTo(thread, overlap);
            firstNanos = Math.min(firstNanos, window.clamp(start));
            lastNanos = Math.max(lastNanos, window.clamp(end));
        }

        private static int cap(double[] levels, Levels.Core core) {
            double[] sorted = Arrays.copyOfRange(levels, core.first(), core.last() + 1);
            Arrays.sort(sorted);
            int most = (int) Math.ceil(sorted[sorted.length - 1] - 0.05);
            return sorted[sorted.length / 4] >= 0.75 * most ? most : 0;
        }

        private static final class Lengths {
            private double sum;
            private double weightedSum;
            private long longest;

            void add(long length, double weight) {
                sum += weight;
                weightedSum += weight * length;
                longest = Math.max(longest, length);
            }

            long typical() {
                return sum == 0 ? 0 : Math.round(weightedSum / sum);
            }
        }
    }
}
