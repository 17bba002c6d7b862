package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.Pauses;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A live set that grows and does not level off.
 *
 * @param filled the share of the heap's limit that it came to; NaN if the limit is not recorded
 * @param atLimit whether it has no room left to grow
 * @param oldCollections how many collections of old objects show the growth; 0 if only the paths to roots do
 * @param samples how many of the old objects were allocated in the window
 * @param suspect the large part of them that has one keeper, or without paths one site, or without stacks one class
 */
public record Leak(
        TimeRange window,
        long startBytes,
        long endBytes,
        double filled,
        boolean atLimit,
        int oldCollections,
        int samples,
        @Nullable Retained suspect) {

    private record Found(Optional<Leak> leak) {}

    /** The heap is shared, so the scope's threads play no part. */
    public static Optional<Leak> of(Scope scope) {
        return scope.with(ThreadFilter.ALL).cached(Found.class, all -> new Found(new LeakSearch(all).run())).leak;
    }

    /** The share of the scope's time in which collections stopped the program. */
    public static double pausedShare(Scope scope) {
        Scope everyone = scope.with(ThreadFilter.ALL);
        LongSummaryStatistics nanos = new LongSummaryStatistics();
        for (Pauses pauses : scope.facts().pauses()) {
            if (pauses.kind() == Pauses.Kind.GC) {
                everyone.forEachRow(pauses.table(), row -> nanos.accept(scope.clippedNanos(pauses.table(), row)));
            }
        }
        return nanos.getSum() / (double) Math.max(1, scope.recordedRange().lengthNanos());
    }

    public double bytesPerSecond() {
        return (endBytes - startBytes) * 1e9 / Math.max(1, window.lengthNanos());
    }
}
