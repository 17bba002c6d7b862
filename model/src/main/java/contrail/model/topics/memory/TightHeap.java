package contrail.model.topics.memory;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.GarbageCollections.Extent;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.table.Column;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A stretch in which collections could not make room in the heap.
 *
 * @param leastBytes the least that any of those collections left in the heap
 * @param isAlive whether one of them was a full collection, which leaves no garbage
 */
public record TightHeap(TimeRange window, int collections, long leastBytes, boolean isAlive) {
    private static final double NEARLY_FULL = 0.9;

    /** Collectors with survivor spaces run out of room well below the limit, which shows in how little they free. */
    private static final double MOSTLY_FULL = 0.7;

    private static final double LITTLE_FREED = 0.1;
    private static final int FEWEST_FUTILE = 3;

    /** Only a full collection leaves no garbage, so of other collections of old objects several in a row must agree. */
    private static final int FEWEST_PARTIAL = 5;

    public static Optional<TightHeap> in(Scope scope) {
        HeapLimit limit = HeapLimit.of(scope.facts());
        if (!limit.isKnown()) {
            return Optional.empty();
        }
        GarbageCollections all = GarbageCollections.of(scope.facts());
        IntArrayList rows = all.table().rowsIn(scope.range());
        rows.removeIf((int row) -> all.heapAfterBytes(row) == Column.ABSENT);

        BitSet tight = nearlyFull(all, rows, NEARLY_FULL * limit.maxBytes());
        int[] futile = rows.intStream().filter(row -> isFutile(all, row, limit)).toArray();
        if (futile.length >= FEWEST_FUTILE) {
            IntStream.of(futile).forEach(tight::set);
        }
        if (tight.isEmpty()) {
            return Optional.empty();
        }
        long start = all.table().start(tight.nextSetBit(0));
        long end = tight.stream().mapToLong(all.table()::end).max().orElseThrow();
        long least = tight.stream().mapToLong(all::heapAfterBytes).min().orElseThrow();
        boolean isAlive = tight.stream().anyMatch(row -> all.extent(row) == Extent.FULL);
        return Optional.of(new TightHeap(new TimeRange(start, end), tight.cardinality(), least, isAlive));
    }

    /** The collections of old objects that left more than this in the heap, with no emptier heap between them. */
    private static BitSet nearlyFull(GarbageCollections all, IntArrayList rows, double bytes) {
        BitSet tight = new BitSet();
        IntArrayList run = new IntArrayList();
        boolean isProven = false;
        for (int position = 0; position < rows.size(); position++) {
            Cancellation.check();
            int row = rows.getInt(position);
            Extent extent = all.extent(row);
            if (all.heapAfterBytes(row) < bytes) {
                run.clear();
                isProven = false;
            } else if (extent.collectsOld() || extent == Extent.MARKING) {
                run.add(row);
                isProven |= extent == Extent.FULL || run.size() >= FEWEST_PARTIAL;
            }
            if (isProven) {
                run.intStream().forEach(tight::set);
                run.clear();
            }
        }
        return tight;
    }

    private static boolean isFutile(GarbageCollections all, int row, HeapLimit limit) {
        long after = all.heapAfterBytes(row);
        long before = all.heapBeforeBytes(row);
        return all.extent(row) == Extent.FULL
                && FullCollections.Reason.of(all.cause(row)) == FullCollections.Reason.HEAP
                && after >= MOSTLY_FULL * limit.maxBytes()
                && before != Column.ABSENT
                && before - after < LITTLE_FREED * limit.maxBytes();
    }
}
