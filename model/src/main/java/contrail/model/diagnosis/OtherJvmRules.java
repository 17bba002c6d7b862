package contrail.model.diagnosis;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.TimeRange;
import contrail.model.Workspace;
import contrail.model.data.facts.OtherJvms;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.Levels;
import contrail.model.threads.waits.PausedTime;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.wording.StallWording;
import contrail.model.topics.waiting.Relapse;
import contrail.model.topics.waiting.StallRules;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Calls that were slow because another JVM of the bundle stood still. No file says which JVM a call went to, so the times must. */
public final class OtherJvmRules {
    static final List<Rule> ALL = List.of(Rule.of(
                    "other-jvm",
                    "Other JVMs",
                    "Calls to a peer stalled during the trouble of another JVM that was opened with this one. That trouble is told first.",
                    OtherJvmRules::check)
            .explaining(
                    (cause, effect) -> effect.stall() != null && effect.stall().equals(cause.stall())));

    @Threshold(
            rule = "other-jvm",
            meaning = "The share of the callers' waiting that must lie inside the other JVM's trouble")
    private static final double LEAST_INSIDE = 0.7;

    @Threshold(rule = "other-jvm", meaning = "How far that share must lie above what chance would give")
    private static final double LEAST_EXCESS = 0.2;

    private static final int PARTS = 200;

    /** The other JVM, its finding, and how well the times fit. */
    public record Figures(String jvm, String rule, double inside, Finding cause) {}

    private OtherJvmRules() {}

    /** The JVM whose findings take in those of another comes first. Slow for a bundle. */
    public static List<Workspace> causeFirst(List<Workspace> workspaces, TextOptions options) {
        return workspaces.stream()
                .sorted(Comparator.comparing(workspace ->
                        OtherJvms.of(workspace.combined().facts()).isEmpty()
                                || Findings.of(Scope.of(workspace.combined()), options).stream()
                                        .noneMatch(finding -> finding.facts() instanceof Figures)))
                .toList();
    }

    private static void check(Scope scope, Rule.Report report) {
        OtherJvms others = OtherJvms.of(scope.facts());
        for (Stall stall : others.isEmpty() ? List.<Stall>of() : StallRules.warnings(scope)) {
            if (isCall(stall)) {
                Scope callers = Stalls.of(scope).evidence(stall);
                others.all().stream()
                        .flatMap(jvm -> Findings.bare(Scope.of(jvm), report.options()).stream())
                        .filter(OtherJvmRules::canHoldUp)
                        .flatMap(cause -> fit(callers, cause).stream())
                        .findFirst()
                        .ifPresent(fit -> tell(scope, stall, fit, report));
            }
        }
    }

    private static boolean isCall(Stall stall) {
        return Set.of(
                        Resource.Type.SOCKET_READ,
                        Resource.Type.RESPONSE,
                        Resource.Type.CONNECT,
                        Resource.Type.SOCKET_WRITE)
                .contains(stall.resource().type());
    }

    /** Two JVMs that both wait for a peer may wait for a third. */
    private static boolean canHoldUp(Finding finding) {
        boolean waitsForPeer =
                finding.stall() instanceof StallId stall && stall.resource().kind() == StallKind.IO;
        return finding.severity() != Finding.Severity.INFO
                && !waitsForPeer
                && (!finding.evidence().threads().isAll()
                        || finding.topic() == Topic.PAUSES
                        || finding.topic() == Topic.COLLECTIONS);
    }

    private static Optional<Figures> fit(Scope callers, Finding cause) {
        Recording other = cause.evidence().recording();
        Levels grid = new Levels(callers.recording().span().clamp(other.extent()), PARTS);
        double waited = 0;
        double inside = 0;
        double chance = 0;
        for (int part = 0; part < PARTS; part++) {
            TimeRange range = grid.range(part, part);
            double trouble = trouble(cause, range);
            double waiting = (double) stalledNanos(callers, callers.range().clamp(range));
            waited += waiting;
            inside += waiting * trouble;
            chance += trouble / PARTS;
        }
        double share = inside / waited;
        return share >= LEAST_INSIDE && share - chance >= LEAST_EXCESS
                ? Optional.of(new Figures(other.name(), cause.rule(), share, cause))
                : Optional.empty();
    }

    /** The share of the range for which the finding's threads, or all of them, were held up. */
    private static double trouble(Finding cause, TimeRange range) {
        Scope evidence = cause.evidence();
        TimeRange during = evidence.range().clamp(range);
        long nanos = during.lengthNanos();
        if (evidence.threads().isAll()) {
            nanos = PausedTime.of(evidence.recording()).nanosIn(during.startNanos(), during.endNanos());
        } else if (cause.stall() != null) {
            nanos = stalledNanos(evidence, range);
        }
        return Math.min(1, nanos / (double) Math.max(1, range.lengthNanos()));
    }

    private static long stalledNanos(Scope threads, TimeRange range) {
        Lanes lanes = Lanes.of(threads.recording());
        return threads.threadIds()
                .mapToLong(thread -> lanes.lane(thread).stalledNanos(range))
                .sum();
    }

    private static void tell(Scope scope, Stall stall, Figures fit, Rule.Report report) {
        Stalls stalls = Stalls.of(scope);
        Finding cause = fit.cause;
        String own = new StallWording(stalls, report.options()).waiting(stall);
        String title = "In " + fit.jvm + ": " + cause.title() + " That held up "
                + OtherJvms.of(scope.facts()).ownName() + " (inferred). " + own;
        String detail = Units.percent(fit.inside)
                + " of the waiting here happened while the other JVM was held up, if their clocks agree. "
                + cause.detail();
        report.about(fit)
                .advising(cause.advice())
                .add(
                        cause.severity(),
                        title,
                        detail,
                        Relapse.evidence(stall, scope),
                        new Rule.Loss(
                                cause.costNanos(),
                                stall.stack(),
                                cause.holderStack().isEmpty() ? cause.stack() : cause.holderStack(),
                                stall.id()));
    }
}
