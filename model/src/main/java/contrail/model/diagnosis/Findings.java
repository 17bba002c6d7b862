package contrail.model.diagnosis;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.facts.FileTime;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Status;
import contrail.model.topics.calls.TraceRules;
import contrail.model.topics.cpu.CpuRules;
import contrail.model.topics.cpu.MachineRules;
import contrail.model.topics.cpu.StepRules;
import contrail.model.topics.exceptions.ExceptionRules;
import contrail.model.topics.jvm.DeathRules;
import contrail.model.topics.jvm.GrowthRules;
import contrail.model.topics.jvm.LimitRules;
import contrail.model.topics.jvm.ReportRules;
import contrail.model.topics.memory.FootprintRules;
import contrail.model.topics.memory.HeapRules;
import contrail.model.topics.memory.LeakRules;
import contrail.model.topics.memory.VmRules;
import contrail.model.topics.requests.RequestRules;
import contrail.model.topics.waiting.BacklogRules;
import contrail.model.topics.waiting.FailureRules;
import contrail.model.topics.waiting.LockRules;
import contrail.model.topics.waiting.SilenceRules;
import contrail.model.topics.waiting.StallRules;
import contrail.model.topics.waiting.VirtualRules;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/** Runs every rule. */
public final class Findings {
    /** Among findings that rank alike, those of an earlier rule come first. */
    public static final List<Rule> RULES = Stream.of(
                    DeathRules.ALL,
                    OtherJvmRules.ALL,
                    LockRules.ALL,
                    LeakRules.ALL,
                    StallRules.ALL,
                    BacklogRules.ALL,
                    SilenceRules.ALL,
                    FailureRules.ALL,
                    VirtualRules.ALL,
                    ExceptionRules.ALL,
                    StepRules.ALL,
                    CpuRules.ALL,
                    LimitRules.ALL,
                    VmRules.ALL,
                    HeapRules.ALL,
                    FootprintRules.ALL,
                    MachineRules.ALL,
                    ReportRules.ALL,
                    TraceRules.ALL,
                    GrowthRules.ALL,
                    RequestRules.ALL,
                    StartUp.ALL,
                    LossRules.ALL)
            .flatMap(List::stream)
            .toList();

    private Findings() {}

    /** With clock times in the system's zone. */
    public static List<Finding> of(Scope scope) {
        return of(scope, TextOptions.masked(ZoneId.systemDefault()));
    }

    /** The most severe first, among those the costliest, and "not recorded" last. */
    public static List<Finding> of(Scope scope, TextOptions options) {
        return scope.cached(Findings.class, options, _ -> check(scope, options));
    }

    private static List<Finding> check(Scope scope, TextOptions options) {
        if (!scope.range().touches(scope.recording().extent())) {
            return List.of();
        }
        List<Finding> ranked = ExceptionRules.withRises(
                RequestRules.withEffects(bare(scope, options), scope, options), scope, options);
        ranked.replaceAll(Findings::withStatus);
        if (!scope.facts().all(FileTime.class).isEmpty()) {
            ranked.replaceAll(finding -> finding.recorded()
                    ? finding.followedBy(
                            "", "The file holds no clock time, so times are inferred from when it was last changed.")
                    : finding);
        }
        if (!ranked.isEmpty() && ranked.getFirst().recorded()) {
            Gaps.unread(scope, ranked.getFirst().severity() == Finding.Severity.INFO)
                    .ifPresent(gap -> ranked.set(0, ranked.getFirst().followedBy(gap, "")));
        }
        return List.copyOf(ranked);
    }

    private static Finding withStatus(Finding finding) {
        boolean isNews = finding.status() == Status.ONGOING
                && finding.severity() != Finding.Severity.INFO
                && !(finding.facts() instanceof Status.Permanent);
        return isNews ? finding.followedBy(finding.status().sentence(), "") : finding;
    }

    /** What stands in place of a first finding when there is none. It is an all-clear only if everything was read. */
    public static String withoutFinding(Scope scope) {
        return Gaps.emptiness(scope)
                .map(reason -> "Cannot tell: " + reason + ".")
                .or(() -> Gaps.blindness(scope))
                .or(() -> Gaps.unread(scope, true).map(gap -> gap + " No rule found a problem in the rest."))
                .orElse("No rule found a problem in what was recorded.");
    }

    /** Whether the scope selects nothing that was recorded. */
    public static boolean isEmpty(Scope scope) {
        return Gaps.emptiness(scope).isPresent();
    }

    /** The findings as their rules tell them, without the sentences that are added to each. */
    static List<Finding> bare(Scope scope, TextOptions options) {
        return scope.cached(Ranking.class, options, _ -> Ranking.of(RULES, scope, options));
    }
}
