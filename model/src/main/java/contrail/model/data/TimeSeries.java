package contrail.model.data;

import contrail.model.Cancellation;
import contrail.model.TimeRange;
import contrail.model.data.table.Bisection;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;

/**
 * Values in order of time, of which NaN is "not recorded". They stay where they are, such as in a table's columns, and the
 * extremes of any stretch cost a search. Building one reads every value, so build it once and not for each frame.
 */
public final class TimeSeries {
    private static final int BLOCK = 16;

    /** The lowest and highest of some values. */
    public record Extremes(double low, double high) {
        public static final Extremes NONE = new Extremes(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

        public boolean isEmpty() {
            return low > high;
        }

        public Extremes with(double value) {
            return Double.isFinite(value) ? with(new Extremes(value, value)) : this;
        }

        public Extremes with(Extremes other) {
            return new Extremes(Math.min(low, other.low), Math.max(high, other.high));
        }
    }

    private final int size;
    private final IntToLongFunction times;
    private final IntToDoubleFunction values;

    /** A binary tree in an array: its second half is the blocks of values, and each node joins its two children. */
    private final double[] lows;

    private final double[] highs;

    private TimeSeries(int size, IntToLongFunction times, IntToDoubleFunction values) {
        this.size = size;
        this.times = times;
        this.values = values;
        int blocks = size / BLOCK;
        lows = new double[2 * blocks];
        highs = new double[2 * blocks];
        for (int block = 0; block < blocks; block++) {
            Cancellation.check();
            store(blocks + block, scan(block * BLOCK, (block + 1) * BLOCK));
        }
        for (int node = blocks - 1; node > 0; node--) {
            store(node, node(2 * node).with(node(2 * node + 1)));
        }
    }

    /** The times must not fall. */
    public static TimeSeries of(int size, IntToLongFunction times, IntToDoubleFunction values) {
        return new TimeSeries(size, times, values);
    }

    public int size() {
        return size;
    }

    public long time(int index) {
        return times.applyAsLong(index);
    }

    /** NaN for a value that is missing or infinite. */
    public double value(int index) {
        double value = values.applyAsDouble(index);
        return Double.isFinite(value) ? value : Double.NaN;
    }

    /** The first index at or after the time, or the size if there is none. */
    public int firstAt(long nanos) {
        return Bisection.firstWhere(size, index -> time(index) >= nanos);
    }

    /** Of the values in the range. */
    public Extremes extremes(TimeRange range) {
        return extremes(firstAt(range.startNanos()), firstAt(range.endNanos() + 1));
    }

    /** From the first index up to, but not including, the second. */
    public Extremes extremes(int from, int to) {
        int firstBlock = Math.ceilDiv(from, BLOCK);
        int endBlock = to / BLOCK;
        if (firstBlock >= endBlock) {
            return scan(from, to);
        }
        Extremes found = scan(from, firstBlock * BLOCK).with(scan(endBlock * BLOCK, to));
        int low = lows.length / 2 + firstBlock;
        int high = lows.length / 2 + endBlock;
        while (low < high) {
            found = found.with(node(low)).with(node(high - 1));
            low = (low + 1) / 2;
            high /= 2;
        }
        return found;
    }

    private Extremes scan(int from, int to) {
        Extremes found = Extremes.NONE;
        for (int index = from; index < to; index++) {
            found = found.with(value(index));
        }
        return found;
    }

    private Extremes node(int node) {
        return new Extremes(lows[node], highs[node]);
    }

    private void store(int node, Extremes extremes) {
        lows[node] = extremes.low();
        highs[node] = extremes.high();
    }
}
