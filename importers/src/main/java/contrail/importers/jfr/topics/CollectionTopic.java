package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.importers.meaning.ReadingTables;
import contrail.model.Cancellation;
import contrail.model.data.facts.CollectionPhases;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.GarbageCollections.Extent;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.TableBuilder;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The collections of the heap with their phases, the waits for them, and the sizes of the memory over time. */
final class CollectionTopic {
    private static final String COLLECTION = "jdk.GarbageCollection";
    private static final String SUMMARY = "jdk.GCHeapSummary";
    private static final String USAGE = "jdk.GCHeapMemoryUsage";
    private static final int NO_ROW = -1;

    private final RunTables tables;
    private final EventTable summaries;
    private final EventTable requests;
    private final Long2IntOpenHashMap before;
    private final Long2IntOpenHashMap after;
    private final Long2IntOpenHashMap mixed;
    private final Long2IntOpenHashMap fullPauses;
    private final Long2IntOpenHashMap young;
    private final Long2IntOpenHashMap old;

    static Coverage extract(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        facts.add(new GarbageCollections(new CollectionTopic(tables).collections()));
        facts.add(phases(CollectionPhases.Kind.PAUSE, tables.get("jdk.GCPhasePause")));
        facts.add(phases(CollectionPhases.Kind.STEP, tables.get("jdk.GCPhasePauseLevel1")));
        facts.add(phases(CollectionPhases.Kind.CONCURRENT, tables.get("jdk.GCPhaseConcurrent")));
        facts.add(Waits.bare(Waits.Kind.ALLOCATION, tables.get("jdk.ZAllocationStall"), false));
        facts.add(limit(tables));

        addReadings(facts, MemoryReadings.Kind.HEAP_USED, tables.get(SUMMARY), "heapUsed");
        addReadings(facts, MemoryReadings.Kind.HEAP_USED, tables.get(USAGE), "used");
        addReadings(facts, MemoryReadings.Kind.HEAP_COMMITTED, tables.get(SUMMARY), "heapSpace.committedSize");
        addReadings(facts, MemoryReadings.Kind.HEAP_COMMITTED, tables.get(USAGE), "committed");
        addReadings(facts, MemoryReadings.Kind.METASPACE, tables.get("jdk.MetaspaceSummary"), "metaspace.used");
        addReadings(facts, MemoryReadings.Kind.NATIVE, tables.get("jdk.NativeMemoryUsageTotal"), "committed");
        addReadings(facts, MemoryReadings.Kind.RESIDENT, tables.get("jdk.ResidentSetSize"), "size");
        return new EventCoverage(tables, COLLECTION, SUMMARY).bySettings();
    }

    private static HeapLimit limit(RunTables tables) {
        HeapLimit configured = new HeapLimit(tables.firstNumber("jdk.GCHeapConfiguration", "maxSize"));
        return configured.isKnown() ? configured : new HeapLimit(tables.firstNumber(USAGE, "max"));
    }

    private static CollectionPhases phases(CollectionPhases.Kind kind, EventTable table) {
        return new CollectionPhases(
                kind, table, RunTables.numbers(table, "gcId"), table.column("name", Field.Type.TEXT));
    }

    private static void addReadings(Facts.Builder facts, MemoryReadings.Kind kind, EventTable table, String field) {
        // Mission Control's parser, which reads the older files, joins the names of a structure's fields with a colon.
        for (String name : new LinkedHashSet<>(List.of(field, field.replace('.', ':')))) {
            if (table.type().indexOf(name) >= 0) {
                facts.add(new MemoryReadings(kind, table, RunTables.numbers(table, name)));
            }
        }
    }

    private CollectionTopic(RunTables tables) {
        this.tables = tables;
        summaries = tables.get("jdk.GCHeapSummary");
        requests = tables.get("jdk.SystemGC");
        before = rowsById(summaries, "when", "Before GC");
        after = rowsById(summaries, "when", "After GC");
        mixed = rowsById(tables.get("jdk.G1GarbageCollection"), "type", "Mixed");
        fullPauses = rowsById(tables.get("jdk.GCPhasePause"), "name", "Pause Full");
        young = rowsById(tables.get("jdk.YoungGarbageCollection"), _ -> true);
        old = rowsById(tables.get("jdk.OldGarbageCollection"), _ -> true);
    }

    /** Joins the events that share a collection's id into one row. */
    private EventTable collections() {
        EventTable events = tables.get("jdk.GarbageCollection");
        Column used = RunTables.numbers(summaries, "heapUsed");
        Column ids = RunTables.numbers(events, "gcId");
        Column paused = RunTables.numbers(events, "sumOfPauses");
        Column longest = RunTables.numbers(events, "longestPause");
        TableBuilder rows = new TableBuilder(GarbageCollections.TYPE, tables.symbols());
        for (int row = 0; row < events.size(); row++) {
            Cancellation.check();
            long id = ids.get(row);
            String name = events.text("name", row);
            String cause = events.text("cause", row);
            int request = GarbageCollections.isRequested(cause) ? requestAt(events.start(row)) : NO_ROW;
            int thread = request == NO_ROW ? 0 : requests.thread(request);
            int stack = request == NO_ROW ? 0 : requests.stack(request);
            rows.add(events.start(row), events.duration(row), thread, stack)
                    .set(GarbageCollections.ID, id)
                    .set(GarbageCollections.NAME, name)
                    .set(GarbageCollections.CAUSE, cause)
                    .set(
                            GarbageCollections.EXTENT,
                            extentOf(id, name, events.end(row)).label())
                    .set(GarbageCollections.PAUSE, paused.get(row))
                    .set(GarbageCollections.LONGEST_PAUSE, longest.get(row))
                    .set(GarbageCollections.BEFORE, valueAt(used, before.get(id)))
                    .set(GarbageCollections.AFTER, valueAt(used, after.get(id)));
        }
        return rows.build();
    }

    /** The call of {@code System.gc()} that was under way at this time. */
    private int requestAt(long nanos) {
        int row = requests.firstStartingAt(nanos + 1) - 1;
        return row >= 0 && requests.end(row) >= nanos ? row : NO_ROW;
    }

    private Extent extentOf(long id, @Nullable String collector, long endNanos) {
        return switch (Objects.requireNonNullElse(collector, "")) {
            case "DefNew", "ParNew", "ParallelScavenge", "ZGC Minor" -> Extent.YOUNG;
            case "SerialOld", "ParallelOld", "G1Full" -> Extent.FULL;
            case "G1New" -> mixed.containsKey(id) ? Extent.MIXED : Extent.YOUNG;
            case "G1Old" -> Extent.MARKING;
            case "Shenandoah" -> extentOfShenandoah(id, endNanos);
            case "ConcurrentMarkSweep", "Z", "ZGC Major" -> Extent.CONCURRENT;
            default -> extentByEvents(id);
        };
    }

    /**
     * In generational mode, only the names of its phases say which generation a collection was of. The marking of the old one shares
     * its id with the young collection that began it, so the last phase before the end decides.
     */
    private Extent extentOfShenandoah(long id, long endNanos) {
        if (fullPauses.containsKey(id)) {
            return Extent.FULL;
        }
        EventTable phases = tables.get("jdk.GCPhasePause");
        Column ids = RunTables.numbers(phases, "gcId");
        for (int row = phases.firstStartingAt(endNanos) - 1; row >= 0 && ids.get(row) == id; row--) {
            String phase = RunTables.text(phases, "name", row);
            if (phase.contains("(Young)")) {
                return Extent.YOUNG;
            } else if (phase.contains("(Old)")) {
                return Extent.MARKING;
            }
        }
        return Extent.CONCURRENT;
    }

    /** OpenJ9's old collections are its global ones, which end by sweeping the whole heap in a pause. */
    private Extent extentByEvents(long id) {
        if (tables.openJ9() && old.containsKey(id)) {
            return Extent.FULL;
        }
        return young.containsKey(id) ? Extent.YOUNG : Extent.UNKNOWN;
    }

    private static Long2IntOpenHashMap rowsById(EventTable table, String field, String value) {
        return rowsById(table, row -> value.equalsIgnoreCase(table.text(field, row)));
    }

    private static Long2IntOpenHashMap rowsById(EventTable table, IntPredicate isWanted) {
        Column ids = RunTables.numbers(table, "gcId");
        Long2IntOpenHashMap rows = new Long2IntOpenHashMap();
        rows.defaultReturnValue(NO_ROW);
        for (int row = 0; row < table.size(); row++) {
            if (ids.get(row) != Column.ABSENT && isWanted.test(row)) {
                rows.put(ids.get(row), row);
            }
        }
        return rows;
    }

    private static long valueAt(Column column, int row) {
        return row == NO_ROW ? Column.ABSENT : column.get(row);
    }

    /** What the process takes beside its heap. The JVM's own category for the heap is left out, since the heap has its readings. */
    static Coverage footprint(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        addReadings(facts, MemoryReadings.Kind.DIRECT, tables.get("jdk.DirectBufferStatistics"), "memoryUsed");
        addReadings(facts, MemoryReadings.Kind.CONTAINER, tables.get("jdk.ContainerMemoryUsage"), "memoryUsage");
        EventTable usage = tables.get("jdk.NativeMemoryUsage");
        Column committed = RunTables.numbers(usage, "committed");
        ReadingTables parts = new ReadingTables();
        for (int row = 0; row < usage.size(); row++) {
            String category = RunTables.text(usage, "type", row);
            if (!category.equals("Java Heap")) {
                parts.addPart(category, usage.start(row), committed.get(row));
            }
        }
        parts.addTo(facts);
        return tables.has("jdk.ResidentSetSize")
                ? new Coverage(true, 0, "", List.of())
                : Coverage.impossible("JDK 21 and later record the resident size, and top gives it.");
    }
}
