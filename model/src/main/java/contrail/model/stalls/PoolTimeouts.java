package contrail.model.stalls;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.facts.Exceptions;
import contrail.model.facts.Waits;
import contrail.model.table.EventTable;
import contrail.model.waits.PlaceReader;
import contrail.model.waits.StallKind;
import contrail.model.waits.WaitPlace;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Exceptions that a pool threw at virtual threads. Their waits leave no event, but those that gave up show where they
 * had queued.
 *
 * @param count a lower bound, since the JVM may record only some exceptions
 * @param message that of the first of them
 */
public record PoolTimeouts(
        WaitPlace place,
        int count,
        TimeRange window,
        @Nullable String message) {
    private static final int FEWEST = 3;

    /** The place with the most of them in the scope. */
    public static Optional<PoolTimeouts> of(Scope scope) {
        Map<StallId, PoolTimeouts> byPlace = new LinkedHashMap<>();
        PlaceReader reader = new PlaceReader(scope.recording());
        for (Exceptions exceptions : scope.facts().all(Exceptions.KEY)) {
            EventTable table = exceptions.table();
            Map<Integer, WaitPlace> places = new HashMap<>();
            table.forEachIn(scope.range(), row -> {
                Cancellation.check();
                int thread = table.thread(row);
                if (!scope.recording().threads().get(thread).virtual()
                        || !scope.threads().includes(thread)) {
                    return;
                }
                WaitPlace place = places.computeIfAbsent(
                        table.stack(row),
                        stack -> reader.read(
                                Waits.Kind.PARK, null, table.symbols().frames(stack)));
                if (place.resource().kind() == StallKind.POOL) {
                    TimeRange instant = new TimeRange(table.start(row), table.start(row));
                    PoolTimeouts one = new PoolTimeouts(
                            place,
                            1,
                            instant,
                            table.symbols().text(exceptions.message().getInt(row)));
                    byPlace.merge(new StallId(place.resource(), place.site()), one, PoolTimeouts::followedBy);
                }
            });
        }
        return byPlace.values().stream()
                .filter(timeouts -> timeouts.count >= FEWEST)
                .max(Comparator.comparingInt(PoolTimeouts::count));
    }

    private PoolTimeouts followedBy(PoolTimeouts later) {
        TimeRange both = new TimeRange(window.startNanos(), later.window.endNanos());
        return new PoolTimeouts(place, count + later.count, both, message == null ? later.message : message);
    }
}
