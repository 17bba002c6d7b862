package contrail.model.topics.memory;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A recording's memory and pauses over time, ready to be drawn. */
public final class MemorySeries {
    private static final Field VALUE = new Field("value", "Value", Field.Type.INTEGER);
    private static final EventType MERGED = new EventType("series", "Series", List.of(), List.of(VALUE));

    private final Map<String, TimeSeries> sizes = new LinkedHashMap<>();
    private final TimeSeries afterCollection;
    private final TimeSeries pauses;
    private final TimeSeries allocationStalls;

    private MemorySeries(Recording recording) {
        Facts facts = recording.facts();
        facts.all(MemoryReadings.class).stream()
                .sorted(Comparator.comparing(MemoryReadings::kind))
                .collect(Collectors.groupingBy(MemoryReadings::name, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, parts) -> sizes.put(name, merged(parts)));
        afterCollection = afterCollection(GarbageCollections.of(facts));
        pauses = lengths(facts.pauses().stream()
                .filter(some -> some.kind() == Pauses.Kind.GC)
                .map(Pauses::table));
        allocationStalls = lengths(facts.waits().stream()
                .filter(some -> some.kind() == Waits.Kind.ALLOCATION)
                .map(Waits::table));
    }

    public static MemorySeries of(Recording recording) {
        return recording.index(MemorySeries.class, MemorySeries::new);
    }

    /** In bytes. Empty if it is not recorded. */
    public TimeSeries size(MemoryReadings.Kind kind) {
        return sizes.getOrDefault(kind.label(), TimeSeries.of(0, _ -> 0, _ -> 0));
    }

    /** Every size that is recorded, by its name. */
    public Map<String, TimeSeries> sizes() {
        return sizes;
    }

    /** The heap at the end of each collection, but for one that only marks. */
    public TimeSeries afterCollection() {
        return afterCollection;
    }

    /** The length of each GC pause, at its start. */
    public TimeSeries pauses() {
        return pauses;
    }

    /** The length of each wait for free heap, at its start. */
    public TimeSeries allocationStalls() {
        return allocationStalls;
    }

    /** The highest reading in the range, or {@link Column#ABSENT}. */
    public long peakBytes(MemoryReadings.Kind kind, TimeRange range) {
        TimeSeries.Extremes extremes = size(kind).extremes(range);
        return extremes.isEmpty() ? Column.ABSENT : (long) extremes.high();
    }

    private static TimeSeries merged(List<MemoryReadings> parts) {
        TableBuilder all = new TableBuilder(MERGED, new Symbols());
        for (MemoryReadings part : parts) {
            for (int row = 0; row < part.table().size(); row++) {
                add(all, part.table().start(row), part.bytes().get(row));
            }
        }
        return values(all.build());
    }

    private static TimeSeries afterCollection(GarbageCollections collections) {
        TableBuilder all = new TableBuilder(MERGED, new Symbols());
        for (int row = 0; row < collections.size(); row++) {
            if (collections.extent(row) != GarbageCollections.Extent.MARKING) {
                add(all, collections.table().end(row), collections.heapAfterBytes(row));
            }
        }
        return values(all.build());
    }

    private static void add(TableBuilder series, long nanos, long bytes) {
        Cancellation.check();
        if (bytes >= 0) {
            series.add(nanos, 0, 0, 0).set(0, bytes);
        }
    }

    private static TimeSeries values(EventTable table) {
        Column values = table.column(VALUE);
        return TimeSeries.of(table.size(), table::start, row -> (double) values.get(row));
    }

    private static TimeSeries lengths(Stream<EventTable> tables) {
        EventTable table = tables.findFirst().orElse(EventTable.empty(MERGED));
        return TimeSeries.of(table.size(), table::start, row -> (double) table.duration(row));
    }
}
