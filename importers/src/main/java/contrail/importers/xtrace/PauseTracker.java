package contrail.importers.xtrace;

import contrail.importers.meaning.PauseTables;
import contrail.model.TimeRange;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.Symbols;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Collections and exclusive VM access. Nested phases and the copies in the shared buffer count once. */
final class PauseTracker {
    private static final Pattern COLLECTION = Pattern.compile(
            "(?<name>Allocation failure(?: cycle)?|SystemGC|Concurrent collection|LocalGC|GlobalGC|PGC|GMP increment) (?<edge>start|end)");

    /** A collection in the shared buffer is a copy if it starts this near to one on a thread. */
    private static final long TWIN_NANOS = 5_000_000;

    record Collected(
            long startNanos,
            long endNanos,
            String name,
            boolean shared,
            boolean omr,
            TracedHeap before,
            TracedHeap after) {}

    private record Start(long nanos, TracedHeap heap) {}

    /** What a start and its end have in common. A line without a thread is from the shared buffer. */
    private record Phase(String name, boolean shared, boolean omr) {}

    private final Symbols symbols;
    private final PauseTables pauses;
    private final List<Collected> collections = new ArrayList<>();
    private final Map<Phase, Start> started = new HashMap<>();
    private final List<TimeRange> stops = new ArrayList<>();

    /** The thread that holds exclusive access may acquire it again. These are the times of its open acquisitions. */
    private final Deque<Long> acquired = new ArrayDeque<>();

    private int holder;

    PauseTracker(Symbols symbols) {
        this.symbols = symbols;
        pauses = new PauseTables(symbols);
    }

    void collection(Tracepoint point) {
        point.match(COLLECTION).ifPresent(match -> {
            Phase phase = new Phase(
                    match.group("name"), point.thread() == 0, point.component().equals("omrmm"));
            TracedHeap heap = TracedHeap.in(point.message());
            if (match.group("edge").equals("start")) {
                started.put(phase, new Start(point.nanos(), heap));
                return;
            }
            Start start = started.remove(phase);
            if (start != null && start.nanos <= point.nanos()) {
                collections.add(new Collected(
                        start.nanos, point.nanos(), phase.name, phase.shared, phase.omr, start.heap, heap));
            }
        });
    }

    void stopped(Tracepoint point) {
        // Only one thread can hold it, so the releases of the one before were lost.
        if (point.thread() != holder) {
            acquired.clear();
            holder = point.thread();
        }
        acquired.push(point.nanos());
    }

    void releasing(Tracepoint point) {
        Long start = point.thread() == holder ? acquired.poll() : null;
        if (start != null && start <= point.nanos()) {
            stops.add(new TimeRange(start, point.nanos()));
        }
    }

    void finish(Facts.Builder facts) {
        // The component omrmm repeats the collections of j9mm, so it is used only where it is alone.
        boolean onlyOmr = collections.stream().allMatch(Collected::omr);
        TreeSet<Long> ownStarts = collections.stream()
                .filter(collection -> !collection.shared)
                .map(Collected::startNanos)
                .collect(Collectors.toCollection(TreeSet::new));
        List<Collected> phases = collections.stream()
                .filter(collection -> collection.omr == onlyOmr)
                .filter(collection -> !collection.shared
                        || ownStarts
                                .subSet(collection.startNanos - TWIN_NANOS, collection.startNanos + TWIN_NANOS)
                                .isEmpty())
                .sorted(Comparator.comparingLong(collection -> -collection.endNanos))
                .toList();
        phases.forEach(phase -> pauses.add(Pauses.Kind.GC, phase.startNanos, phase.endNanos, phase.name));
        TracedCollections.addTo(facts, phases, symbols);
        // An outer stop ends after those inside it, and has to come before them if they start together.
        stops.reversed()
                .forEach(stop ->
                        pauses.add(Pauses.Kind.SAFEPOINT, stop.startNanos(), stop.endNanos(), "exclusive VM access"));
        pauses.addTo(facts);
    }
}
