package contrail.model.diagnosis.compare;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.table.EventTable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the figures of a comparison are divided by.
 *
 * @param eventType the name of the type whose events are counted, such as requests; null for seconds
 */
public record Per(@Nullable String eventType) {
    public static final Per SECOND = new Per(null);
    private static final double NANOS_PER_SECOND = 1e9;

    /** The second, then the event types that both scopes have: the application's first, and the most frequent first. */
    public static List<Per> candidates(Scope before, Scope after) {
        Stream<Per> types = after.recording().tables().stream()
                .sorted(Comparator.comparing(
                                (EventTable table) -> table.type().name().startsWith("jdk."))
                        .thenComparingInt(table -> -table.size()))
                .map(table -> new Per(table.type().name()))
                .distinct()
                .filter(per -> per.divisor(before) > 0 && per.divisor(after) > 0);
        return Stream.concat(Stream.of(SECOND), types).toList();
    }

    public boolean isSecond() {
        return eventType == null;
    }

    /** The seconds that the scope recorded, or the events that began in its range, on whichever thread. May be 0. */
    public double divisor(Scope scope) {
        TimeRange range = scope.recordedRange();
        return between(scope.recording(), range.startNanos(), range.endNanos() + (isSecond() ? 0 : 1));
    }

    /** The end is not included. */
    double between(Recording recording, long fromNanos, long toNanos) {
        if (isSecond()) {
            return (toNanos - fromNanos) / NANOS_PER_SECOND;
        }
        return recording.tables().stream()
                .filter(table -> table.type().name().equals(eventType))
                .mapToLong(table -> table.firstStartingAt(toNanos) - table.firstStartingAt(fromNanos))
                .sum();
    }

    /** As in "per second" or "per shop.Order". */
    @Override
    public String toString() {
        return "per " + (eventType == null ? "second" : eventType);
    }
}
