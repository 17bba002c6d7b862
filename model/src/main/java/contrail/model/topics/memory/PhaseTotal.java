package contrail.model.topics.memory;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.data.facts.CollectionPhases;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.table.EventTable;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The time that collections spent in one phase. */
public record PhaseTotal(
        String collector, String name, CollectionPhases.Kind kind, long count, long totalNanos, long maxNanos) {
    /** Over the collections that touch the range: the pauses, then their steps, then concurrent work, each the longest first. */
    public static List<PhaseTotal> in(Scope scope) {
        GarbageCollections collections = GarbageCollections.of(scope.facts());
        Map<List<Object>, PhaseTotal> totals = new LinkedHashMap<>();
        collections.table().forEachIn(scope.range(), row -> {
            Cancellation.check();
            addPhases(scope.facts(), row, totals);
        });
        return ranked(totals);
    }

    /** Likewise for one row of the recording's collections. */
    public static List<PhaseTotal> of(Facts facts, int collection) {
        Map<List<Object>, PhaseTotal> totals = new LinkedHashMap<>();
        addPhases(facts, collection, totals);
        return ranked(totals);
    }

    private static void addPhases(Facts facts, int collection, Map<List<Object>, PhaseTotal> totals) {
        GarbageCollections collections = GarbageCollections.of(facts);
        long id = collections.table().column(GarbageCollections.ID).get(collection);
        long end = collections.table().end(collection);
        String collector = Objects.requireNonNullElse(collections.name(collection), "unknown");
        for (CollectionPhases phases : facts.all(CollectionPhases.class)) {
            EventTable table = phases.table();
            int first = table.firstStartingAt(collections.table().start(collection));
            long covered = Long.MIN_VALUE;
            for (int row = first; row < table.size() && table.start(row) <= end; row++) {
                // Shenandoah's workers report their part of a phase as another phase inside it.
                if (phases.collection().get(row) == id && table.end(row) > covered) {
                    covered = table.end(row);
                    String name = table.symbols().text(phases.name().getInt(row), "not named");
                    PhaseTotal one =
                            new PhaseTotal(collector, name, phases.kind(), 1, table.duration(row), table.duration(row));
                    totals.merge(List.of(collector, name, phases.kind()), one, PhaseTotal::plus);
                }
            }
        }
    }

    private static List<PhaseTotal> ranked(Map<List<Object>, PhaseTotal> totals) {
        return totals.values().stream()
                .sorted(Comparator.comparing(PhaseTotal::kind).thenComparingLong(phase -> -phase.totalNanos))
                .toList();
    }

    private PhaseTotal plus(PhaseTotal other) {
        return new PhaseTotal(
                collector,
                name,
                kind,
                count + other.count,
                totalNanos + other.totalNanos,
                Math.max(maxNanos, other.maxNanos));
    }
}
