package contrail.model.topics.exceptions;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.Exceptions;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Frame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The stretch with the most exceptions among those in which they came by the thousand each second.
 *
 * @param source what at least {@link #LEAST_SHARE} of them were; null if nothing shows that
 */
public record Storm(TimeRange window, long count, @Nullable Source source) {
    private static final double LEAST_PER_SECOND = 1000;
    private static final long LEAST_COUNT = 10_000;

    /** Two of the JVM's readings, which may come a little early. */
    private static final long LEAST_NANOS = 1_500_000_000;

    private static final double LEAST_SHARE = 0.3;

    private static final long START_UP_NANOS = 120_000_000_000L;
    private static final long BRIEF_NANOS = 10_000_000_000L;

    /**
     * Where most of a storm came from.
     *
     * @param events null if the site is inferred from samples
     * @param share of the storm's exceptions, or if inferred of the samples inside constructors of exceptions
     */
    public record Source(ThrowSite site, @Nullable Thrown events, double share, List<Frame> stack) {}

    /** Goes by the JVM's count, which is of all threads. For some threads, or without a count, it goes by the events. */
    public static Optional<Storm> of(Scope scope) {
        ExceptionRate rate = ExceptionRate.of(scope.recording());
        boolean isCounted = rate.isKnown() && scope.threads().isAll();
        TimeSeries perSecond =
                isCounted ? rate.perSecond() : EventRates.of(scope).all();
        return stretches(perSecond, scope.recordedRange()).stream()
                .filter(storm -> storm.count >= LEAST_COUNT && storm.window.lengthNanos() >= LEAST_NANOS)
                .sorted(Comparator.comparingLong(Storm::count).reversed())
                .map(storm -> storm.explained(scope.with(storm.window)))
                .filter(storm -> !storm.isStartUp(scope.facts()))
                .findFirst();
    }

    public double perSecond() {
        return count * 1e9 / window.lengthNanos();
    }

    private static List<Storm> stretches(TimeSeries perSecond, TimeRange range) {
        List<Storm> stretches = new ArrayList<>();
        for (int index = 1; index < perSecond.size(); index++) {
            TimeRange interval =
                    new TimeRange(range.clamp(perSecond.time(index - 1)), range.clamp(perSecond.time(index)));
            if (perSecond.value(index) >= LEAST_PER_SECOND && interval.lengthNanos() > 0) {
                long count = Math.round(perSecond.value(index) * interval.lengthNanos() / 1e9);
                boolean goesOn = !stretches.isEmpty()
                        && interval.startNanos() - stretches.getLast().window.endNanos() < LEAST_NANOS;
                Storm before = goesOn ? stretches.removeLast() : new Storm(interval, 0, null);
                stretches.add(new Storm(before.window.union(interval), before.count + count, null));
            }
        }
        return stretches;
    }

    private Storm explained(Scope scope) {
        return new Storm(
                window, count, fromEvents(scope).or(() -> fromSamples(scope)).orElse(null));
    }

    /** Events that are a sample stand for all that the complete ones leave of the count. */
    private Optional<Source> fromEvents(Scope scope) {
        boolean haveTimes = scope.facts().all(Exceptions.class).stream().allMatch(Exceptions::hasTimes);
        ThrownExceptions events = ThrownExceptions.of(haveTimes ? scope : scope.with(TimeRange.ALWAYS));
        long sampled = events.bySite().stream()
                .filter(Thrown::isSample)
                .mapToLong(Thrown::events)
                .sum();
        double weight = Math.max(1, (count - events.events() + sampled) / (double) Math.max(1, sampled));
        ToDoubleFunction<Thrown> share =
                thrown -> Math.min(1, thrown.events() * (thrown.isSample() ? weight : 1) / count);
        return events.bySite().stream()
                .max(Comparator.comparingDouble(share))
                .filter(thrown -> share.applyAsDouble(thrown) >= LEAST_SHARE)
                .map(thrown -> new Source(thrown.site(), thrown, share.applyAsDouble(thrown), thrown.stack()));
    }

    private static Optional<Source> fromSamples(Scope scope) {
        if (scope.facts().coverage(Topic.EXCEPTIONS).recorded()) {
            return Optional.empty();
        }
        List<SampledSite> sites = SampledSite.of(scope);
        double all = sites.stream().mapToInt(SampledSite::samples).sum();
        return sites.stream()
                .findFirst()
                .filter(first -> first.isEvidence() && first.samples() >= LEAST_SHARE * all)
                .map(first -> new Source(first.site(), null, first.samples() / all, first.stack()));
    }

    /** Probing for classes is how frameworks start. So is, most likely, a brief burst that nothing explains. */
    private boolean isStartUp(Facts facts) {
        boolean isEarly = JvmStart.of(facts).isWithin(START_UP_NANOS, window.endNanos());
        boolean isBrief = window.lengthNanos() < BRIEF_NANOS;
        if (source == null) {
            return isEarly && isBrief && !isSevere();
        }
        return ThrowSite.isLookupMiss(source.site.type()) && (isEarly || isBrief);
    }

    /** From this rate on, making the exceptions takes a noticeable part of a core. */
    public boolean isSevere() {
        return perSecond() >= 5 * LEAST_PER_SECOND;
    }
}
