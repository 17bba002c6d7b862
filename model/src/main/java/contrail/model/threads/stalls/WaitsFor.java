package contrail.model.threads.stalls;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.table.EventRef;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A part of a wait, and the thread that held the waiter up in it. Every page, export and table that names a holder reads these.
 * The monitor sweep and a dump's owner give them directly. For the other waits, {@link HolderSearch} chooses among the inferences.
 *
 * @param held the holder's whole turn or activity, as far as it is known; it covers the range
 * @param confidence the holder's share of the blame for the range: 1 unless the resource has several holders at once
 */
public record WaitsFor(int holder, TimeRange range, TimeRange held, Set<Cause.Basis> bases, double confidence) {
    /** Holders are inferred for this many of a stall's waits, the longest. */
    private static final int MOST_INFERRED = 5_000;

    private record Inferred(Map<EventRef, List<WaitsFor>> byWait) {}

    public boolean isInferred() {
        return !bases.contains(Cause.Basis.RECORDED);
    }

    /** In order of time. Empty for an event that is no wait, and where no holder is known. It may be slow the first time. */
    public static List<WaitsFor> of(Recording recording, EventRef wait) {
        Ownership monitors = Ownership.of(recording);
        if (wait.table().equals(monitors.table())) {
            return monitors.holders(monitors.monitorOf(wait.row()).id()).during(wait.range());
        }
        WaitSite spot = WaitIndex.of(recording).spotOf(wait).orElse(null);
        if (spot == null || spot.isIdle()) {
            return List.of();
        }
        int owner = spot.source().origin() == WaitSource.Origin.DUMPS
                ? spot.source().waits().other().getInt(wait.row())
                : 0;
        if (owner == 0) {
            return inferred(recording, StallId.of(spot, wait.row())).getOrDefault(wait, List.of());
        }
        Cause.Basis basis = HolderSearch.basisOfOwner(wait.table(), wait.row());
        return List.of(new WaitsFor(owner, wait.range(), wait.range(), Set.of(basis), 1));
    }

    /** The one that accounts for most of the wait. */
    public static Optional<WaitsFor> main(Recording recording, EventRef wait) {
        return of(recording, wait).stream()
                .max(Comparator.comparingDouble(edge -> edge.confidence * edge.range.lengthNanos()));
    }

    /** The holders that the resolver finds for the waits of a stall, each asked at its middle. */
    static Map<EventRef, List<WaitsFor>> inferred(Recording recording, StallId id) {
        return Scope.of(recording).cached(Inferred.class, id, whole -> new Inferred(infer(whole, id))).byWait;
    }

    private static Map<EventRef, List<WaitsFor>> infer(Scope whole, StallId id) {
        Map<EventRef, List<WaitsFor>> byWait = new HashMap<>();
        if (Stalls.of(whole)
                .find(id)
                .filter(stall -> stall.causes().stream().anyMatch(Cause::isKnown))
                .isPresent()) {
            new StallAnalysis(whole)
                    .witnessesOfEachWait(id, MOST_INFERRED)
                    .forEach((wait, witnesses) -> byWait.put(
                            wait,
                            witnesses.stream()
                                    .map(witness -> of(wait, witness, witnesses.size()))
                                    .toList()));
        }
        return byWait;
    }

    private static WaitsFor of(EventRef wait, HolderAtMoment witness, int witnesses) {
        EventRef doing = witness.seen().event();
        TimeRange range = wait.range();
        TimeRange held = doing != null && witness.seen().spot() != null ? doing.range() : range;
        TimeRange both = range.clamp(held);
        return new WaitsFor(witness.seen().thread(), both, held, witness.bases(), witness.shareAmong(witnesses));
    }
}
