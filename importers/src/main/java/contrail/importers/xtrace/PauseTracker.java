package contrail.importers.xtrace;

import contrail.importers.meaning.PauseTables;
import contrail.importers.meaning.ReadingTables;
import contrail.model.TimeRange;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.GarbageCollections.Extent;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.Column;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Collections and exclusive VM access. Nested phases and the copies in the shared buffer count once. */
final class PauseTracker {
    private static final Pattern COLLECTION = Pattern.compile(
            "(?<name>Allocation failure(?: cycle)?|SystemGC|Concurrent collection|LocalGC|GlobalGC|PGC|GMP increment) (?<edge>start|end)");

    /** A collection in the shared buffer is a copy if it starts this near to one on a thread. */
    private static final long TWIN_NANOS = 5_000_000;
    /** The phases that do the work, the widest first. */
    private static final List<Map.Entry<String, Extent>> COLLECTORS = List.of(
            Map.entry("GlobalGC", Extent.FULL),
            Map.entry("PGC", Extent.MIXED),
            Map.entry("GMP increment", Extent.MARKING),
            Map.entry("LocalGC", Extent.YOUNG));

    private record Collected(long startNanos, long endNanos, Phase phase, TracedHeap before, TracedHeap after) {}

    private record Start(long nanos, TracedHeap heap) {}

    /** What a start and its end have in common. A line without a thread is from the shared buffer. */
    private record Phase(String name, boolean shared, boolean omr) {}

    private final PauseTables pauses;
    private final List<Collected> collections = new ArrayList<>();
    private final Map<Phase, Start> started = new HashMap<>();
    private final List<TimeRange> stops = new ArrayList<>();

    /** The thread that holds exclusive access may acquire it again. These are the times of its open acquisitions. */
    private final Deque<Long> acquired = new ArrayDeque<>();

    private int holder;

    private final TableBuilder rows;
    private final ReadingTables readings = new ReadingTables();

    PauseTracker(Symbols symbols) {
        rows = new TableBuilder(GarbageCollections.TYPE, symbols);
        pauses = new PauseTables(symbols);
    }

    void collection(Tracepoint point) {
        point.match(COLLECTION).ifPresent(match -> {
            Phase phase = new Phase(match.group("name"), point.thread == 0, point.component.equals("omrmm"));
            TracedHeap heap = TracedHeap.in(point.message());
            if (match.group("edge").equals("start")) {
                started.put(phase, new Start(point.nanos, heap));
                return;
            }
            Start start = started.remove(phase);
            if (start != null && start.nanos <= point.nanos) {
                collections.add(new Collected(start.nanos, point.nanos, phase, start.heap, heap));
            }
        });
    }

    void stopped(Tracepoint point) {
        // Only one thread can hold it, so the releases of the one before were lost.
        if (point.thread != holder) {
            acquired.clear();
            holder = point.thread;
        }
        acquired.push(point.nanos);
    }

    void releasing(Tracepoint point) {
        Long start = point.thread == holder ? acquired.poll() : null;
        if (start != null && start <= point.nanos) {
            stops.add(new TimeRange(start, point.nanos));
        }
    }

    void finish(Facts.Builder facts) {
        // The component omrmm repeats the collections of j9mm, so it is used only where it is alone.
        boolean onlyOmr = collections.stream().allMatch(collection -> collection.phase.omr);
        TreeSet<Long> ownStarts = collections.stream()
                .filter(collection -> !collection.phase.shared)
                .map(Collected::startNanos)
                .collect(Collectors.toCollection(TreeSet::new));
        List<Collected> phases = collections.stream()
                .filter(collection -> collection.phase.omr == onlyOmr)
                .filter(collection -> !collection.phase.shared
                        || ownStarts
                                .subSet(collection.startNanos - TWIN_NANOS, collection.startNanos + TWIN_NANOS)
                                .isEmpty())
                .sorted(Comparator.comparingLong(collection -> -collection.endNanos))
                .toList();
        phases.forEach(one -> pauses.add(Pauses.Kind.GC, one.startNanos, one.endNanos, one.phase.name));
        addCollections(facts, phases);
        // An outer stop ends after those inside it, and has to come before them if they start together.
        stops.reversed()
                .forEach(stop ->
                        pauses.add(Pauses.Kind.SAFEPOINT, stop.startNanos(), stop.endNanos(), "exclusive VM access"));
        pauses.addTo(facts);
    }

    /**
     * Makes a collection of each outermost phase of the collector. That phase is its cause, and those inside say what
     * it collected.
     */
    private void addCollections(Facts.Builder facts, List<Collected> phases) {
        List<Collected> outerFirst = phases.stream()
                .sorted(Comparator.comparingLong(Collected::startNanos).thenComparingLong(phase -> -phase.endNanos()))
                .toList();

        int first = 0;
        while (first < outerFirst.size()) {
            long outerEnd = outerFirst.get(first).endNanos();
            int next = first + 1;
            while (next < outerFirst.size() && outerFirst.get(next).endNanos() <= outerEnd) {
                next++;
            }
            addCollection(outerFirst.subList(first, next));
            first = next;
        }
        facts.add(new GarbageCollections(rows.build()));
        readings.addTo(facts);
    }

    private void addCollection(List<Collected> nested) {
        Collected outer = nested.getFirst();
        Optional<Map.Entry<String, Extent>> collector = COLLECTORS.stream()
                .filter(known -> nested.stream().anyMatch(inner -> inner.phase.name.equals(known.getKey())))
                .findFirst();
        String name = collector.map(Map.Entry::getKey).orElse(null);
        Extent extent = collector.map(Map.Entry::getValue).orElse(Extent.UNKNOWN);
        long nanos = outer.endNanos() - outer.startNanos();
        rows.add(outer.startNanos(), nanos, 0, 0)
                .set(GarbageCollections.NAME, name)
                .set(GarbageCollections.CAUSE, outer.phase.name.equals(name) ? null : outer.phase.name)
                .set(GarbageCollections.EXTENT, extent.label())
                .set(GarbageCollections.PAUSE, nanos)
                .set(GarbageCollections.LONGEST_PAUSE, nanos)
                .set(GarbageCollections.BEFORE, outer.before().usedBytes())
                .set(GarbageCollections.AFTER, outer.after().usedBytes());
        addReadings(outer.startNanos(), outer.before());
        addReadings(outer.endNanos(), outer.after());
    }

    private void addReadings(long nanos, TracedHeap heap) {
        readings.add(MemoryReadings.Kind.HEAP_USED, nanos, heap.usedBytes());
        readings.add(MemoryReadings.Kind.HEAP_COMMITTED, nanos, heap.committedBytes());
    }

    /** The heap as a tracepoint of the collector gives it. Both sizes are {@link Column#ABSENT} if it does not. */
    private record TracedHeap(long usedBytes, long committedBytes) {
        /** Each area is written as free/total. The area "loa" is a part of the old space. */
        private static final Pattern AREA =
                Pattern.compile("\\b(?:newspace|oldspace|memory)=(\\d{1,17})/(\\d{1,17})\\b");

        static TracedHeap in(String message) {
            long free = 0;
            long total = 0;
            Matcher area = AREA.matcher(message);
            while (area.find()) {
                free += Long.parseLong(area.group(1));
                total += Long.parseLong(area.group(2));
            }
            return total > 0 && free <= total
                    ? new TracedHeap(total - free, total)
                    : new TracedHeap(Column.ABSENT, Column.ABSENT);
        }
    }
}
