package contrail.model.topics.exceptions;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.Topic;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Exceptions that came much faster in a stretch of time than in the rest of the recording.
 *
 * @param thrown the events that rose; null if only the JVM's count shows it
 * @param elsewhere how many there were in the rest of the recording
 * @param onItsThreads whether the scope chooses threads, and those threw most of them
 */
public record Rise(@Nullable Thrown thrown, long count, long elsewhere, boolean onItsThreads) {
    /** A thread that gives up throws just after its wait. */
    private static final long AFTERMATH_NANOS = 500_000_000;

    private static final long LEAST_ELSEWHERE_NANOS = 2_000_000_000;
    private static final int FEWEST_EVENTS = 5;
    private static final int LEAST_COUNT = 100;

    /** The count cannot tell start-up's probing from failures, so a trickle says nothing. */
    private static final int LEAST_PER_SECOND = 25;

    private static final int LEAST_FACTOR = 5;

    /** The most frequent of those that rose in the scope's range. Misses in looking for classes are left out. */
    public static Optional<Rise> in(Scope incident) {
        Recording recording = incident.recording();
        TimeRange range = incident.recordedRange();
        TimeRange window =
                recording.span().clamp(new TimeRange(range.startNanos(), range.endNanos() + AFTERMATH_NANOS));
        if (!recording.facts().coverage(Topic.EXCEPTIONS).recorded()) {
            return inEvents(incident.with(window)).or(() -> inCount(ExceptionRate.of(recording), window));
        }
        return inEvents(incident.with(window));
    }

    private static Optional<Rise> inEvents(Scope incident) {
        Scope whole = Scope.of(incident.recording());
        Map<ThrowSite, Integer> totals = eventsBySite(ThrownExceptions.of(whole));
        if (totals.isEmpty() || !whole.facts().all(Exceptions.class).stream().allMatch(Exceptions::hasTimes)) {
            return Optional.empty();
        }
        // These scopes are asked about once, and must not push the selection's analyses out of the cache.
        for (Thrown thrown :
                ThrownExceptions.group(whole.with(incident.range())).bySite()) {
            long elsewhere = (long) totals.getOrDefault(thrown.site(), 0) - thrown.events();
            boolean matters = thrown.events() >= FEWEST_EVENTS
                    && !ThrowSite.isLookupMiss(thrown.site().type());
            if (matters
                    && rose(
                            thrown.events(),
                            incident.range(),
                            elsewhere,
                            incident.recording().span())) {
                int own = incident.threads().isAll()
                        ? 0
                        : eventsBySite(ThrownExceptions.group(incident)).getOrDefault(thrown.site(), 0);
                return Optional.of(new Rise(thrown, thrown.events(), elsewhere, 2L * own > thrown.events()));
            }
        }
        return Optional.empty();
    }

    private static Optional<Rise> inCount(ExceptionRate rate, TimeRange window) {
        long count = rate.countIn(window);
        if (count < Math.max(LEAST_COUNT, LEAST_PER_SECOND * (window.lengthNanos() / 1e9))) {
            return Optional.empty();
        }
        long elsewhere = rate.countIn(TimeRange.ALWAYS) - count;
        boolean rose = rose(count, rate.covered(window), elsewhere, rate.covered(TimeRange.ALWAYS));
        return rose ? Optional.of(new Rise(null, count, elsewhere, false)) : Optional.empty();
    }

    private static boolean rose(long count, TimeRange window, long elsewhere, TimeRange all) {
        long restNanos = all.lengthNanos() - window.lengthNanos();
        return restNanos >= LEAST_ELSEWHERE_NANOS
                && (double) count * restNanos >= (double) LEAST_FACTOR * Math.max(1, elsewhere) * window.lengthNanos();
    }

    private static Map<ThrowSite, Integer> eventsBySite(ThrownExceptions events) {
        return events.bySite().stream().collect(Collectors.toMap(Thrown::site, Thrown::events, Integer::sum));
    }
}
