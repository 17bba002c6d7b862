package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.Key;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.CollectionPhases;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The tables of garbage collections, and of the memory's sizes. */
public final class CollectionListings {
    private static final int MOST_SHOWN_PHASES = 3;
    private static final double LEAST_SHOWN_SHARE = 0.05;

    private CollectionListings() {}

    public static Listing<EventRef> collections(Scope scope) {
        Facts facts = scope.facts();
        List<EventRef> rows =
                scope.with(ThreadFilter.ALL).events(GarbageCollections.of(facts).table());
        return Listing.of("collections", "Collections", rows, row -> Key.event(scope.recording(), row))
                .with("time", "Time", ValueType.TIME, EventRef::start)
                .with("name", "Collector", ValueType.TEXT, row -> row.text(GarbageCollections.NAME))
                .with("kind", "Kind", ValueType.TEXT, row -> row.text(GarbageCollections.EXTENT))
                .with("cause", "Cause", ValueType.TEXT, row -> row.text(GarbageCollections.CAUSE))
                .with("pauseNanos", "Pause", ValueType.DURATION, row -> row.number(GarbageCollections.PAUSE))
                .with("heapBeforeBytes", "Before", ValueType.BYTES, row -> row.number(GarbageCollections.BEFORE))
                .with("heapAfterBytes", "After", ValueType.BYTES, row -> row.number(GarbageCollections.AFTER))
                .with("durationNanos", "Length", ValueType.DURATION, EventRef::duration)
                .withData("longestPauseNanos", ValueType.DURATION, row -> row.number(GarbageCollections.LONGEST_PAUSE))
                .withData("id", ValueType.ID, row -> row.number(GarbageCollections.ID))
                .withData("phases", ValueType.TEXT, row -> phaseData(PhaseTotal.of(facts, row.row())))
                .withDisplay(
                        "Longest phases",
                        ValueType.TEXT,
                        row -> longestPhases(PhaseTotal.of(facts, row.row()), row.duration()));
    }

    public static Listing<CauseTotal> causes(Scope scope) {
        return Listing.of("causes", "Collections by cause", CauseTotal.in(scope), CauseTotal::key)
                .with("name", "Collector", ValueType.TEXT, CauseTotal::collector)
                .with("kind", "Kind", ValueType.TEXT, row -> row.extent().label())
                .with("cause", "Cause", ValueType.TEXT, CauseTotal::cause)
                .with("collections", "Collections", ValueType.COUNT, CauseTotal::count)
                .with("pauseNanos", "Paused", ValueType.DURATION, CauseTotal::pauseNanos)
                .with("longestPauseNanos", "Longest pause", ValueType.DURATION, CauseTotal::longestPauseNanos);
    }

    public static Listing<PhaseTotal> phases(Scope scope) {
        return Listing.of(
                        "phases",
                        "Phases of collections",
                        PhaseTotal.in(scope),
                        row -> Key.named(row.collector(), row.name(), row.kind().label()))
                .with("collector", "Collector", ValueType.TEXT, PhaseTotal::collector)
                .with("name", "Phase", ValueType.TEXT, PhaseTotal::name)
                .with("kind", "Kind", ValueType.TEXT, row -> row.kind().label())
                .with("count", "Count", ValueType.COUNT, PhaseTotal::count)
                .with("totalNanos", "Total", ValueType.DURATION, PhaseTotal::totalNanos)
                .with("maxNanos", "Max", ValueType.DURATION, PhaseTotal::maxNanos);
    }

    /** A row for each part of the memory that has a reading in the range. */
    public static Listing<Map.Entry<String, TimeSeries>> sizes(Scope scope) {
        TimeRange range = scope.range();
        List<Map.Entry<String, TimeSeries>> read = MemorySeries.of(scope.recording()).sizes().entrySet().stream()
                .filter(size -> size.getValue().extremes(range).high() > 0)
                .toList();
        return Listing.of("sizes", "Sizes", read, size -> Key.named(size.getKey()))
                .with("name", "Memory", ValueType.TEXT, Map.Entry::getKey)
                .with("firstBytes", "First", ValueType.BYTES, size -> firstIn(size.getValue(), range))
                .with("lastBytes", "Last", ValueType.BYTES, size -> lastIn(size.getValue(), range))
                .with("peakBytes", "Peak", ValueType.BYTES, size ->
                        (long) size.getValue().extremes(range).high());
    }

    private static long firstIn(TimeSeries series, TimeRange range) {
        return (long) series.value(series.firstAt(range.startNanos()));
    }

    private static long lastIn(TimeSeries series, TimeRange range) {
        return (long) series.value(series.firstAt(range.endNanos() + 1) - 1);
    }

    private static List<Map<String, Object>> phaseData(List<PhaseTotal> phases) {
        return phases.stream().map(CollectionListings::phaseData).toList();
    }

    private static Map<String, Object> phaseData(PhaseTotal phase) {
        Map<String, Object> members = new LinkedHashMap<>();
        members.put("name", phase.name());
        members.put("kind", phase.kind().label());
        members.put("nanos", phase.totalNanos());
        return members;
    }

    /** A collection's only pause says no more than its column, so its steps stand for it if they are long enough. */
    private static String longestPhases(List<PhaseTotal> all, long collectionNanos) {
        List<PhaseTotal> phases = all.stream()
                .filter(phase -> phase.totalNanos() >= LEAST_SHOWN_SHARE * collectionNanos)
                .toList();
        boolean hasOnePause = all.stream()
                        .filter(phase -> phase.kind() == CollectionPhases.Kind.PAUSE)
                        .count()
                == 1;
        boolean hasSteps = phases.stream().anyMatch(phase -> phase.kind() == CollectionPhases.Kind.STEP);
        CollectionPhases.Kind hidden =
                hasOnePause && hasSteps ? CollectionPhases.Kind.PAUSE : CollectionPhases.Kind.STEP;
        return phases.stream()
                .filter(phase -> phase.kind() != hidden)
                .sorted(Comparator.comparingLong(PhaseTotal::totalNanos).reversed())
                .limit(MOST_SHOWN_PHASES)
                .map(phase -> phase.name() + " " + Units.duration(phase.totalNanos()))
                .collect(Collectors.joining(", "));
    }
}
