package contrail.model.stalls;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.table.Column;
import contrail.model.waits.PausedTime;
import contrail.model.waits.Resource;
import contrail.model.waits.Spot;
import contrail.model.waits.StallKind;
import contrail.model.waits.WaitIndex;
import contrail.model.waits.WaitSource;
import contrail.model.waits.WaitsByEnd;
import contrail.model.waits.WakeTiming;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Infers the spots at which threads wait while they hold a stall's resource. Timing finds those that end with a
 * release. The stack rule adds others, if the number of holders then stays as constant as the resource's size demands.
 */
final class HoldingWaits {
    private static final int MOST_CANDIDATES = 40;

    /** A spot whose waits cover fewer of the moments than this cannot matter. */
    private static final double LEAST_COVERAGE = 0.02;

    /** Unrelated threads come and go at random, which makes the variance of their number equal to its mean. */
    private static final double MOST_VARIANCE_TO_MEAN = 0.5;

    private static final double MOST_HOLDERS_OF_A_LOCK = 1.15;

    /** A spot with the number of its waits in progress at each moment. */
    private record Candidate(Spot spot, int[] counts, WakeTiming timing, StackRule.Relation relation) {}

    private final StalledWaits stall;
    private final List<Moment> moments;
    private final Sightings sightings;
    private final List<WaitsByEnd> waiters;
    private final List<Candidate> timed = new ArrayList<>();
    private final List<Candidate> holding = new ArrayList<>();

    HoldingWaits(Recording recording, StalledWaits stall, List<Moment> moments, StackRule rule, Sightings sightings) {
        this.stall = stall;
        this.moments = moments;
        this.sightings = sightings;
        waiters = stall.spots().stream()
                .filter(spot -> spot.source().origin() == WaitSource.Origin.EVENTS)
                .map(Spot::byEnd)
                .toList();
        List<Candidate> candidates = candidates(recording, rule);
        timed.addAll(withoutEchoes(candidates.stream()
                .filter(candidate -> candidate.timing.confirms(candidates.size()))
                .toList()));
        holding.addAll(timed);
        candidates.stream()
                .filter(candidate -> candidate.relation == StackRule.Relation.HOLDS && !holding.contains(candidate))
                .forEach(holding::add);
        List<Candidate> later = candidates.stream()
                .filter(candidate ->
                        candidate.relation == StackRule.Relation.LATER_CALL && !holding.contains(candidate))
                .toList();
        if (!addIfSteadier(later)) {
            later.forEach(candidate -> addIfSteadier(List.of(candidate)));
        }
    }

    /** The holders that were waiting for something themselves at the moment. */
    List<Witness> at(Moment moment) {
        List<Witness> found = new ArrayList<>();
        for (Candidate candidate : holding) {
            candidate.spot.byEnd().forEachAt(moment.nanos(), row -> {
                if (mayHold(candidate.spot, row, moment)) {
                    found.add(witness(candidate, sightings.of(candidate.spot, row)));
                }
            });
        }
        return found;
    }

    /** The thread whose release came next, in whatever it did at the moment. */
    Optional<Witness> nextReleaser(Moment moment) {
        TimeRange gap = WakeTiming.betweenWakes(waiters, moment.nanos());
        for (Candidate candidate : timed) {
            WaitsByEnd events = candidate.spot.byEnd();
            int last = gap == null ? -1 : events.firstEndingAt(gap.endNanos() + 1) - 1;
            if (gap != null && last >= 0 && WakeTiming.isHit(gap, events.end(last))) {
                Sighting seen = sightings.of(candidate.spot.source().table().thread(events.row(last)), moment.nanos());
                boolean atWork = seen.doing() != null
                        && !stall.id().equals(seen.stall())
                        && (seen.spot() == null || !seen.spot().isIdle());
                if (atWork) {
                    return Optional.of(new Witness(seen, Set.of(Cause.Basis.TIMING), candidate.timing));
                }
            }
        }
        return Optional.empty();
    }

    private Witness witness(Candidate candidate, Sighting seen) {
        Set<Cause.Basis> bases = EnumSet.noneOf(Cause.Basis.class);
        if (timed.contains(candidate)) {
            bases.add(Cause.Basis.TIMING);
        }
        if (candidate.relation.compareTo(StackRule.Relation.LATER_CALL) >= 0) {
            bases.add(Cause.Basis.STACK);
        }
        return new Witness(seen, bases, timed.contains(candidate) ? candidate.timing : null);
    }

    private List<Candidate> candidates(Recording recording, StackRule rule) {
        LongSummaryStatistics times = moments.stream().mapToLong(Moment::nanos).summaryStatistics();
        long lastWake = moments.stream()
                .mapToLong(moment -> moment.event().range().endNanos())
                .max()
                .orElseThrow();
        TimeRange during = new TimeRange(times.getMin(), Math.max(times.getMax(), lastWake));
        List<Spot> spots = WaitIndex.of(recording).spots().stream()
                .filter(spot ->
                        spot.verdict() != Spot.Verdict.IDLE && spot.source().origin() != WaitSource.Origin.PINNING)
                .filter(spot -> !stall.id().equals(StallId.of(spot, spot.row(0)))
                        && during.touches(
                                spot.extent().startNanos(), spot.extent().endNanos()))
                .sorted(Comparator.comparingLong(Spot::totalNanos).reversed())
                .limit(MOST_CANDIDATES)
                .toList();
        List<Candidate> candidates = new ArrayList<>();
        for (Spot spot : spots) {
            Cancellation.check();
            int[] counts = counts(spot);
            if (Arrays.stream(counts).filter(count -> count > 0).count() >= LEAST_COVERAGE * moments.size()) {
                boolean hasEnds = spot.source().origin() == WaitSource.Origin.EVENTS;
                WakeTiming timing = hasEnds
                        ? WakeTiming.of(waiters, spot.byEnd(), during, PausedTime.of(recording))
                        : WakeTiming.UNTRIED;
                candidates.add(new Candidate(spot, counts, timing, rule.relation(spot.stack())));
            }
        }
        return candidates;
    }

    private int[] counts(Spot spot) {
        int[] counts = new int[moments.size()];
        for (int i = 0; i < counts.length; i++) {
            int index = i;
            spot.byEnd()
                    .forEachAt(
                            moments.get(i).nanos(),
                            row -> counts[index] += mayHold(spot, row, moments.get(index)) ? 1 : 0);
        }
        return counts;
    }

    /** A thread that waits on the same object from another method is a fellow waiter. */
    private static boolean mayHold(Spot spot, int row, Moment moment) {
        long address = spot.source().waits().address().get(row);
        boolean sameObject = address != Column.ABSENT
                && address != 0
                && address == moment.spot().source().waits().address().get(moment.row());
        return !sameObject && spot.source().table().thread(row) != moment.waiter();
    }

    /**
     * Threads that one release frees wake one after the other, so a wait for a lock or a future can look like the cause
     * of its neighbour. Where a sleep or a transfer explains the same moments, only waits with the stack of a holder stay.
     */
    private List<Candidate> withoutEchoes(List<Candidate> confirmed) {
        List<Candidate> roots = confirmed.stream()
                .filter(candidate -> !candidate.spot.place().resource().kind().hasHolder())
                .toList();
        int[] rootCounts = sum(roots);
        return confirmed.stream()
                .filter(candidate -> {
                    long active = IntStream.range(0, rootCounts.length)
                            .filter(i -> candidate.counts[i] > 0)
                            .count();
                    long explained = IntStream.range(0, rootCounts.length)
                            .filter(i -> candidate.counts[i] > 0 && rootCounts[i] > 0)
                            .count();
                    return roots.contains(candidate)
                            || candidate.relation.compareTo(StackRule.Relation.LATER_CALL) >= 0
                            || explained * 2 < active;
                })
                .toList();
    }

    private boolean addIfSteadier(List<Candidate> more) {
        int[] before = sum(holding);
        int[] after = sum(Stream.concat(holding.stream(), more.stream()).toList());
        boolean exclusive = stall.id().resource().kind() == StallKind.LOCK
                || stall.id().resource().kind() == StallKind.MONITOR;
        boolean fits = !exclusive
                || stall.id().resource().type() == Resource.Type.WRITE_LOCK
                || mean(after) <= MOST_HOLDERS_OF_A_LOCK;
        boolean steadier = holding.isEmpty() || variance(after) < variance(before);
        if (more.isEmpty() || !fits || !steadier || variance(after) >= MOST_VARIANCE_TO_MEAN * mean(after)) {
            return false;
        }
        holding.addAll(more);
        return true;
    }

    private int[] sum(List<Candidate> candidates) {
        int[] sum = new int[moments.size()];
        candidates.forEach(candidate -> Arrays.setAll(sum, i -> sum[i] + candidate.counts[i]));
        return sum;
    }

    private static double mean(int[] counts) {
        return Arrays.stream(counts).average().orElse(0);
    }

    private static double variance(int[] counts) {
        double mean = mean(counts);
        return Arrays.stream(counts)
                .mapToDouble(count -> (count - mean) * (count - mean))
                .average()
                .orElse(0);
    }
}
