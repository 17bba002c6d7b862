package contrail.model.diagnosis.compare;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Activities;
import contrail.model.data.facts.JvmStart;
import contrail.model.topics.requests.Requests;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the figures of a comparison are divided by.
 *
 * @param eventType the name of the type whose events are counted, such as requests; null for seconds, and "run" for totals
 */
public record Per(@Nullable String eventType) {
    public static final Per SECOND = new Per(null);
    public static final Per RUN = new Per("run");
    private static final double NANOS_PER_SECOND = 1e9;

    /** Whole runs are compared by their totals, and anything else per second. */
    public static Per usual(Scope before, Scope after) {
        return isWholeRun(before) && isWholeRun(after) ? RUN : SECOND;
    }

    /** Whether the scope covers its JVM from start to exit. */
    static boolean isWholeRun(Scope scope) {
        Recording recording = scope.recording();
        return scope.isWholeTime()
                && JvmStart.of(scope.facts()).isAtStartOf(recording.span())
                && recording.hasEvents("jdk.Shutdown");
    }

    /** The second, the run, and the event types that count work in both scopes, the most frequent first. */
    public static List<Per> candidates(Scope before, Scope after) {
        Set<String> work = new HashSet<>(Requests.of(after.recording()).types());
        after.facts()
                .activities(Activities.Kind.APPLICATION)
                .forEach(events -> work.add(events.table().type().name()));
        work.add("jdk.MethodTrace");
        Stream<Per> types = after.recording().tables().stream()
                .filter(table -> work.contains(table.type().name()))
                .sorted(Comparator.comparingInt(table -> -table.size()))
                .map(table -> new Per(table.type().name()))
                .distinct()
                .filter(per -> per.divisor(before) > 0 && per.divisor(after) > 0);
        return Stream.concat(Stream.of(SECOND, RUN), types).toList();
    }

    public boolean isRun() {
        return equals(RUN);
    }

    public boolean isSecond() {
        return eventType == null;
    }

    /** The seconds that the scope recorded, or the events that began in its range, on whichever thread. May be 0. */
    public double divisor(Scope scope) {
        if (isRun()) {
            return 1;
        }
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
