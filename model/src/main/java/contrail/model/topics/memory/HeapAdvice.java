package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import org.jspecify.annotations.Nullable;

/** What to change about collections that take too much time. */
final class HeapAdvice {
    /** A heap of which collections leave less than this has room enough. */
    private static final double ROOMY = 0.5;

    /** A young generation with less than this share of the free heap is what is short. */
    private static final double SMALL_YOUNG = 0.2;

    private HeapAdvice() {}

    static String of(FullCollections.Reason reason) {
        return switch (reason) {
            case REQUEST -> "They were asked for, by the program or by a tool, and not caused by a lack of room.";
            case METASPACE ->
                "Loaded classes made the metaspace grow. A larger -XX:MetaspaceSize avoids these collections.";
            case CODE_CACHE ->
                "The JVM collects to unload compiled code. Raise -XX:ReservedCodeCacheSize, or generate fewer classes.";
            case HUMONGOUS ->
                "Each object of half a region or more takes regions of its own. Allocate smaller ones, or raise -XX:G1HeapRegionSize.";
            case HEAP -> "The old generation kept filling up. A larger heap makes these collections rarer.";
        };
    }

    /** A larger heap helps only if this one is used. */
    static String onOverhead(Scope evidence, @Nullable Method allocator) {
        String allocateLess = allocator == null ? "allocate less" : "allocate less in " + allocator.sourceName();
        GarbageCollections all = GarbageCollections.of(evidence.facts());
        HeapLimit limit = HeapLimit.of(evidence.facts());
        TimeSeries.Extremes left =
                MemorySeries.of(evidence.recording()).afterCollection().extremes(evidence.range());
        long[] freed = all.table()
                .rowsIn(evidence.range())
                .intStream()
                .filter(row -> all.extent(row) == GarbageCollections.Extent.YOUNG && all.heapAfterBytes(row) > 0)
                .mapToLong(row -> all.heapBeforeBytes(row) - all.heapAfterBytes(row))
                .filter(bytes -> bytes > 0)
                .sorted()
                .toArray();
        if (!limit.isKnown() || left.isEmpty()) {
            return "To make collections rarer, " + allocateLess + ".";
        }
        double used = left.low() / limit.maxBytes();
        String room = "Collections leave the heap " + Units.percent(used) + " used";
        if (used >= ROOMY) {
            return room + ". Raise -Xmx, or " + allocateLess + ".";
        }
        if (freed.length > 0 && freed[freed.length / 2] < SMALL_YOUNG * (limit.maxBytes() - left.low())) {
            return room + ", and come after every " + Units.bytes(freed[freed.length / 2])
                    + " of allocation. Enlarge the young generation with -Xmn, or " + allocateLess + ".";
        }
        return room + ", so it is the rate of allocation that is high. To make them rarer, " + allocateLess + ".";
    }
}
