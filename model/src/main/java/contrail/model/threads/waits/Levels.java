package contrail.model.threads.waits;

import contrail.model.TimeRange;
import java.util.Arrays;

/** How many threads waited on average, in each of some equal parts of a stretch of time. */
public final class Levels {
    /** A part belongs to the core if it is this far up from the usual level to the high one. */
    private static final double RISE = 0.15;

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

    /** The parts in which the level stands well above the usual one. If it never does, it is steady, and that is all of them. */
    public record Core(int first, int last, boolean steady) {}

    /** It is the run of parts with the largest sum above a threshold, so short lulls stay inside it. */
    public Core core() {
        double[] levels = levels();
        double total = Arrays.stream(levels).sum();
        double whenHigh = total == 0
                ? 0
                : Arrays.stream(levels).map(level -> level * level).sum() / total;
        double usual = usual();
        Core best = new Core(0, levels.length - 1, usual * 2 >= whenHigh);
        double threshold = usual + RISE * (whenHigh - usual);
        double bestSum = 0;
        double sum = 0;
        int first = 0;
        for (int part = 0; part < levels.length && !best.steady; part++) {
            if (sum <= 0) {
                sum = 0;
                first = part;
            }
            sum += levels[part] - threshold;
            if (sum > bestSum) {
                bestSum = sum;
                best = new Core(first, part, false);
            }
        }
        return best;
    }

    /** From the start of the first part to the end of the last. */
    public TimeRange range(int firstPart, int lastPart) {
        return new TimeRange(
                range.startNanos() + Math.round(firstPart * partNanos),
                range.clamp(range.startNanos() + Math.round((lastPart + 1) * partNanos)));
    }
}
