package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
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

    /** The heap is shared, so the scope's threads play no part. */
    public static Optional<Leak> of(Scope scope) {
        return scope.with(ThreadFilter.ALL).cached(Leak.class, all -> new LeakSearch(all).run());
    }

    /** The share of the scope's time in which collections stopped the program. */
    public static double pausedShare(Scope scope) {
        return PauseTotal.in(scope).shareOf(scope.loggedRange());
    }

    public double bytesPerSecond() {
        return (endBytes - startBytes) * 1e9 / Math.max(1, window.lengthNanos());
    }
}
