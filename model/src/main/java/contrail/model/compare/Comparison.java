package contrail.model.compare;

import contrail.model.Scope;
import contrail.model.findings.Finding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What changed between two scopes, which may be of one recording.
 *
 * @param changes what is worse or better by falling cost, then the settings that differ, then noise
 * @param warnings sentences on how the runs differ otherwise, and on what could not be compared
 * @param enoughData false if the scopes hold too little for the lack of a change to mean anything
 */
public record Comparison(
        Scope before, Scope after, Per per, List<Change> changes, List<String> warnings, boolean enoughData) {

    /** Linear in the events of both scopes, and can be cancelled. */
    public static Comparison of(Scope before, Scope after, Per per) {
        List<Change> changes = new ArrayList<>(SettingChanges.between(before, after));
        changes.sort(Change.RANK);
        return new Comparison(before, after, per, List.copyOf(changes), List.of(), false);
    }

    /** One for each change that is worse or better, the most severe first. Their evidence is the scope after. */
    public List<Finding> findings() {
        return changes.stream()
                .filter(Change::isReal)
                .map(this::finding)
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
    }

    private Finding finding(Change change) {
        boolean worse = change.verdict() == Verdict.WORSE;
        return new Finding(
                worse ? "regression" : "improvement",
                change.serious() ? Finding.Severity.WARNING : Finding.Severity.INFO,
                CompareWording.title(change),
                CompareWording.sentence(change, per),
                true,
                change.topic().evidence(),
                after,
                worse ? Math.round(change.costNanos() * per.divisor(after)) : 0,
                change.stack(),
                List.of(),
                null);
    }
}
