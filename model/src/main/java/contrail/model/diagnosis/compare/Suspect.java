package contrail.model.diagnosis.compare;

import contrail.model.Cancellation;
import contrail.model.data.table.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A method that may explain a change, with its shares of the samples that are not explained yet.
 *
 * @param self whether it stands only for the samples in which it is the innermost of the user's methods
 * @param depth the most methods outside it in any path
 */
record Suspect(Method method, boolean self, int depth, double shareBefore, double shareAfter) {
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
}
