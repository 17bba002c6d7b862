package contrail.model.data;

import contrail.model.TimeRange;
import contrail.model.data.table.Bisection;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** A count that changes in steps over time, such as the length of a queue. Any range's maximum costs a search. */
public final class StepSeries {
    private final long[] ends;
    private final TimeSeries counts;

    private StepSeries(long[] starts, long[] ends, int[] counts) {
        this.ends = ends;
        this.counts = TimeSeries.of(starts.length, step -> starts[step], step -> counts[step]);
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
        int first = Bisection.firstWhere(ends.length, step -> ends[step] > fromNanos);
        return (int) Math.max(0, counts.extremes(first, counts.firstAt(toNanos)).high());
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
