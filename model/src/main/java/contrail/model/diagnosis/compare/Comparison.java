package contrail.model.diagnosis.compare;

import contrail.model.Scope;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.model.rules.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What changed between two scopes, which may be of one recording.
 *
 * @param changes what is worse or better by falling cost, then the settings that differ, then noise
 * @param warnings sentences on how the runs differ otherwise, and on what could not be compared
 * @param enoughData false if the scopes hold too little for the lack of a change to mean anything
 * @param newTroubles the critical findings after, such as a deadlock, whose rules warn of nothing before
 */
public record Comparison(
        Scope before,
        Scope after,
        Per per,
        List<Change> changes,
        List<String> warnings,
        boolean enoughData,
        List<Finding> newTroubles) {
    /** The rule of a finding about a change for the better, which fails no gate. */
    private static final String IMPROVEMENT = "improvement";

    private static final String REGRESSION = "regression";
    /** A warning is critical if its figure at least doubled, and it costs all of a thread's time. */
    private static final double CRITICAL_FACTOR = 2;

    /** Linear in the events of both scopes, and can be cancelled. */
    public static Comparison of(Scope before, Scope after, Per per) {
        Sides sides = new Sides(before, after, per);
        RunDifferences.warn(sides);
        List<Change> changes = new ArrayList<>(RunDifferences.settings(before, after));
        boolean enoughData = false;
        if (sides.both(side -> side.divisor() > 0 && side.seconds() > 0)) {
            enoughData = addFigures(sides, changes);
        } else {
            sides.notCompared("Figures " + per, "one side has " + (per.isSecond() ? "no length" : "no such event"));
        }
        changes.sort(Change.RANK);
        return new Comparison(
                before,
                after,
                per,
                List.copyOf(changes),
                List.copyOf(sides.warnings()),
                enoughData,
                newTroubles(before, after));
    }

    /** A rule that could not run before says nothing about what is new. Stalls are among the changes already. */
    private static List<Finding> newTroubles(Scope before, Scope after) {
        return Findings.of(after).stream()
                .filter(finding -> finding.severity() == Finding.Severity.CRITICAL && finding.stall() == null)
                .filter(finding -> Findings.of(before).stream()
                        .noneMatch(earlier -> earlier.rule().equals(finding.rule())
                                && (!earlier.recorded() || earlier.severity() != Finding.Severity.INFO)))
                .toList();
    }

    /** Returns whether there was enough data. */
    private static boolean addFigures(Sides sides, List<Change> changes) {
        OwnPaths paths = new OwnPaths(sides);
        SampledChanges sampled = new SampledChanges(sides, paths);
        RateJudge judge = new RateJudge(sides, sampled.workFactor());
        changes.addAll(sampled.changes());
        changes.addAll(new WaitChanges(sides).judge(judge));
        CountedChanges counted = new CountedChanges(sides, judge, paths);
        changes.addAll(counted.pauses());
        changes.addAll(counted.heap());
        changes.addAll(counted.exceptions());
        changes.addAll(counted.calls());
        changes.addAll(LengthChanges.run(sides));
        changes.addAll(LengthChanges.latencies(sides));
        return sampled.hasEnoughData() || changes.stream().anyMatch(Comparison::wouldShowADoubling);
    }

    /** Pauses and the heap are left out, since any JVM has them however little its program did. */
    private static boolean wouldShowADoubling(Change change) {
        boolean ofTheProgram = change.topic() != ChangeTopic.PAUSES
                && change.topic() != ChangeTopic.HEAP
                && change.topic() != ChangeTopic.LATENCY;
        return ofTheProgram && change.uncertainty() * 2 < change.before();
    }

    /** The new troubles, and one for each change that is worse or better; the most severe first. They point at the scope after. */
    public List<Finding> findings() {
        Stream<Finding> ofChanges = changes.stream().filter(Change::isReal).map(this::finding);
        return Stream.concat(newTroubles.stream(), ofChanges)
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
    }

    /** Whether something got worse with this severity or more. */
    public boolean fails(Finding.Severity least) {
        return findings().stream()
                .anyMatch(finding -> !finding.rule().equals(IMPROVEMENT)
                        && finding.severity().compareTo(least) >= 0);
    }

    private Finding.Severity severity(Change change) {
        if (!change.serious()) {
            return Finding.Severity.INFO;
        }
        boolean costsAThread =
                change.costNanos() * per.divisor(after) >= after.recordedRange().lengthNanos();
        return costsAThread && change.after() >= CRITICAL_FACTOR * change.before()
                ? Finding.Severity.CRITICAL
                : Finding.Severity.WARNING;
    }

    private Finding finding(Change change) {
        boolean worse = change.verdict() == Verdict.WORSE;
        return new Finding(
                worse ? REGRESSION : IMPROVEMENT,
                severity(change),
                CompareWording.title(change),
                CompareWording.sentence(change, per),
                true,
                change.topic().evidence(),
                after,
                worse ? Math.round(change.costNanos() * per.divisor(after)) : 0,
                change.stack(),
                List.of(),
                null,
                new Finding.NoFacts(),
                List.of(),
                Status.UNKNOWN,
                "");
    }
}
