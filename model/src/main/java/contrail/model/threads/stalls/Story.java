package contrail.model.threads.stalls;

import contrail.model.TimeRange;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Stalls that have one explanation: they lie on one chain of holders, or have the same culprit.
 *
 * @param stalls the one to tell it from, then the others by cost
 */
public record Story(List<Stall> stalls) {
    /** Of the stalls after this many, only those with a long wait are told. */
    private static final int MOST_STALLS = 24;

    private static final long LONG_NANOS = 500_000_000;

    private static final double NEARLY_AS_COSTLY = 0.7;

    /** The costliest first. Pauses, pinning and waits for free heap have findings of their own. */
    public static List<Story> of(Stalls stalls) {
        List<Stall> all = stalls.apartFromDeadlocks().stream()
                .filter(stall ->
                        stall.kind() != StallKind.PAUSE && stall.resource().type() != Resource.Type.PINNED_CARRIER)
                .filter(stall -> stall.resource().type() != Resource.Type.FREE_HEAP)
                .toList();
        List<Stall> told = Stream.concat(
                        all.stream().limit(MOST_STALLS),
                        all.stream()
                                .skip(MOST_STALLS)
                                .filter(stall -> stall.kind().hasHolder()
                                        && stall.incident().longestNanos() >= LONG_NANOS)
                                .limit(MOST_STALLS))
                .toList();
        List<List<Stall>> groups = new ArrayList<>();
        for (Stall stall : told) {
            List<Stall> group = groups.stream()
                    .filter(earlier -> earlier.stream().anyMatch(other -> belongTogether(stalls, stall, other)))
                    .findFirst()
                    .orElse(null);
            if (group == null) {
                groups.add(new ArrayList<>(List.of(stall)));
            } else {
                group.add(stall);
            }
        }
        return groups.stream()
                .map(group -> new Story(leadFirst(stalls, group)))
                .sorted(Comparator.comparingLong(Story::costNanos).reversed())
                .toList();
    }

    public long costNanos() {
        return stalls.stream().mapToLong(stall -> stall.incident().nanos()).sum();
    }

    /**
     * A blocked event loop explains more than a costlier stall whose holder is not known. Otherwise the lead is the stall
     * with the longest chain among those that cost nearly the most.
     */
    private static List<Stall> leadFirst(Stalls stalls, List<Stall> group) {
        Stall costliest = group.getFirst();
        Stall lead = group.stream()
                .filter(stall -> isHeldUpByLoop(costliest, stall))
                .findFirst()
                .or(() -> group.stream()
                        .filter(stall -> stall.stalledNanos() >= NEARLY_AS_COSTLY * costliest.stalledNanos())
                        .max(Comparator.comparingInt(
                                stall -> stalls.chain(stall).size())))
                .orElse(costliest);
        return Stream.concat(
                        Stream.of(lead),
                        group.stream().filter(stall -> !stall.id().equals(lead.id())))
                .toList();
    }

    private static boolean belongTogether(Stalls stalls, Stall first, Stall second) {
        TimeRange window = second.incident().window();
        if (!first.incident().window().touches(window)) {
            return false;
        }
        List<Stall> firstChain = stalls.chain(first);
        List<Stall> secondChain = stalls.chain(second);
        if (isHeldUpByLoop(first, second) || isHeldUpByLoop(second, first)) {
            return true;
        }
        Optional<Method> culprit = firstChain.getLast().mainCause().map(Cause::holder);
        boolean sameCulprit = culprit.isPresent()
                && culprit.equals(secondChain.getLast().mainCause().map(Cause::holder));
        int root = firstChain.getLast().mainCause().map(Cause::thread).orElse(0);
        boolean sameThread = root != 0
                && first.isFromDumps()
                && root == secondChain.getLast().mainCause().map(Cause::thread).orElse(0);
        return sameCulprit || sameThread || !Collections.disjoint(firstChain, secondChain);
    }

    /** Whatever waits for an unknown thread while an event loop is blocked most likely waits for that loop. */
    private static boolean isHeldUpByLoop(Stall stall, Stall loop) {
        return loop.blocksEventLoop()
                && stall.kind().hasHolder()
                && stall.mainCause().isEmpty();
    }
}
