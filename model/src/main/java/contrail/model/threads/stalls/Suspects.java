package contrail.model.threads.stalls;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.table.Column;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.PausedTime;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import contrail.model.threads.waits.WaitsByEnd;
import contrail.model.threads.waits.WakeTiming;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the {@link Suspect}s of one stall, and tests the timing of each. */
record Suspects(Recording recording, List<Moment> moments, TimeRange during, List<WaitsByEnd> waiters, StackRule rule) {
    private static final int MOST_SPOTS = 30;
    private static final int MOST_FAMILIES = 10;

    /** Waits that cover fewer of the moments than this cannot matter. */
    private static final double LEAST_COVERAGE = 0.02;

    /** With this many ends tried, a spot's own timing has had its say. */
    private static final int ENOUGH_TRIALS = 8;

    private record Family(
            WaitSource source,
            Resource resource,
            @Nullable Method site,
            @Nullable Method caller) {}

    /** A slow sink may be reached by hundreds of paths, each too rare to judge, so those are tried together. */
    List<Suspect> of(StallId stall) {
        List<WaitSite> spots = WaitIndex.of(recording).spots().stream()
                .filter(spot ->
                        spot.verdict() != WaitSite.Verdict.IDLE && spot.source().origin() != WaitSource.Origin.PINNING)
                .filter(spot -> during.touches(spot.extent()) && !stall.equals(StallId.of(spot, spot.row(0))))
                .filter(spot -> !mayBeFellowWaiters(spot, stall, rule) && !isOnlooker(spot))
                .sorted(Comparator.comparingLong(WaitSite::totalNanos).reversed())
                .toList();
        List<Suspect> suspects = new ArrayList<>();
        Map<Family, List<WaitSite>> families = new LinkedHashMap<>();
        Map<WaitSite, Suspect> undecided = new LinkedHashMap<>();
        for (int i = 0; i < spots.size(); i++) {
            WaitSite spot = spots.get(i);
            Suspect alone = i < MOST_SPOTS ? suspect(List.of(spot), spot.byEnd()) : null;
            if (alone != null
                    && (alone.timing().trials() >= ENOUGH_TRIALS
                            || alone.timing().confirms(MOST_SPOTS))) {
                suspects.add(alone);
                continue;
            } else if (alone != null) {
                undecided.put(spot, alone);
            }
            if (alone != null && mostlyMisses(alone.timing())) {
                continue;
            }
            Family family = new Family(
                    spot.source(),
                    spot.place().resource(),
                    spot.place().site(),
                    spot.place().caller());
            families.computeIfAbsent(family, _ -> new ArrayList<>()).add(spot);
        }
        for (List<WaitSite> members : families.values().stream()
                .filter(members -> members.size() > 1)
                .limit(MOST_FAMILIES)
                .toList()) {
            Suspect together = suspect(members, WaitsByEnd.of(members));
            if (together != null
                    && (together.timing().confirms(MOST_SPOTS) || together.relation() == StackRule.Relation.HOLDS)) {
                suspects.add(together);
                members.forEach(undecided::remove);
            }
        }
        suspects.addAll(undecided.values());
        return suspects;
    }

    /**
     * Threads that wait for the same thing from other methods wake together with the stall's own, and so look like their
     * cause. A holder's stack tells them apart, and for locks so does the address.
     */
    static boolean mayBeFellowWaiters(WaitSite spot, StallId stall, StackRule rule) {
        StallKind kind = spot.place().resource().kind();
        if (kind != stall.resource().kind() || rule.relation(spot.stack()).isPastWait()) {
            return false;
        }
        long address = spot.source().waits().address().get(spot.row(0));
        return kind != StallKind.LOCK || address == Column.ABSENT || address == 0;
    }

    /** A thread that waits on the same object from another method is a fellow waiter. */
    static boolean mayHold(WaitSource source, int row, Moment moment) {
        long address = source.waits().address().get(row);
        boolean sameObject = address != Column.ABSENT
                && address != 0
                && address == moment.spot().source().waits().address().get(moment.row());
        return !sameObject && source.table().thread(row) != moment.waiter();
    }

    private @Nullable Suspect suspect(List<WaitSite> spots, WaitsByEnd waits) {
        Cancellation.check();
        WaitSource source = spots.getFirst().source();
        Occupancy occupancy = Occupancy.of(waits, moments, (row, moment) -> mayHold(source, row, moment));
        if (occupancy.coverage() < LEAST_COVERAGE) {
            return null;
        }
        boolean hasEnds = source.origin() == WaitSource.Origin.EVENTS;
        WakeTiming timing =
                hasEnds ? WakeTiming.of(waiters, waits, during, PausedTime.of(recording)) : WakeTiming.UNTRIED;
        StackRule.Relation weakest = spots.stream()
                .limit(MOST_SPOTS)
                .map(spot -> rule.relation(spot.stack()))
                .min(Comparator.naturalOrder())
                .orElseThrow();
        return new Suspect(spots, waits, occupancy, timing, weakest);
    }

    /** A bystander that calls the same helper as the holders must not be confirmed by their timing. */
    private static boolean mostlyMisses(WakeTiming timing) {
        return timing.trials() >= 2 && timing.hits() * 2 < timing.trials();
    }

    /** A thread that joins the holder wakes when the waiters do, if the holder ends with its release. */
    private boolean isOnlooker(WaitSite spot) {
        boolean joins = spot.stack().stream()
                .anyMatch(frame -> frame.method().name().equals("join")
                        && frame.method().className().equals("java.lang.Thread"));
        return joins && !rule.relation(spot.stack()).isPastWait();
    }

    /**
     * Waits of other threads that may be what a stall's holders do while they hold.
     *
     * @param spots one spot, or several small ones of one source that differ only in their outer callers
     */
    record Suspect(
            List<WaitSite> spots,
            WaitsByEnd waits,
            Occupancy occupancy,
            WakeTiming timing,
            StackRule.Relation relation) {
        /** Whether its threads wait for something outside the JVM, or sleep. */
        boolean isRoot() {
            return !spots.getFirst().place().resource().kind().hasHolder();
        }
    }
}
