package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Frame;
import contrail.model.rules.BusyThreads;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import java.util.List;
import java.util.Optional;

/** A live set that grows, and the trouble that follows from it. */
public final class LeakRules {
    public static final List<Rule> ALL = List.of(Rule.of(
                    "memory-leak",
                    "Memory leaks",
                    "What collections leave grows and does not level off. At the heap's limit it is critical.",
                    LeakRules::leak,
                    Topic.COLLECTIONS)
            .explaining(LeakRules::explains));

    @Threshold(rule = "memory-leak", meaning = "From this share of the heap, a leak explains collections")
    private static final double LEAST_FILLED_TO_BLAME = 0.5;

    @Threshold(rule = "memory-leak", meaning = "From this share in pauses, it also explains locks and a full CPU")
    private static final double LEAST_PAUSED_TO_BLAME = 0.1;

    private LeakRules() {}

    static void leak(Scope scope, Rule.Report report) {
        Leak.of(scope).ifPresent(leak -> tell(scope.with(ThreadFilter.ALL), leak, report));
    }

    /** A leak that fills the heap causes collections. Where those take much time, a full CPU and long holds of locks follow too. */
    private static boolean explains(Finding cause, Finding effect) {
        boolean isCollecting = effect.topic() == Topic.COLLECTIONS || effect.topic() == Topic.PAUSES;
        boolean followsPauses =
                effect.topic() == Topic.CPU_LOAD || effect.rule().equals("lock-contention");
        return cause.facts() instanceof Leak leak
                && leak.filled() >= LEAST_FILLED_TO_BLAME
                && cause.overlaps(effect)
                && (isCollecting || (followsPauses && Leak.pausedShare(effect.evidence()) >= LEAST_PAUSED_TO_BLAME));
    }

    /** The leak that has filled the heap at this time. Its own finding says how full that is. */
    static Optional<Leak> filling(Scope scope, TimeRange time) {
        return Leak.of(scope)
                .filter(leak ->
                        leak.filled() >= LEAST_FILLED_TO_BLAME && leak.window().touches(time));
    }

    private static void tell(Scope scope, Leak leak, Rule.Report report) {
        Scope evidence = scope.with(leak.window());
        double paused = Leak.pausedShare(evidence) * leak.window().lengthNanos();
        long cost = Math.round(paused * BusyThreads.during(scope.recording(), leak.window()));
        LeakWording wording = new LeakWording(leak, scope.facts());
        String when = report.options().when(leak.window());
        List<Frame> stack =
                wording.example().map(object -> object.allocation().stack()).orElse(List.of());
        report.about(leak)
                .add(
                        leak.atLimit() ? Finding.Severity.CRITICAL : Finding.Severity.WARNING,
                        wording.verdict(when),
                        wording.detail(Math.round(paused)),
                        evidence,
                        Rule.Loss.of(cost, stack));
    }
}
