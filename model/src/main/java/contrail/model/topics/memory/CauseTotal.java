package contrail.model.topics.memory;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.data.Key;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.table.Column;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The collections of one collector, extent and cause.
 *
 * @param pauseNanos {@link Column#ABSENT} if none of them has its pauses recorded, as is the longest
 */
public record CauseTotal(
        @Nullable String collector,
        GarbageCollections.Extent extent,
        @Nullable String cause,
        long count,
        long pauseNanos,
        long longestPauseNanos) {
    /** Of the collections that touch the range, the most paused first. */
    public static List<CauseTotal> in(Scope scope) {
        GarbageCollections collections = GarbageCollections.of(scope.facts());
        Column longest = collections.table().column(GarbageCollections.LONGEST_PAUSE);
        Map<Key, CauseTotal> totals = new LinkedHashMap<>();
        collections.table().forEachIn(scope.range(), row -> {
            Cancellation.check();
            CauseTotal one = new CauseTotal(
                    collections.name(row),
                    collections.extent(row),
                    collections.cause(row),
                    1,
                    collections.pauseNanos(row),
                    longest.get(row));
            totals.merge(one.key(), one, CauseTotal::plus);
        });
        return totals.values().stream()
                .sorted(Comparator.comparingLong(CauseTotal::pauseNanos).reversed())
                .toList();
    }

    public Key key() {
        return Key.named(collector, extent.label(), cause);
    }

    private CauseTotal plus(CauseTotal other) {
        boolean isRecorded = pauseNanos != Column.ABSENT || other.pauseNanos != Column.ABSENT;
        long paused = isRecorded ? Math.max(0, pauseNanos) + Math.max(0, other.pauseNanos) : Column.ABSENT;
        return new CauseTotal(
                collector,
                extent,
                cause,
                count + other.count,
                paused,
                Math.max(longestPauseNanos, other.longestPauseNanos));
    }
}
