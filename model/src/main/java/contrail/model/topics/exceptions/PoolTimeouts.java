package contrail.model.topics.exceptions;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Symbols;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.waits.PlaceReader;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitPlace;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Exceptions that a pool threw at virtual threads. Their waits leave no event, but those that gave up show where they had queued.
 *
 * @param count a lower bound, since the JVM may record only some exceptions
 * @param type their class
 * @param message that of the first of them
 */
public record PoolTimeouts(
        WaitPlace place,
        int count,
        TimeRange window,
        @Nullable String type,
        @Nullable String message) {
    private static final int FEWEST = 3;

    private record Group(StallId place, @Nullable String type) {}

    /** The place and class with the most of them in the scope. */
    public static Optional<PoolTimeouts> of(Scope scope) {
        return scope.cached(PoolTimeouts.class, PoolTimeouts::find);
    }

    private static Optional<PoolTimeouts> find(Scope scope) {
        Map<Group, PoolTimeouts> groups = new LinkedHashMap<>();
        PlaceReader reader = new PlaceReader(scope.recording());
        for (Exceptions exceptions : scope.facts().all(Exceptions.class)) {
            EventTable table = exceptions.table();
            Symbols symbols = table.symbols();
            Map<Integer, WaitPlace> places = new HashMap<>();
            exceptions.forEach(scope, row -> {
                String type = symbols.text(exceptions.type().getInt(row));
                if (!scope.recording().threads().get(table.thread(row)).virtual() || ThrowSite.isLookupMiss(type)) {
                    return;
                }
                WaitPlace place = places.computeIfAbsent(
                        table.stack(row), stack -> reader.read(Waits.Kind.PARK, null, symbols.frames(stack)));
                if (place.resource().kind() == StallKind.POOL) {
                    TimeRange instant = exceptions.hasTimes()
                            ? new TimeRange(table.start(row), table.start(row))
                            : scope.recordedRange();
                    PoolTimeouts one = new PoolTimeouts(
                            place,
                            1,
                            instant,
                            type,
                            symbols.text(exceptions.message().getInt(row)));
                    groups.merge(
                            new Group(new StallId(place.resource(), place.site()), type),
                            one,
                            PoolTimeouts::followedBy);
                }
            });
        }
        return groups.values().stream()
                .filter(timeouts -> timeouts.count >= FEWEST)
                .max(Comparator.comparingInt(PoolTimeouts::count));
    }

    private PoolTimeouts followedBy(PoolTimeouts later) {
        return new PoolTimeouts(
                place,
                count + later.count,
                window.union(later.window),
                type,
                message == null ? later.message : message);
    }
}
