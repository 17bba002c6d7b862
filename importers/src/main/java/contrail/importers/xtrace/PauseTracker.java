package contrail.importers.xtrace;

import contrail.importers.meaning.PauseTables;
import contrail.model.facts.Facts;
import contrail.model.facts.Pauses;
import contrail.model.table.Column;
import contrail.model.table.Symbols;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Collections and exclusive VM access. Nested phases and the copies in the shared buffer count once. */
final class PauseTracker {
    private static final Pattern COLLECTION = Pattern.compile(
            "(Allocation failure(?: cycle)?|SystemGC|Concurrent collection|LocalGC|GlobalGC|PGC|GMP increment) (start|end)");

    /** A copy in the shared buffer is this near to its twin, and a collection to its exclusive access. */
    private static final long TWIN_NANOS = 5_000_000;

    private record Collected(long startNanos, long endNanos, String name, boolean shared, boolean omr) {}

    private final PauseTables pauses;
    private final List<Collected> collections = new ArrayList<>();
    private final Map<List<Object>, Long> started = new HashMap<>();
    private long stoppedSince = Column.ABSENT;

    PauseTracker(Symbols symbols) {
        pauses = new PauseTables(symbols);
    }

    void collection(Point point) {
        point.match(COLLECTION).ifPresent(match -> {
            List<Object> key = List.of(point.component(), point.thread() == 0, match.group(1));
            Long start = match.group(2).equals("start") ? null : started.remove(key);
            if (match.group(2).equals("start")) {
                started.put(key, point.nanos());
            } else if (start != null && start <= point.nanos()) {
                collections.add(new Collected(
                        start,
                        point.nanos(),
                        match.group(1),
                        point.thread() == 0,
                        point.component().equals("omrmm")));
            }
        });
    }

    void stopped(Point point) {
        stoppedSince = point.nanos();
    }

    void releasing(Point point) {
        if (stoppedSince != Column.ABSENT && stoppedSince <= point.nanos()) {
            pauses.add(Pauses.Kind.SAFEPOINT, stoppedSince, point.nanos(), "exclusive VM access");
        }
        stoppedSince = Column.ABSENT;
    }

    /** Says whether there was any pause. */
    boolean finish(Facts.Builder facts) {
        boolean onlyOmr = collections.stream().allMatch(Collected::omr);
        TreeSet<Long> ownStarts = collections.stream()
                .filter(one -> !one.shared)
                .map(Collected::startNanos)
                .collect(Collectors.toCollection(TreeSet::new));
        collections.stream()
                .filter(one -> one.omr == onlyOmr)
                .filter(one -> !one.shared
                        || ownStarts
                                .subSet(one.startNanos - TWIN_NANOS, one.startNanos + TWIN_NANOS)
                                .isEmpty())
                .sorted(Comparator.comparingLong(one -> -one.endNanos))
                .forEach(one -> pauses.add(Pauses.Kind.GC, one.startNanos, one.endNanos, one.name));
        return pauses.addTo(facts);
    }
}
