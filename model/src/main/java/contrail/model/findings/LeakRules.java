package contrail.model.findings;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.facts.Topic;
import contrail.model.memory.Leak;
import contrail.model.stalls.Stalls;
import contrail.model.table.Frame;
import contrail.model.wording.LeakWording;
import contrail.model.wording.StallWording;
import java.util.Collections;
import java.util.List;

/** A live set that grows, and the trouble that follows from it. */
final class LeakRules {
    static final String ID = "memory-leak";

    /** A heap with more room than this is not why the collector works. */
    private static final double LEAST_FILLED_TO_BLAME = 0.5;

    /** With this much of the time in pauses, locks are held for long because their holders are stopped. */
    private static final double LEAST_PAUSED_TO_BLAME = 0.1;

    private LeakRules() {}

    static void leak(Scope scope, Rule.Report report) {
        Leak.of(scope).ifPresent(leak -> tell(scope.with(ThreadFilter.ALL), leak, report));
    }

    /**
     * Charges a leak with the collections and the lock waits that it caused, and gives it their severity, so that it
     * ranks before them. Findings about collections and a CPU that they fill count the same time, so
     * only the costliest is added.
     */
    static Finding charged(Finding finding, List<Finding> all, Scope scope) {
        boolean isTight = finding.rule().equals(ID)
                && Leak.of(scope)
                        .filter(leak -> leak.filled() >= LEAST_FILLED_TO_BLAME)
                        .isPresent();
        if (!isTight) {
            return finding;
        }
        TimeRange window = finding.evidence().range();
        long collecting = finding.costNanos();
        long waiting = 0;
        Finding.Severity severity = finding.severity();
        for (Finding other : all) {
            Scope evidence = other.evidence();
            if (!other.recorded()
                    || !window.touches(
                            evidence.range().startNanos(), evidence.range().endNanos())) {
                continue;
            }
            boolean isMuchPaused = Leak.pausedShare(evidence) >= LEAST_PAUSED_TO_BLAME;
            if (other.topic() == Topic.COLLECTIONS || other.topic() == Topic.PAUSES) {
                collecting = Math.max(collecting, other.costNanos());
                severity = Collections.max(List.of(severity, other.severity()));
            } else if (isMuchPaused
                    && other.topic() == Topic.CPU_LOAD
                    && other.severity() == Finding.Severity.WARNING) {
                collecting = Math.max(collecting, other.costNanos());
            } else if (isMuchPaused && other.rule().equals("lock-contention")) {
                waiting += other.costNanos();
            }
        }
        return new Finding(
                ID,
                severity,
                finding.title(),
                finding.detail(),
                true,
                finding.topic(),
                finding.evidence(),
                collecting + waiting,
                finding.stack(),
                finding.holderStack(),
                finding.stall());
    }

    /** A leak's own finding says how full the heap is, and at the limit also what the collector costs. */
    static boolean explains(Finding finding, Scope scope) {
        boolean isFull = finding.rule().equals("heap-full");
        if (!finding.recorded() || !(isFull || finding.rule().equals("gc-overhead"))) {
            return false;
        }
        TimeRange time = finding.evidence().range();
        return Leak.of(scope)
                .filter(leak -> leak.filled() >= LEAST_FILLED_TO_BLAME && (isFull || leak.atLimit()))
                .filter(leak -> leak.window().touches(time.startNanos(), time.endNanos()))
                .isPresent();
    }

    private static void tell(Scope scope, Leak leak, Rule.Report report) {
        Scope evidence = scope.with(leak.window());
        double paused = Leak.pausedShare(evidence) * leak.window().lengthNanos();
        long cost = Math.round(paused * BusyThreads.during(scope.recording(), leak.window()));
        LeakWording wording = new LeakWording(leak, scope.facts());
        String when = new StallWording(Stalls.of(scope), report.options()).when(leak.window());
        List<Frame> stack =
                wording.example().map(object -> object.allocation().stack()).orElse(List.of());
        report.add(
                leak.atLimit() ? Finding.Severity.CRITICAL : Finding.Severity.WARNING,
                wording.verdict(when),
                wording.detail(Math.round(paused)),
                evidence,
                Rule.Loss.of(cost, stack));
    }
}
