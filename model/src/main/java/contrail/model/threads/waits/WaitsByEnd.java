package contrail.model.threads.waits;

import contrail.model.TimeRange;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some rows of a table in order of their ends, which are the moments at which their threads woke. */
public final class WaitsByEnd {
    /** Bounds the search for the waits in progress, where one very long wait lies among very many short ones. */
    private static final int MOST_SCANNED = 4096;

    private final EventTable table;
    private final int[] rows;

    /** For each position, the earliest start of that wait and of all that end later. */
    private final Column earliestStarts;

    private final Column ends;

    WaitsByEnd(EventTable table, int[] unsorted) {
        this.table = table;
        long[] times = new long[unsorted.length];
        Arrays.setAll(times, i -> table.end(unsorted[i]));
        int[] order = RowOrder.ascending(times);
        ends = Column.of(order.length, i -> times[order[i]]);
        Arrays.setAll(order, i -> unsorted[order[i]]);
        rows = order;
        long earliest = Long.MAX_VALUE;
        for (int i = rows.length - 1; i >= 0; i--) {
            earliest = Math.min(earliest, table.start(rows[i]));
            times[i] = earliest;
        }
        earliestStarts = Column.of(times.length, i -> times[i]);
    }

    public static WaitsByEnd of(EventTable table) {
        return new WaitsByEnd(table, IntStream.range(0, table.size()).toArray());
    }

    /** The spots are of one source. */
    public static WaitsByEnd of(List<WaitSite> spots) {
        if (spots.size() == 1) {
            return spots.getFirst().byEnd();
        }
        int[] rows = spots.stream()
                .flatMapToInt(spot -> IntStream.range(0, spot.size()).map(spot::row))
                .toArray();
        return new WaitsByEnd(spots.getFirst().source().table(), rows);
    }

    public int size() {
        return rows.length;
    }

    public int row(int position) {
        return rows[position];
    }

    public long end(int position) {
        return ends.get(position);
    }

    /** The position of the first wait that ends at or after the time, or the size. */
    public int firstEndingAt(long nanos) {
        return ends.firstAtLeast(nanos);
    }

    /** Whether any of the waits overlaps the stretch. */
    public boolean overlaps(long fromNanos, long toNanos) {
        int next = firstEndingAt(fromNanos);
        return next < size() && earliestStarts.get(next) <= toNanos;
    }

    /** The stretch around the time from one wake-up, or from when the waiting began, to the next; null if nobody waited. */
    public @Nullable TimeRange betweenWakes(long nanos) {
        if (!overlaps(nanos, nanos)) {
            return null;
        }
        int next = firstEndingAt(nanos);
        long from = next == 0 ? earliestStarts.get(next) : Math.max(earliestStarts.get(next), end(next - 1));
        return new TimeRange(from, end(next));
    }

    /** Visits the rows that are in progress at the time. */
    public void forEachAt(long nanos, IntConsumer visitor) {
        int first = firstEndingAt(nanos + 1);
        for (int i = first; i < Math.min(size(), first + MOST_SCANNED) && earliestStarts.get(i) <= nanos; i++) {
            if (table.start(rows[i]) <= nanos) {
                visitor.accept(rows[i]);
            }
        }
    }
}
