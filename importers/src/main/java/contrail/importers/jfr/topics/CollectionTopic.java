package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.facts.Coverage;
import contrail.model.facts.Facts;
import contrail.model.facts.GarbageCollections;
import contrail.model.facts.HeapLimit;
import contrail.model.table.Column;
import contrail.model.table.EventTable;
import contrail.model.table.TableBuilder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The collections of the heap, each with the heap before and after it. */
final class CollectionTopic {
    private static final String COLLECTION = "jdk.GarbageCollection";
    private static final String SUMMARY = "jdk.GCHeapSummary";

    private CollectionTopic() {}

    static Coverage extract(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        facts.add(new GarbageCollections(collections(tables)));
        facts.add(new HeapLimit(tables.firstNumber("jdk.GCHeapConfiguration", "maxSize")));
        return new EventCoverage(tables, COLLECTION, SUMMARY).bySettings();
    }

    private static EventTable collections(RunTables tables) {
        EventTable events = tables.get(COLLECTION);
        EventTable summaries = tables.get(SUMMARY);
        Map<Long, Integer> before = rowsById(summaries, "when", "Before GC");
        Map<Long, Integer> after = rowsById(summaries, "when", "After GC");
        Map<Long, Integer> mixed = rowsById(tables.get("jdk.G1GarbageCollection"), "type", "Mixed");
        Column used = RunTables.numbers(summaries, "heapUsed");
        Column ids = RunTables.numbers(events, "gcId");
        Column paused = RunTables.numbers(events, "sumOfPauses");
        Column longest = RunTables.numbers(events, "longestPause");
        TableBuilder rows = new TableBuilder(GarbageCollections.TYPE, tables.symbols());
        for (int row = 0; row < events.size(); row++) {
            long id = ids.get(row);
            String name = events.text("name", row);
            GarbageCollections.Extent extent = mixed.containsKey(id) ? GarbageCollections.Extent.MIXED : extentOf(name);
            rows.add(events.start(row), events.duration(row), 0, 0)
                    .set(GarbageCollections.ID, id)
                    .set(GarbageCollections.NAME, name)
                    .set(GarbageCollections.CAUSE, events.text("cause", row))
                    .set(GarbageCollections.EXTENT, extent.label())
                    .set(GarbageCollections.PAUSE, paused.get(row))
                    .set(GarbageCollections.LONGEST_PAUSE, longest.get(row))
                    .set(GarbageCollections.BEFORE, valueAt(used, before.get(id)))
                    .set(GarbageCollections.AFTER, valueAt(used, after.get(id)));
        }
        return rows.build();
    }

    private static GarbageCollections.Extent extentOf(@Nullable String collector) {
        return switch (Objects.requireNonNullElse(collector, "")) {
            case "DefNew", "ParNew", "ParallelScavenge", "G1New", "ZGC Minor" -> GarbageCollections.Extent.YOUNG;
            case "SerialOld", "ParallelOld", "G1Full" -> GarbageCollections.Extent.FULL;
            case "G1Old" -> GarbageCollections.Extent.MARKING;
            case "ConcurrentMarkSweep", "Z", "ZGC Major", "Shenandoah" -> GarbageCollections.Extent.CONCURRENT;
            default -> GarbageCollections.Extent.UNKNOWN;
        };
    }

    private static Map<Long, Integer> rowsById(EventTable table, String field, String value) {
        Column ids = RunTables.numbers(table, "gcId");
        Map<Long, Integer> rows = new HashMap<>();
        for (int row = 0; row < table.size(); row++) {
            if (value.equals(table.text(field, row))) {
                rows.put(ids.get(row), row);
            }
        }
        return rows;
    }

    private static long valueAt(Column column, @Nullable Integer row) {
        return row == null ? Column.ABSENT : column.get(row);
    }
}
