package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.data.facts.CollectionPhases;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import java.util.LinkedHashSet;
import java.util.List;

/** The collections of the heap with their phases, the waits for them, and the sizes of the memory over time. */
final class CollectionTopic {
    private static final String COLLECTION = "jdk.GarbageCollection";
    private static final String SUMMARY = "jdk.GCHeapSummary";
    private static final String USAGE = "jdk.GCHeapMemoryUsage";

    private CollectionTopic() {}

    static Coverage extract(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        facts.add(new GarbageCollections(new CollectionRows(tables).build()));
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
}
