package contrail.model.diagnosis.compare;

import contrail.model.Cancellation;
import contrail.model.data.table.Method;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A method that may explain a change, with its shares of the samples that are not explained yet.
 *
 * @param self whether it stands only for the samples in which it is the innermost of the user's methods
 * @param depth the most methods outside it in any path
 */
record Suspect(Method method, boolean self, int depth, double shareBefore, double shareAfter) {

    /** A deeper method is named if it is nearly as strong as the strongest. */
    private static final double NEARLY = 0.75;

    private static final double DECISIVE_FACTOR = 2;

    /** Each method with and without what it calls. */
    static List<Suspect> in(List<Branch> branches) {
        double before =
                branches.stream().mapToDouble(branch -> branch.before().total()).sum();
        double after =
                branches.stream().mapToDouble(branch -> branch.after().total()).sum();
        if (before == 0 || after == 0) {
            return List.of();
        }
        Map<Method, Suspect> alone = new LinkedHashMap<>();
        Map<Method, Suspect> withCallees = new LinkedHashMap<>();
        for (Branch branch : branches) {
            Cancellation.check();
            List<Method> path = branch.path();
            double earlier = branch.before().total() / before;
            double later = branch.after().total() / after;
            alone.merge(
                    branch.innermost(),
                    new Suspect(branch.innermost(), true, path.size() - 1, earlier, later),
                    Suspect::plus);
            for (int at = 0; at < path.size(); at++) {
                withCallees.merge(
                        path.get(at),
                        new Suspect(path.get(at), false, path.size() - 1 - at, earlier, later),
                        Suspect::plus);
            }
        }
        return Stream.concat(alone.values().stream(), withCallees.values().stream())
                .toList();
    }

    boolean covers(Branch branch) {
        return self ? branch.innermost().equals(method) : branch.path().contains(method);
    }

    double rise() {
        return shareAfter - shareBefore;
    }

    /** How much of the difference between the profiles it accounts for: chi-squared, but for the number of samples. */
    double strength() {
        double mean = (shareBefore + shareAfter) / 2;
        double spread = mean * (1 - mean);
        return spread < 1e-9 ? 0 : rise() * rise() / spread;
    }

    /** By how many times its share changed; infinite if it came or went. */
    double factor() {
        return Math.max(shareBefore, shareAfter) / Math.min(shareBefore, shareAfter);
    }

    private Suspect plus(Suspect other) {
        return new Suspect(
                method,
                self,
                Math.max(depth, other.depth),
                shareBefore + other.shareBefore,
                shareAfter + other.shareAfter);
    }

    /**
     * Picks the one method to name, where a change shows in a method, in its callers, and the other way round in all
     * the rest. There must be a suspect.
     */
    static Suspect among(List<Suspect> suspects, List<Branch> branches, Pace pace) {
        double strongest =
                suspects.stream().mapToDouble(Suspect::strength).max().orElseThrow();
        List<Suspect> strong = suspects.stream()
                .filter(suspect -> suspect.strength() >= NEARLY * strongest)
                .toList();
        List<Suspect> grown =
                strong.stream().filter(suspect -> suspect.rise() > 0).toList();
        List<Suspect> shrunk =
                strong.stream().filter(suspect -> suspect.rise() <= 0).toList();
        if (grown.isEmpty() || shrunk.isEmpty()) {
            return deepest(strong, branches);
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
