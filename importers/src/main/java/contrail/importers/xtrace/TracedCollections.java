package contrail.importers.xtrace;

import contrail.importers.meaning.ReadingTables;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.GarbageCollections.Extent;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes a collection of each outermost phase of the collector. That phase is its cause, and those inside say what it collected. */
final class TracedCollections {
    /** The phases that do the work, the widest first. */
    private static final List<Map.Entry<String, Extent>> COLLECTORS = List.of(
            Map.entry("GlobalGC", Extent.FULL),
            Map.entry("PGC", Extent.MIXED),
            Map.entry("GMP increment", Extent.MARKING),
            Map.entry("LocalGC", Extent.YOUNG));

    private final TableBuilder rows;
    private final ReadingTables readings = new ReadingTables();

    private TracedCollections(Symbols symbols) {
        rows = new TableBuilder(GarbageCollections.TYPE, symbols);
    }

    static void addTo(Facts.Builder facts, List<PauseTracker.Collected> phases, Symbols symbols) {
        List<PauseTracker.Collected> outerFirst = phases.stream()
                .sorted(Comparator.comparingLong(PauseTracker.Collected::startNanos)
                        .thenComparingLong(phase -> -phase.endNanos()))
                .toList();
        TracedCollections collections = new TracedCollections(symbols);
        int first = 0;
        while (first < outerFirst.size()) {
            long outerEnd = outerFirst.get(first).endNanos();
            int next = first + 1;
            while (next < outerFirst.size() && outerFirst.get(next).endNanos() <= outerEnd) {
                next++;
            }
            collections.add(outerFirst.subList(first, next));
            first = next;
        }
        facts.add(new GarbageCollections(collections.rows.build()));
        collections.readings.addTo(facts);
    }

    private void add(List<PauseTracker.Collected> nested) {
        PauseTracker.Collected outer = nested.getFirst();
        Optional<Map.Entry<String, Extent>> collector = COLLECTORS.stream()
                .filter(known -> nested.stream().anyMatch(phase -> phase.name().equals(known.getKey())))
                .findFirst();
        String name = collector.map(Map.Entry::getKey).orElse(null);
        long nanos = outer.endNanos() - outer.startNanos();
        rows.add(outer.startNanos(), nanos, 0, 0)
                .set(GarbageCollections.NAME, name)
                .set(GarbageCollections.CAUSE, outer.name().equals(name) ? null : outer.name())
                .set(
                        GarbageCollections.EXTENT,
                        collector
                                .map(Map.Entry::getValue)
                                .orElse(Extent.UNKNOWN)
                                .label())
                .set(GarbageCollections.PAUSE, nanos)
                .set(GarbageCollections.LONGEST_PAUSE, nanos)
                .set(GarbageCollections.BEFORE, outer.before().usedBytes())
                .set(GarbageCollections.AFTER, outer.after().usedBytes());
        read(outer.startNanos(), outer.before());
        read(outer.endNanos(), outer.after());
    }

    private void read(long nanos, TracedHeap heap) {
        readings.add(MemoryReadings.Kind.HEAP_USED, nanos, heap.usedBytes());
        readings.add(MemoryReadings.Kind.HEAP_COMMITTED, nanos, heap.committedBytes());
    }
}
