package contrail.model.diagnosis;

import static contrail.model.rules.Finding.Severity.INFO;
import static contrail.model.rules.Finding.Severity.WARNING;

import contrail.model.Scope;
import contrail.model.data.Problem;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.Measure;
import java.util.List;

/** Reasons to distrust the other findings. */
final class LossRules {
    public static final List<Rule> ALL = List.of(
            Rule.of(
                    "data-loss",
                    "Data loss",
                    "The JVM dropped events, or part of the file could not be read.",
                    LossRules::lostData),
            Rule.of(
                    "truncated-stacks",
                    "Truncated stacks",
                    "Many samples have a cut stack, which is a note.",
                    LossRules::truncatedStacks,
                    Topic.CPU_SAMPLES,
                    Topic.WALL_SAMPLES));

    @Threshold(rule = "truncated-stacks", meaning = "The share of the samples with a cut stack")
    private static final double MANY_TRUNCATED = 0.1;

    private LossRules() {}

    static void lostData(Scope scope, Rule.Report report) {
        if (scope.facts().lostBytes() > 0) {
            report.add(
                    WARNING,
                    "The JVM dropped " + Units.bytes(scope.facts().lostBytes()) + " of events",
                    "Its buffers were full, so counts and totals are too low. Record fewer events, or give the recorder more memory.",
                    scope);
        }
        for (Problem.Cause cause : Problem.Cause.values()) {
            List<Problem> problems = scope.recording().problems().stream()
                    .filter(problem -> problem.cause() == cause)
                    .toList();
            if (problems.isEmpty()) {
                continue;
            }
            report.add(
                    WARNING,
                    cause == Problem.Cause.INPUT
                            ? "Part of the file is damaged or incomplete"
                            : "A fault in Contrail left part of the file unread",
                    problems.getFirst().message()
                            + (problems.size() > 1 ? " (1 of " + problems.size() + " problems)" : ""),
                    scope);
        }
    }

    static void truncatedStacks(Scope scope, Rule.Report report) {
        Measure measure = scope.facts().samples(Samples.Kind.CPU).isEmpty() ? Measure.WALL : Measure.CPU;
        HotMethods hot = HotMethods.of(scope, measure);
        long truncated = hot.methods().stream()
                .filter(method -> method.name().equals(Method.TRUNCATED.name()))
                .mapToLong(CallTree.HotMethod::total)
                .sum();
        double share = truncated / (double) Math.max(1, hot.total());
        if (share >= MANY_TRUNCATED) {
            report.add(
                    INFO,
                    Units.percent(share) + " of the samples have a truncated stack",
                    "Their outer frames are missing from the flame graph."
                            + (scope.recording().origin().isOpenJ9()
                                    ? ""
                                    : " Record deeper stacks with -XX:FlightRecorderOptions:stackdepth=256."),
                    scope);
        }
    }
}
