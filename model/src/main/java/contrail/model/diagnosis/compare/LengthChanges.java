package contrail.model.diagnosis.compare;

import static java.util.Objects.requireNonNull;

import contrail.model.data.facts.JvmStart;
import contrail.model.topics.requests.Endpoint;
import contrail.model.topics.requests.Requests;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** How long a run took, and how long its requests did. */
final class LengthChanges {
    private static final int MOST_ENDPOINTS = 30;

    /** A percentile needs so many requests above it. */
    private static final int FEWEST_ABOVE = 3;

    /** The standard deviations on each side of a 95% interval. */
    private static final double REACH = 1.96;

    private LengthChanges() {}

    /** Each side is one run, so only the size of the difference can tell. */
    static List<Change> run(Sides sides) {
        if (!sides.per().isRun()) {
            return List.of();
        }
        boolean areWhole = sides.both(side -> Per.isWholeRun(side.scope()));
        double before = length(sides.before(), areWhole);
        double after = length(sides.after(), areWhole);
        Limits limits = Limits.of(ChangeTopic.RUN)
                .withFactorOfAtLeast(Processor.isMachineShared(sides) ? SampledChanges.FACTOR_WHEN_SHARED : 1);
        boolean real = limits.matters(before, after);
        return List.of(new Change(
                ChangeTopic.RUN,
                Item.named("length of the run"),
                before,
                after,
                real ? Verdict.ofRise(after - before) : Verdict.NOISE,
                Double.NaN,
                after - before,
                real && limits.isSerious(before, after),
                null));
    }

    private static double length(Side side, boolean fromJvmStart) {
        return (double) (side.range().endNanos()
                - (fromJvmStart
                        ? JvmStart.of(side.facts()).nanos()
                        : side.range().startNanos()));
    }

    /** Inferred requests get their names mostly when they are slow, so only those of all endpoints together are compared, and fail no gate. */
    static List<Change> latencies(Sides sides) {
        Requests earlier = Requests.of(sides.before().scope().recording());
        Requests later = Requests.of(sides.after().scope().recording());
        if (earlier.areInferred() != later.areInferred() || !(later.areServed() || later.areInferred())) {
            return List.of();
        }
        Map<String, Endpoint> old = endpoints(sides.before(), earlier).stream()
                .collect(Collectors.toMap(Endpoint::name, endpoint -> endpoint));
        List<Change> changes = new ArrayList<>();
        for (Endpoint now : endpoints(sides.after(), later).stream()
                .filter(endpoint -> old.containsKey(endpoint.name()))
                .limit(MOST_ENDPOINTS)
                .toList()) {
            for (int percent : later.areInferred() ? List.of(99) : List.of(50, 99)) {
                compare(sides, requireNonNull(old.get(now.name())), now, percent, !later.areInferred())
                        .ifPresent(changes::add);
            }
        }
        return changes;
    }

    private static List<Endpoint> endpoints(Side side, Requests all) {
        return all.areInferred()
                ? List.of(new Endpoint("all requests (inferred)", all.in(side.scope())))
                : Endpoint.in(side.scope(), all);
    }

    /** A percentile has changed if the two intervals in which it may lie are far enough apart. */
    private static Optional<Change> compare(
            Sides sides, Endpoint before, Endpoint after, int percent, boolean canBeSerious) {
        if (Math.min(before.requests().size(), after.requests().size()) * (100L - percent) < 100 * FEWEST_ABOVE) {
            return Optional.empty();
        }
        double earlier = (double) before.percentileNanos(percent);
        double later = (double) after.percentileNanos(percent);
        int direction = later > earlier ? 1 : -1;
        double from = bound(before, percent, direction);
        double to = bound(after, percent, -direction);
        Limits limits = Limits.of(ChangeTopic.LATENCY).withAmountsTimes(percent > 50 ? Limits.AMOUNTS_OF_TAILS : 1);
        boolean real = (to - from) * direction > 0 && limits.matters(from, to);
        // It ranks by the time of the requests at that percentile, so the code that took the time comes first.
        double cost = (later - earlier)
                * after.requests().size()
                * (100 - percent)
                / 100
                / sides.after().divisor();
        return Optional.of(new Change(
                ChangeTopic.LATENCY,
                Item.named("p" + percent + " " + after.name()),
                earlier,
                later,
                real ? Verdict.ofRise(direction) : Verdict.NOISE,
                Math.abs(earlier - from) + Math.abs(later - to),
                cost,
                real && canBeSerious && limits.isSerious(from, to),
                null));
    }

    /** The upper or the lower end of a percentile's interval, by the ranks that chance allows. */
    private static double bound(Endpoint endpoint, int percent, int direction) {
        int count = endpoint.requests().size();
        double above = (100 - percent) / 100.0;
        double rank = count * above - direction * REACH * Math.sqrt(count * above * (1 - above));
        return (double) endpoint.requests()
                .get(Math.clamp(Math.round(rank), 0, count - 1))
                .nanos();
    }
}
