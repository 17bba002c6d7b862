package contrail.model.threads.waits;

import contrail.model.TimeRange;
import java.util.Arrays;

/** How many threads waited on average, in each of some equal parts of a stretch of time. */
public final class Levels {
    private final TimeRange range;
    private final double partNanos;

    /** The shares of parts that waits cover only in part. */
    private final double[] partial;

    /** Differences of the number of waits that cover a whole part, so that a long wait costs no more than a short. */
    private final int[] whole;

    public Levels(TimeRange range, int parts) {
        this.range = range;
        partNanos = Math.max(1, range.lengthNanos()) / (double) parts;
        partial = new double[parts];
        whole = new int[parts + 1];
    }

    public void add(long fromNanos, long toNanos) {
        double from = (range.clamp(fromNanos) - range.startNanos()) / partNanos;
        double to = (range.clamp(toNanos) - range.startNanos()) / partNanos;
        int first = Math.min(partial.length - 1, (int) from);
        int last = Math.min(partial.length - 1, (int) to);
        if (first == last) {
            partial[first] += to - from;
        } else {
            partial[first] += first + 1 - from;
            partial[last] += to - last;
            whole[first + 1]++;
            whole[last]--;
        }
    }

    public double[] levels() {
        double[] levels = new double[partial.length];
        int covering = 0;
        for (int part = 0; part < levels.length; part++) {
            covering += whole[part];
            levels[part] = covering + partial[part];
        }
        return levels;
    }

    public double mean() {
        return Arrays.stream(levels()).average().orElse(0);
    }

    /** The level that a quarter of the parts stay below. */
    public double usual() {
        double[] sorted = levels();
        Arrays.sort(sorted);
        return sorted[sorted.length / 4];
    }

    /** From the start of the first part to the end of the last. */
    public TimeRange range(int firstPart, int lastPart) {
        return new TimeRange(
                range.startNanos() + Math.round(firstPart * partNanos),
                range.clamp(range.startNanos() + Math.round((lastPart + 1) * partNanos)));
    }
}
