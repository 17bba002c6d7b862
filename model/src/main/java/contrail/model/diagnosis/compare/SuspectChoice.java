package contrail.model.diagnosis.compare;

import static java.util.Objects.requireNonNull;

import contrail.model.data.table.Method;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Picks the one method to name, where a change shows in a method, in its callers, and the other way round in all the rest. */
final class SuspectChoice {
    /** A deeper method is named if it is nearly as strong as the strongest. */
    private static final double NEARLY = 0.75;

    private static final double DECISIVE_FACTOR = 2;

    private SuspectChoice() {}

    /** There must be a suspect. */
    static Suspect among(List<Suspect> suspects, List<Branch> branches, Pace pace) {
        double strongest =
                suspects.stream().mapToDouble(Suspect::strength).max().orElseThrow();
        Map<Boolean, List<Suspect>> byRise = suspects.stream()
                .filter(suspect -> suspect.strength() >= NEARLY * strongest)
                .collect(Collectors.partitioningBy(suspect -> suspect.rise() > 0));
        List<Suspect> grown = requireNonNull(byRise.get(true));
        List<Suspect> shrunk = requireNonNull(byRise.get(false));
        if (grown.isEmpty() || shrunk.isEmpty()) {
            return deepest(grown.isEmpty() ? shrunk : grown, branches);
        }
        return grownOrShrunk(deepest(grown, branches), deepest(shrunk, branches), pace);
    }

    /** Shares alone cannot tell that one grew from that the other shrank. */
    private static Suspect grownOrShrunk(Suspect grown, Suspect shrunk, Pace pace) {
        boolean decisive =
                Math.max(grown.factor(), shrunk.factor()) > DECISIVE_FACTOR * Math.min(grown.factor(), shrunk.factor());
        if (decisive || pace.costTrend() == 0) {
            return grown.factor() >= shrunk.factor() ? grown : shrunk;
        }
        return pace.costTrend() > 0 ? grown : shrunk;
    }

    /** The strongest, or the deepest of those that it calls. */
    private static Suspect deepest(List<Suspect> strong, List<Branch> branches) {
        Suspect strongest = Collections.max(strong, Comparator.comparingDouble(Suspect::strength));
        Set<Method> below = new HashSet<>();
        branches.stream()
                .filter(strongest::covers)
                .map(Branch::path)
                .forEach(path -> below.addAll(path.subList(0, path.indexOf(strongest.method()) + 1)));
        return strong.stream()
                .filter(suspect -> below.contains(suspect.method()))
                .max(Comparator.comparingInt(Suspect::depth).thenComparingDouble(Suspect::strength))
                .orElse(strongest);
    }
}
