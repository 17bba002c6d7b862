package contrail.model.threads.stalls;

import contrail.model.threads.waits.WaitsByEnd;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * How many threads were in some code at each moment of a stall. While threads wait, a resource is fully taken, so the
 * number of its holders stays at a ceiling. The number of threads in any other code comes and goes.
 */
record Occupancy(int[] counts) {
    /** For threads that come and go at random, the variance of their number equals its mean. */
    private static final double MOST_UNREST = 0.25;

    private static final double MOST_HOLDERS_OF_A_LOCK = 1.05;
    private static final double LEAST_SHARE_AT_CEILING = 0.4;

    /** Counts the waits in progress that pass the test. */
    static Occupancy of(WaitsByEnd waits, List<Moment> moments, BiPredicate<Integer, Moment> counted) {
        int[] counts = new int[moments.size()];
        for (int i = 0; i < counts.length; i++) {
            int index = i;
            waits.forEachAt(
                    moments.get(i).nanos(), row -> counts[index] += counted.test(row, moments.get(index)) ? 1 : 0);
        }
        return new Occupancy(counts);
    }

    double mean() {
        return Arrays.stream(counts).average().orElse(0);
    }

    /** The share of the moments at which anyone is there. */
    double coverage() {
        return Arrays.stream(counts).filter(count -> count > 0).count() / (double) counts.length;
    }

    /** The variance divided by the mean. */
    double unrest() {
        double mean = mean();
        return mean == 0
                ? 1
                : Arrays.stream(counts)
                                .mapToDouble(count -> (count - mean) * (count - mean))
                                .average()
                                .orElse(0)
                        / mean;
    }

    /** The highest count, apart from a few stray moments. */
    int ceiling() {
        int[] sorted = counts.clone();
        Arrays.sort(sorted);
        return sorted[sorted.length - 1 - sorted.length / 100];
    }

    boolean isOneAtATime() {
        return mean() <= MOST_HOLDERS_OF_A_LOCK * coverage();
    }

    boolean staysAtCeiling(boolean exclusive) {
        double nearCeiling = Math.max(1, 0.9 * ceiling());
        long moments =
                Arrays.stream(counts).filter(count -> count >= nearCeiling).count();
        return unrest() <= MOST_UNREST
                && moments >= LEAST_SHARE_AT_CEILING * counts.length
                && (!exclusive || isOneAtATime());
    }

    /** The share of the moments at which anyone is here and anyone is also in the other. */
    double overlap(Occupancy other) {
        return IntStream.range(0, counts.length)
                        .filter(i -> counts[i] > 0 && other.counts[i] > 0)
                        .count()
                / (double) counts.length;
    }
}
