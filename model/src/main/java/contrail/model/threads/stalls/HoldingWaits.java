package contrail.model.threads.stalls;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.threads.stalls.Suspects.Suspect;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import contrail.model.threads.waits.WaitsByEnd;
import contrail.model.threads.waits.WakeTiming;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Infers the waits in which threads are while they hold a stall's resource. Timing finds those that end with a release.
 * The stack rule adds others, if the number of holders then stays as constant as the resource's size demands.
 */
final class HoldingWaits {

    private static final double LEAST_LINK_COVERAGE = 0.3;

    private static final int MOST_STARTS = 3;

    private final StallId stall;
    private final int momentCount;
    private final WaitIndex index;
    private final ActivityLookup sightings;
    private final List<WaitsByEnd> waiters;
    private final StackRule rule;
    private final List<Suspect> timed;
    private final List<Suspect> holding = new ArrayList<>();

    HoldingWaits(
            Recording recording, StalledWaits waits, List<Moment> moments, StackRule rule, ActivityLookup sightings) {
        this.sightings = sightings;
        this.rule = rule;
        stall = waits.id();
        momentCount = moments.size();
        index = WaitIndex.of(recording);
        waiters = waits.recordedByEnd();
        List<Suspect> suspects = new Suspects(recording, moments, Moment.during(moments), waiters, rule).of(stall);
        timed = withoutEchoes(suspects.stream()
                .filter(suspect -> suspect.timing().confirms(suspects.size()))
                .toList());
        holding.addAll(timed);
        suspects.stream()
                .filter(suspect -> suspect.relation() == StackRule.Relation.HOLDS && !holding.contains(suspect))
                .forEach(holding::add);
        List<Suspect> later = suspects.stream()
                .filter(suspect -> suspect.relation() == StackRule.Relation.LATER_CALL && !holding.contains(suspect))
                // A pause in a worker's own loop also lies past the call that takes from a pool, so it needs timing.
                .filter(suspect ->
                        stall.isExclusive() || !suspect.spots().getFirst().isIdle())
                .toList();
        holding.addAll(steadiest(later));
    }

    /** The holders that were waiting for something themselves at the moment. */
    List<HolderAtMoment> at(Moment moment) {
        List<HolderAtMoment> found = new ArrayList<>();
        for (Suspect suspect : holding) {
            WaitSource source = suspect.spots().getFirst().source();
            suspect.waits().forEachAt(moment.nanos(), row -> {
                if (Suspects.mayHold(source, row, moment)) {
                    found.add(witness(suspect, sightings.of(index.spotOf(source.table(), row), row)));
                }
            });
        }
        return found;
    }

    /** The thread whose release came next, in whatever it did at the moment. */
    List<HolderAtMoment> nextReleaser(Moment moment) {
        TimeRange gap = WakeTiming.betweenWakes(waiters, moment.nanos());
        if (gap == null) {
            return List.of();
        }
        for (Suspect suspect : timed) {
            int last = suspect.waits().firstEndingAt(gap.endNanos() + 1) - 1;
            if (last >= 0 && WakeTiming.isHit(gap, suspect.waits().end(last))) {
                int thread = suspect.spots()
                        .getFirst()
                        .source()
                        .table()
                        .thread(suspect.waits().row(last));
                Activity seen = sightings.of(thread, moment.nanos());
                if (mayHold(seen)) {
                    return List.of(new HolderAtMoment(seen, Set.of(Cause.Basis.TIMING), suspect.timing(), 1));
                }
            }
        }
        return List.of();
    }

    private boolean mayHold(Activity seen) {
        WaitSite spot = seen.spot();
        if (spot == null) {
            return seen.doing() != null;
        }
        return !spot.isIdle() && !stall.equals(seen.stall()) && !Suspects.mayBeFellowWaiters(spot, stall, rule);
    }

    private HolderAtMoment witness(Suspect suspect, Activity seen) {
        Set<Cause.Basis> bases = EnumSet.noneOf(Cause.Basis.class);
        if (timed.contains(suspect)) {
            bases.add(Cause.Basis.TIMING);
        }
        if (suspect.relation().isPastWait()) {
            bases.add(Cause.Basis.STACK);
        }
        return new HolderAtMoment(seen, bases, timed.contains(suspect) ? suspect.timing() : null, 1);
    }

    /**
     * One release can end several waits in a row, so timing also confirms waits that are further up a chain, or merely
     * beside it. A lock has one holder, which settles the first case. Otherwise a sleep or a transfer is preferred to a
     * wait for another thread, unless that wait has the stack of a holder.
     */
    private List<Suspect> withoutEchoes(List<Suspect> confirmed) {
        List<Suspect> single = confirmed.stream()
                .filter(suspect -> suspect.occupancy().isOneAtATime())
                .toList();
        boolean hasOneHolder = stall.isExclusive() && occupancy(single).coverage() >= LEAST_LINK_COVERAGE;
        List<Suspect> possible = hasOneHolder ? single : confirmed;
        List<Suspect> links = possible.stream()
                .filter(suspect -> !suspect.isRoot() && suspect.relation().isPastWait())
                .toList();
        List<Suspect> roots = possible.stream()
                .filter(suspect ->
                        suspect.isRoot() && (suspect.relation().isPastWait() || !isExplained(suspect, links)))
                .toList();
        return possible.stream()
                .filter(suspect -> roots.contains(suspect)
                        || links.contains(suspect)
                        || (!suspect.isRoot() && !isExplained(suspect, roots)))
                .toList();
    }

    private boolean isExplained(Suspect suspect, List<Suspect> others) {
        return suspect.occupancy().overlap(occupancy(others)) * 2
                >= suspect.occupancy().coverage();
    }

    /** The suspects that keep the number of holders steadiest, if they keep it at a ceiling; otherwise none. */
    private List<Suspect> steadiest(List<Suspect> later) {
        List<Suspect> largest = later.stream()
                .sorted(Comparator.comparingDouble(
                        suspect -> -suspect.occupancy().mean()))
                .toList();
        List<List<Suspect>> attempts = new ArrayList<>(List.of(largest));
        for (int start = 0; start < Math.min(MOST_STARTS, largest.size()); start++) {
            List<Suspect> chosen = new ArrayList<>(List.of(largest.get(start)));
            for (Suspect next : largest) {
                if (!chosen.contains(next)
                        && withHolding(Stream.concat(chosen.stream(), Stream.of(next))
                                                .toList())
                                        .unrest()
                                < withHolding(chosen).unrest()) {
                    chosen.add(next);
                }
            }
            attempts.add(chosen);
        }
        return attempts.stream()
                .filter(chosen -> withHolding(chosen).staysAtCeiling(stall.isExclusive())
                        && withHolding(chosen).unrest() < occupancy(holding).unrest())
                .min(Comparator.comparingDouble(chosen -> withHolding(chosen).unrest()))
                .orElse(List.of());
    }

    private Occupancy withHolding(List<Suspect> more) {
        return occupancy(Stream.concat(holding.stream(), more.stream()).toList());
    }

    private Occupancy occupancy(List<Suspect> suspects) {
        int[] sum = new int[momentCount];
        suspects.forEach(
                suspect -> Arrays.setAll(sum, i -> sum[i] + suspect.occupancy().counts()[i]));
        return new Occupancy(sum);
    }
}
