package contrail.importers.gc;

import static java.util.Objects.requireNonNull;

import contrail.importers.meaning.CollectionTable;
import contrail.importers.meaning.LogRecording;
import contrail.model.Recording;
import contrail.model.data.Origin;
import contrail.model.data.facts.CollectionPhases;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.TableBuilder;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the GC logs of one run of one JVM say. */
final class GcRun {
    /** Concurrent collections are in the air together, but never more than this. */
    private static final int MOST_OPEN = 64;

    private static final long ROUNDING_NANOS = 1_000_000;

    final LogRecording recording = new LogRecording(Origin.Kind.GC_LOG);
    final CollectionTable collections = new CollectionTable(recording.symbols, recording.memory);
    long maxHeapBytes = Column.ABSENT;
    long startNanos = Column.ABSENT;

    private final Map<Long, CollectionTable.Entry> open = new LinkedHashMap<>(MOST_OPEN, 1, true);
    private final Map<CollectionPhases.Kind, TableBuilder> phases = new EnumMap<>(CollectionPhases.Kind.class);
    private final TableBuilder stalls = new TableBuilder(
            new EventType("allocationStall", "Allocation stall", List.of(), List.of()), recording.symbols);
    private long lastNumber = -1;
    private long lastPauseEnd;

    /** The collection with this number, which later lines may add to. */
    CollectionTable.Entry collection(long id) {
        CollectionTable.Entry entry = open.computeIfAbsent(id, _ -> new CollectionTable.Entry());
        entry.id = id < 0 ? Column.ABSENT : id;
        if (open.size() > MOST_OPEN) {
            close(requireNonNull(open.remove(open.keySet().iterator().next())));
        }
        return entry;
    }

    /** For a log that does not number its collections. */
    long nextNumber() {
        return --lastNumber;
    }

    void pause(CollectionTable.Entry collection, long endNanos, long nanos, String name) {
        // Times are rounded to the millisecond, which can put a pause inside the one before it.
        long overlap = lastPauseEnd - (endNanos - nanos);
        lastPauseEnd = overlap > 0 && overlap <= ROUNDING_NANOS ? endNanos + overlap : endNanos;
        collection.covers(lastPauseEnd - nanos, lastPauseEnd);
        collection.paused(nanos);
        collections.pause(Pauses.Kind.GC, lastPauseEnd - nanos, lastPauseEnd, name);
    }

    void phase(CollectionPhases.Kind kind, long id, long endNanos, long nanos, String name) {
        EventType type =
                new EventType("phase", "Phase", List.of(), List.of(GarbageCollections.ID, GarbageCollections.NAME));
        phases.computeIfAbsent(kind, _ -> new TableBuilder(type, recording.symbols))
                .add(endNanos - nanos, nanos, 0, 0)
                .set(0, id)
                .set(1, recording.symbols.intern(name));
    }

    /** A stop of all threads, which may hold a collection. */
    void safepoint(long endNanos, long totalNanos, long reachNanos, String name) {
        long start = endNanos - totalNanos;
        long reached = reachNanos >= 1_000_000 ? start + reachNanos : start;
        if (reached > start) {
            collections.pause(Pauses.Kind.SAFEPOINT, start, reached, Pauses.WAIT_TO_STOP);
        }
        collections.pause(Pauses.Kind.SAFEPOINT, reached, endNanos, name);
        recording.covers(start);
    }

    void allocationStall(long endNanos, long nanos, String thread) {
        stalls.add(endNanos - nanos, nanos, recording.thread(thread, 0), 0);
    }

    Recording build(String nameSuffix) {
        open.values().forEach(this::close);
        recording.tables.add(collections.addTo(recording.facts, List.of()));
        phases.forEach((kind, rows) -> {
            EventTable table = rows.build();
            recording.facts.add(new CollectionPhases(kind, table, table.column(0), table.column(1)));
        });
        if (maxHeapBytes == Column.ABSENT && collections.inferredLimit() != Column.ABSENT) {
            maxHeapBytes = collections.inferredLimit();
            recording.notes.add(
                    "The log does not give the heap's limit. It is inferred from the size at which the heap stayed full.");
        }
        recording.facts.add(new HeapLimit(maxHeapBytes)).add(Waits.bare(Waits.Kind.ALLOCATION, stalls.build(), false));
        recording.facts.add(new JvmStart(startNanos, recording.lack == null));
        return recording.build(nameSuffix);
    }

    private void close(CollectionTable.Entry entry) {
        if (entry.startNanos <= entry.endNanos && !entry.name.isEmpty()) {
            recording.covers(entry.startNanos);
            recording.covers(entry.endNanos);
            collections.add(entry);
        }
    }
}
