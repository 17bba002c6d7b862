package contrail.importers.jfr.topics;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.importers.meaning.PauseTables;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stretches in which the VM stopped every application thread. */
final class PauseTopic {
    private static final String UNNAMED_PHASE = "GC Pause";
    /** A collection that paused for this share of its time counts as one pause. */
    private static final double WHOLLY_PAUSED = 0.9;

    private static final long LEAST_WAIT_TO_STOP_NANOS = 1_000_000;

    private PauseTopic() {}

    static Coverage extract(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        PauseTables pauses = new PauseTables(tables.symbols());
        EventTable collections = tables.get("jdk.GarbageCollection");
        if (tables.has("jdk.GCPhasePause")) {
            addPhases(tables.get("jdk.GCPhasePause"), collections, pauses);
        } else {
            addWholeCollections(collections, pauses);
        }
        addOperations(tables.get("jdk.ExecuteVMOperation"), pauses);
        addWaitsToStop(tables.get("jdk.SafepointBegin"), pauses);
        pauses.addTo(facts);
        return new EventCoverage(tables, "jdk.GCPhasePause", "jdk.GarbageCollection", "jdk.ExecuteVMOperation")
                .bySettings();
    }

    private static void addPhases(EventTable phases, EventTable collections, PauseTables pauses) {
        Column collectionIds = RunTables.numbers(collections, "gcId");
        Map<Long, String> collectionNames = new HashMap<>();
        for (int row = 0; row < collections.size(); row++) {
            collectionNames.put(collectionIds.get(row), nameOf(collections, row));
        }
        Column phaseIds = RunTables.numbers(phases, "gcId");
        for (int row = 0; row < phases.size(); row++) {
            String name = requireNonNullElse(phases.text("name", row), UNNAMED_PHASE);
            if (name.equals(UNNAMED_PHASE)) {
                name = collectionNames.getOrDefault(phaseIds.get(row), name);
            }
            pauses.add(Pauses.Kind.GC, phases.start(row), phases.end(row), name);
        }
    }

    /** Without phases, a pause can be placed only if it was the whole collection. */
    private static void addWholeCollections(EventTable collections, PauseTables pauses) {

        for (int row = 0; row < collections.size(); row++) {
            if (isOnePause(collections, row)) {
                pauses.add(Pauses.Kind.GC, collections.start(row), collections.end(row), nameOf(collections, row));
            }
        }
    }

    static boolean isOnePause(EventTable collections, int row) {
        return RunTables.numbers(collections, "sumOfPauses").get(row) >= collections.duration(row) * WHOLLY_PAUSED;
    }

    private static String nameOf(EventTable collections, int row) {
        return Stream.of(collections.text("name", row), collections.text("cause", row))
                .filter(Objects::nonNull)
                .collect(Collectors.joining(", "));
    }

    private static void addOperations(EventTable operations, PauseTables pauses) {
        Column atSafepoint = RunTables.numbers(operations, "safepoint");
        for (int row = 0; row < operations.size(); row++) {
            if (atSafepoint.get(row) == 1) {
                String name = operations.text("operation", row);
                pauses.add(Pauses.Kind.SAFEPOINT, operations.start(row), operations.end(row), name);
            }
        }
    }

    private static void addWaitsToStop(EventTable stops, PauseTables pauses) {
        for (int row = 0; row < stops.size(); row++) {
            if (stops.duration(row) >= LEAST_WAIT_TO_STOP_NANOS) {
                pauses.add(Pauses.Kind.SAFEPOINT, stops.start(row), stops.end(row), Pauses.WAIT_TO_STOP);
            }
        }
    }
}
