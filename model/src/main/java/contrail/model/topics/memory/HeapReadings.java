package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.table.EventTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What was in the heap after the collections of a scope.
 *
 * @param afterEach one reading for each collection, which may include old garbage
 * @param afterOld the lowest reading of each cycle that looked at the old objects too, which comes near to what is alive
 * @param ranOut whether a full collection left the heap all but full. What follows the last such one is left out,
 *     since a program that runs out of memory drops what it held
 */
record HeapReadings(List<HeapFloor.Reading> afterEach, List<HeapFloor.Reading> afterOld, boolean ranOut) {
    static final double FULL_SHARE = 0.9;

    /** G1 begins to free what a marking found with the second collection after it. */
    private static final int COLLECTIONS_AFTER_MARKING = 2;

    static HeapReadings of(Scope scope) {
        GarbageCollections collections = GarbageCollections.of(scope.facts());
        EventTable table = collections.table();
        List<Integer> rows = new ArrayList<>();
        scope.forEachRow(table, rows::add);
        rows.removeIf(row -> collections.heapAfterBytes(row) <= 0);
        rows.sort(Comparator.comparingLong(table::end));
        int lastFull = lastThatLeftItFull(collections, rows, HeapLimit.of(scope.facts()));
        List<Integer> used = lastFull < 0 ? rows : rows.subList(0, lastFull + 1);
        List<HeapFloor.Reading> afterEach = used.stream()
                .map(row -> new HeapFloor.Reading(table.end(row), collections.heapAfterBytes(row)))
                .toList();
        return new HeapReadings(
                afterEach, troughs(used.stream().map(collections::extent).toList(), afterEach), lastFull >= 0);
    }

    private static int lastThatLeftItFull(GarbageCollections collections, List<Integer> rows, HeapLimit limit) {
        for (int index = rows.size() - 1; index >= 0 && limit.isKnown(); index--) {
            int row = rows.get(index);
            if (collections.extent(row) == GarbageCollections.Extent.FULL
                    && collections.heapAfterBytes(row) >= FULL_SHARE * limit.maxBytes()) {
                return index;
            }
        }
        return -1;
    }

    private static List<HeapFloor.Reading> troughs(
            List<GarbageCollections.Extent> extents, List<HeapFloor.Reading> readings) {
        List<HeapFloor.Reading> troughs = new ArrayList<>();
        int lastCycle = -1;
        for (int index = 0; index < readings.size(); index++) {
            HeapFloor.Reading reading = readings.get(index);
            if (beginsCycle(extents.get(index))) {
                troughs.add(reading);
                lastCycle = index;
            } else if (lastCycle >= 0 && reading.bytes() < troughs.getLast().bytes()) {
                troughs.set(troughs.size() - 1, reading);
            }
        }
        boolean endsInMarking = lastCycle >= 0 && extents.get(lastCycle) == GarbageCollections.Extent.MARKING;
        if (endsInMarking
                && (lastCycle + COLLECTIONS_AFTER_MARKING >= extents.size()
                        || extents.getLast() == GarbageCollections.Extent.MIXED)) {
            // The garbage that it found is not freed yet.
            troughs.removeLast();
        }
        return troughs;
    }

    private static boolean beginsCycle(GarbageCollections.Extent extent) {
        return switch (extent) {
            case MARKING, CONCURRENT, FULL -> true;
            default -> false;
        };
    }
}
