package contrail.model.threads.spans;

import contrail.model.Cancellation;
import java.util.Arrays;

/** Stretches of time in order, none overlapping. Each has a tag and a row, which lead back to its evidence. */
public final class Spans {
    static final Spans EMPTY = new Builder(0).build();

    private final long[] starts;
    private final long[] ends;
    private final short[] tags;
    private final int[] rows;

    private Spans(long[] starts, long[] ends, short[] tags, int[] rows) {
        this.starts = starts;
        this.ends = ends;
        this.tags = tags;
        this.rows = rows;
    }

    public int size() {
        return starts.length;
    }

    public long start(int index) {
        return starts[index];
    }

    public long end(int index) {
        return ends[index];
    }

    int tag(int index) {
        return tags[index];
    }

    public int row(int index) {
        return rows[index];
    }

    /** The first span that ends after the time, or the size if there is none. */
    public int firstEndingAfter(long nanos) {
        return firstEndingAfter(nanos, 0);
    }

    /** Gallops from a span that is known not to be past the answer, so a sweep costs little per step. */
    public int firstEndingAfter(long nanos, int from) {
        int low = from;
        int high = from;
        for (int step = 1; high < ends.length && ends[high] <= nanos; step *= 2) {
            low = high + 1;
            high = Math.min(ends.length, high + step);
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (ends[middle] <= nanos) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The span at the time, or else the nearest within the tolerance, or -1. */
    public int near(long nanos, long toleranceNanos) {
        int next = firstEndingAfter(nanos);
        long after = next < size() ? Math.max(0, starts[next] - nanos) : Long.MAX_VALUE;
        long before = next > 0 ? nanos - ends[next - 1] : Long.MAX_VALUE;
        if (Math.min(after, before) > toleranceNanos) {
            return -1;
        }
        return after <= before ? next : next - 1;
    }

    /** These spans, with the gaps between them filled from weaker evidence. */
    Spans over(Spans weaker, Cancellation cancellation) {
        if (size() == 0 || weaker.size() == 0) {
            return size() == 0 ? weaker : this;
        }
        Builder result = new Builder(size() + weaker.size());
        int other = 0;
        for (int i = 0; i <= size(); i++) {
            cancellation.stopIfCancelled();
            long gapEnd = i < size() ? starts[i] : Long.MAX_VALUE;
            while (other < weaker.size() && weaker.starts[other] < gapEnd) {
                result.add(
                        weaker.starts[other],
                        Math.min(gapEnd, weaker.ends[other]),
                        weaker.tags[other],
                        weaker.rows[other]);
                if (weaker.ends[other] > gapEnd) {
                    break;
                }
                other++;
            }
            if (i < size()) {
                result.add(starts[i], ends[i], tags[i], rows[i]);
            }
        }
        return result.build();
    }

    static final class Builder {
        private long[] starts;
        private long[] ends;
        private short[] tags;
        private int[] rows;
        private int size;

        Builder(int capacity) {
            starts = new long[capacity];
            ends = new long[capacity];
            tags = new short[capacity];
            rows = new int[capacity];
        }

        long lastEnd() {
            return size == 0 ? Long.MIN_VALUE : ends[size - 1];
        }

        /** Drops the part that the spans so far already cover, and the span itself if nothing is left. */
        void add(long start, long end, int tag, int row) {
            if (end > Math.max(start, lastEnd())) {
                addEvenIfEmpty(start, end, tag, row);
            }
        }

        void addEvenIfEmpty(long start, long end, int tag, int row) {
            if (size == starts.length) {
                resize(size * 2 + 4);
            }
            starts[size] = Math.max(start, lastEnd());
            ends[size] = Math.max(end, starts[size]);
            tags[size] = (short) tag;
            rows[size++] = row;
        }

        /** Like {@link #add}, but lengthens the last span if it has the same tag and reaches this one. */
        void extend(long start, long end, int tag, int row) {
            if (size > 0 && tags[size - 1] == tag && start <= lastEnd()) {
                ends[size - 1] = Math.max(end, lastEnd());
            } else {
                add(start, end, tag, row);
            }
        }

        Spans build() {
            resize(size);
            return new Spans(starts, ends, tags, rows);
        }

        private void resize(int capacity) {
            if (capacity != starts.length) {
                starts = Arrays.copyOf(starts, capacity);
                ends = Arrays.copyOf(ends, capacity);
                tags = Arrays.copyOf(tags, capacity);
                rows = Arrays.copyOf(rows, capacity);
            }
        }
    }
}
