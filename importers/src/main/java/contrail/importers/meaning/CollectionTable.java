package contrail.importers.meaning;

import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the collections of a text, with the heap's sizes around each. */
public final class CollectionTable {
    /** One collection while it is read. A number that the text does not give stays {@code Column.ABSENT}. */
    public static final class Entry {
        public long id = Column.ABSENT;
        public long startNanos = Long.MAX_VALUE;
        public long endNanos = Long.MIN_VALUE;
        public String name = "";
        public @Nullable String cause;
        public GarbageCollections.Extent extent = GarbageCollections.Extent.UNKNOWN;
        public long pauseNanos = Column.ABSENT;
        public long longestPauseNanos = Column.ABSENT;
        public long cpuNanos = Column.ABSENT;
        public long beforeBytes = Column.ABSENT;
        public long afterBytes = Column.ABSENT;
        public long committedBytes = Column.ABSENT;

        public void covers(long fromNanos, long toNanos) {
            startNanos = Math.min(startNanos, fromNanos);
            endNanos = Math.max(endNanos, toNanos);
        }

        public void paused(long nanos) {
            pauseNanos = Math.max(0, pauseNanos) + nanos;
            longestPauseNanos = Math.max(longestPauseNanos, nanos);
        }

        /** The first size before stands, and the last size after. */
        public void sized(long before, long after, long committed) {
            beforeBytes = beforeBytes == Column.ABSENT ? before : beforeBytes;
            afterBytes = after;
            committedBytes = committed;
        }
    }

    /** So many full collections in a row that the heap did not grow for show that it cannot. */
    private static final int FULL_AT_LIMIT = 3;

    private final TableBuilder rows;
    private final PauseTables pauses;
    private final ReadingTables memory;
    private long largestHeapBytes;
    private int fullAtLargest;
    private boolean hasPauses;

    public CollectionTable(Symbols symbols, ReadingTables memory) {
        this.memory = memory;
        rows = new TableBuilder(GarbageCollections.TYPE, symbols);
        pauses = new PauseTables(symbols);
    }

    public void pause(Pauses.Kind kind, long startNanos, long endNanos, String name) {
        hasPauses = true;
        pauses.add(kind, startNanos, endNanos, name);
    }

    public void add(Entry one) {
        rows.add(one.startNanos, one.endNanos - one.startNanos, 0, 0)
                .set(GarbageCollections.ID, one.id)
                .set(GarbageCollections.NAME, one.name)
                .set(GarbageCollections.CAUSE, one.cause)
                .set(GarbageCollections.EXTENT, one.extent.label())
                .set(GarbageCollections.PAUSE, one.pauseNanos)
                .set(GarbageCollections.LONGEST_PAUSE, one.longestPauseNanos)
                .set(GarbageCollections.BEFORE, one.beforeBytes)
                .set(GarbageCollections.AFTER, one.afterBytes)
                .set(GarbageCollections.CPU, one.cpuNanos);
        memory.add(MemoryReadings.Kind.HEAP_USED, one.startNanos, one.beforeBytes);
        memory.add(MemoryReadings.Kind.HEAP_USED, one.endNanos, one.afterBytes);
        memory.add(MemoryReadings.Kind.HEAP_COMMITTED, one.endNanos, one.committedBytes);
        if (one.committedBytes > largestHeapBytes) {
            largestHeapBytes = one.committedBytes;
            fullAtLargest = 0;
        }
        if (one.extent == GarbageCollections.Extent.FULL
                && !GarbageCollections.isRequested(one.cause)
                && one.afterBytes > largestHeapBytes * 0.7) {
            fullAtLargest++;
        }
    }

    /** The size that the heap stayed at although it was full; {@code Column.ABSENT} if it never was. */
    public long inferredLimit() {
        return fullAtLargest >= FULL_AT_LIMIT ? largestHeapBytes : Column.ABSENT;
    }

    /** Returns the collections. */
    public EventTable addTo(Facts.Builder facts, List<String> caveats) {
        EventTable table = rows.build();
        facts.add(new GarbageCollections(table)).cover(Topic.COLLECTIONS, new Coverage(true, 0, "", caveats));
        pauses.addTo(facts);
        if (hasPauses) {
            facts.cover(Topic.PAUSES, new Coverage(true, 0, "", caveats));
        }
        return table;
    }
}
