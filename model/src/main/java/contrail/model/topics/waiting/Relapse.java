package contrail.model.topics.waiting;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.rules.BusyThreads;
import contrail.model.threads.stalls.Action;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.Stalls;
import java.util.Objects;
import java.util.Optional;

/** A stall that has begun again, and is still going at the end. Its last waits have no events, so it would otherwise look over. */
public final class Relapse {
    private static final long SECOND = 1_000_000_000;

    private Relapse() {}

    /** From when it began again to the end. */
    public static Optional<TimeRange> of(Stall stall, Scope scope) {
        long end = scope.recording().watched().endNanos();
        if (stall.incident().window().endNanos() >= end - SECOND
                || !scope.range().contains(end)) {
            return Optional.empty();
        }
        Optional<TimeRange> unfinished = Stalls.of(scope).all().stream()
                .filter(other ->
                        continues(other, stall) && other.incident().window().endNanos() >= end - SECOND)
                .map(other -> other.incident().window())
                .findFirst();
        long since = end;
        while (unfinished.isEmpty()
                && since - SECOND > stall.incident().window().endNanos()
                && holdsOn(stall, scope.with(new TimeRange(since - SECOND, since)))) {
            since -= SECOND;
        }
        return end - since > SECOND ? Optional.of(new TimeRange(since, end)) : unfinished;
    }

    /** Whether the first is the same threads' wait at the same place, which has not ended and is as long. */
    static boolean continues(Stall later, Stall stall) {
        return !later.equals(stall)
                && later.resource().type() == stall.resource().type()
                && stall.place().caller() != null
                && Objects.equals(later.place().caller(), stall.place().caller())
                && 2 * later.incident().threadCount() >= stall.incident().threadCount()
                && later.incident().longestNanos()
                        >= Math.max(SECOND, stall.incident().typicalNanos() / 2);
    }

    /** Whether the one thread that held the stall up by computing is in the same code in this time. */
    private static boolean holdsOn(Stall stall, Scope time) {
        return stall.mainCause()
                .filter(cause -> cause.thread() != 0 && cause.doing() instanceof Action.Running)
                .flatMap(cause -> BusyThreads.busiestOwnMethod(time.with(ThreadFilter.of(cause.thread())))
                        .filter(method -> method.equals(cause.site())))
                .isPresent();
    }

    /** The stall's time and threads, with a relapse if there is one. */
    public static Scope evidence(Stall stall, Scope scope) {
        Scope evidence = Stalls.of(scope).evidence(stall);
        return of(stall, scope)
                .map(again -> evidence.with(evidence.range().union(again)))
                .orElse(evidence);
    }

    /** Empty without one, or if it follows at once. */
    static String sentence(Stall stall, Scope scope, TextOptions options) {
        return of(stall, scope)
                .filter(again -> again.startNanos() > stall.incident().window().endNanos() + SECOND)
                .map(again -> " It began again at about "
                        + options.time(again.startNanos()).replaceFirst("\\..*", "") + " (inferred).")
                .orElse("");
    }
}
