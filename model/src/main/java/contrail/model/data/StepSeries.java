package contrail.model.data;

import contrail.model.TimeRange;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** A count that changes in steps over time, such as the length of a queue. Any range's maximum costs a search. */
public final class StepSeries {
    private final long[] starts;
    private final long[] ends;

    /** A binary tree in an array: the steps' counts are its second half, and each node is the larger of its two children. */
    private final int[] maxima;

    private StepSeries(long[] starts, long[] ends, int[] counts) {
        this.starts = starts;
        this.ends = ends;
        maxima = new int[2 * counts.length];
        System.arraycopy(counts, 0, maxima, counts.length, counts.length);
        for (int node = counts.length - 1; node > 0; node--) {
            maxima[node] = Math.max(maxima[2 * node], maxima[2 * node + 1]);
        }
    }

    /** The highest count under each pixel. */
    public float[] maxima(TimeRange view, int pixels) {
        float[] highest = new float[pixels];
        double pixelNanos = view.lengthNanos() / (double) pixels;
        for (int pixel = 0; pixel < pixels; pixel++) {
            long from = view.startNanos() + Math.round(pixel * pixelNanos);
            long to = view.startNanos() + Math.round((pixel + 1) * pixelNanos);
            highest[pixel] = max(from, Math.max(to, from + 1));
        }
        return highest;
    }

    /** The highest count from the first time up to, but not including, the second. */
    public int max(long fromNanos, long toNanos) {
        int low = starts.length + firstAtLeast(ends, fromNanos + 1);
        int high = starts.length + firstAtLeast(starts, toNanos);
        int max = 0;
        while (low < high) {
            max = Math.max(max, Math.max(maxima[low], maxima[high - 1]));
            low = (low + 1) / 2;
            high /= 2;
        }
        return max;
    }

    private static int firstAtLeast(long[] times, long nanos) {
        int index = Arrays.binarySearch(times, nanos);
        return index < 0 ? -index - 1 : index;
    }

    /** Takes steps in order of time. They have a length and do not overlap, and between them the count is 0. */
    public static final class Builder {
        private final LongArrayList starts = new LongArrayList();
        private final LongArrayList ends = new LongArrayList();
        private final IntArrayList counts = new IntArrayList();

        public void add(int count, long fromNanos, long toNanos) {
            starts.add(fromNanos);
            ends.add(toNanos);
            counts.add(count);
        }

        public StepSeries build() {
            return new StepSeries(starts.toLongArray(), ends.toLongArray(), counts.toIntArray());
        }
    }
}
