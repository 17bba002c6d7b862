package contrail.model.topics.memory;

import contrail.model.TimeRange;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The level below which some readings of the heap never fall again. Garbage that a later collection frees is not in
 * it.
 */
final class HeapFloor {
    /** Growth begins where the floor leaves this share of it behind. */
    private static final double START_SHARE = 0.05;

    /** Steady growth makes a fifth of its rise in the last fifth of its time. A warm-up makes next to none. */
    private static final double LATE_TIME = 0.2;

    private static final double LEAST_LATE_SHARE = 0.07;
    private static final double LARGEST_STEP_SHARE = 0.8;
    private static final int TIMES_NOISE = 5;

    record Reading(long nanos, long bytes) {}

    private final List<Reading> readings;
    private final long[] floor;
    private final int first;

    /** There is at least one reading, and they are in order of time. */
    HeapFloor(List<Reading> readings) {
        this.readings = readings;
        floor = new long[readings.size()];
        long lowest = Long.MAX_VALUE;
        for (int index = floor.length - 1; index >= 0; index--) {
            lowest = Math.min(lowest, readings.get(index).bytes);
            floor[index] = lowest;
        }
        int start = 0;
        while (start + 1 < floor.length && floor[start + 1] <= startBytes() + START_SHARE * growthBytes()) {
            start++;
        }
        first = start;
    }

    long startBytes() {
        return floor[0];
    }

    long endBytes() {
        return floor[floor.length - 1];
    }

    long growthBytes() {
        return endBytes() - startBytes();
    }

    /** From the start of the growth to the last reading. */
    TimeRange window() {
        return new TimeRange(readings.get(first).nanos, readings.getLast().nanos);
    }

    /** The last fifth of the window. */
    TimeRange late() {
        TimeRange window = window();
        return new TimeRange(window.endNanos() - Math.round(LATE_TIME * window.lengthNanos()), window.endNanos());
    }

    /** Whether it rose in several steps, and not in one jump. */
    boolean isGradual() {
        return growthBytes() > 0
                && IntStream.range(1, floor.length)
                        .allMatch(index -> floor[index] - floor[index - 1] <= LARGEST_STEP_SHARE * growthBytes());
    }

    boolean stillRises() {
        return lateRise() >= LEAST_LATE_SHARE * growthBytes();
    }

    /** The floor of readings that only scatter rises too, since fewer and fewer follow. This tells the two apart. */
    boolean standsOutOfNoise() {
        double usualFall = IntStream.range(1, floor.length)
                .mapToLong(index -> readings.get(index - 1).bytes - readings.get(index).bytes)
                .filter(fall -> fall > 0)
                .average()
                .orElse(0);
        return growthBytes() >= TIMES_NOISE * usualFall && lateRise() >= 2 * usualFall;
    }

    private double lateRise() {
        long nanos = late().startNanos();
        int next = floor.length - 1;
        while (next > 0 && readings.get(next - 1).nanos > nanos) {
            next--;
        }
        if (next == 0) {
            return growthBytes();
        }
        long before = readings.get(next - 1).nanos;
        double part = (nanos - before) / (double) Math.max(1, readings.get(next).nanos - before);
        return endBytes() - (floor[next - 1] + part * (floor[next] - floor[next - 1]));
    }
}
