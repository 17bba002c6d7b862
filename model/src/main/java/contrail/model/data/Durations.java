package contrail.model.data;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.Comparator;

/** The count, sum, 99th percentile (nearest rank) and maximum of some durations. */
public record Durations(int count, long totalNanos, long p99Nanos, long maxNanos) {
    public static final Comparator<Durations> LARGEST_FIRST = Comparator.comparingLong(Durations::totalNanos)
            .thenComparingInt(Durations::count)
            .reversed();

    /** Keeps only the longest hundredth in a heap, so this is close to linear. */
    public static Durations of(LongArrayList nanos) {
        int count = nanos.size();
        int above = count / 100 + 1;
        LongHeapPriorityQueue longest = new LongHeapPriorityQueue(above + 1);
        long total = 0;
        long max = 0;
        for (int i = 0; i < count; i++) {
            long value = nanos.getLong(i);
            total += value;
            max = Math.max(max, value);
            if (longest.size() < above) {
                longest.enqueue(value);
            } else if (value > longest.firstLong()) {
                longest.dequeueLong();
                longest.enqueue(value);
            }
        }
        return new Durations(count, total, count == 0 ? 0 : longest.firstLong(), max);
    }
}
