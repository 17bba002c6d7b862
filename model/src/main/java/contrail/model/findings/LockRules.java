package contrail.model.findings;

import static contrail.model.findings.Finding.Severity.CRITICAL;
import static contrail.model.findings.Finding.Severity.WARNING;

import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.model.blocking.Blocking;
import contrail.model.blocking.Deadlock;
import contrail.model.blocking.RootCause;
import contrail.model.blocking.UnfinishedWaits;
import contrail.model.blocking.WaitGroup;
import contrail.model.facts.ThreadDump;
import contrail.model.wording.LockWording;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Deadlocks and contention. */
final class LockRules {
    private static final long STALL_NANOS = 500_000_000;
    /** Short waits matter when they add up to a second and to this share of the time. */
    private static final double STEADY_SHARE = 0.1;

    private LockRules() {}

    static void deadlock(Scope scope, Rule.Report report) {
        Recording recording = scope.recording();
        for (Deadlock deadlock : Deadlock.of(scope)) {
            String detail = deadlock.members().stream()
                    .map(member -> recording.threadName(member.thread()) + " waits for "
                            + Objects.requireNonNullElse(member.lockClass(), "a lock") + ", held by "
                            + recording.threadName(member.owner()) + ".")
                    .collect(Collectors.joining(" "));
            report.add(
                    CRITICAL,
                    LockWording.sentence(deadlock, recording),
                    detail,
                    scope.with(ThreadFilter.of(deadlock.everyone().mapToInt(ThreadDump.Entry::thread))));
        }
    }

    static void unfinished(Scope scope, Rule.Report report) {
        for (UnfinishedWaits unfinished : UnfinishedWaits.of(scope)) {
            LongSummaryStatistics silences = unfinished.waiters().stream()
                    .mapToLong(UnfinishedWaits.Waiter::silentNanos)
                    .filter(nanos -> nanos >= STALL_NANOS)
                    .summaryStatistics();
            if (silences.getCount() > 1) {
                report.add(
                        WARNING,
                        "Unfinished waits: " + LockWording.phrase(unfinished, scope.recording()),
                        LockWording.sentence(unfinished, scope.recording())
                                + ". Nothing shows that these waits ended. By then they had lasted up to "
                                + Units.duration(silences.getMax()) + " (inferred).",
                        scope.with(ThreadFilter.of(IntStream.concat(
                                IntStream.of(unfinished.holder()).filter(holder -> holder != 0),
                                unfinished.waiters().stream()
                                        .mapToInt(waiter -> waiter.entry().thread())))));
            }
        }
    }

    static void contention(Scope scope, Rule.Report report) {
        Blocking blocking = Blocking.of(scope);
        long longest = blocking.monitors().stream()
                .mapToLong(monitor -> monitor.time().maxNanos())
                .max()
                .orElse(0);
        if (matters(scope, blocking.totalNanos(), longest)) {
            List<RootCause> culprits = blocking.culprits();
            for (RootCause cause : culprits) {
                List<TimeRange> holds = cause.holds();
                report.add(
                        WARNING,
                        "Lock contention on " + cause.monitors().getFirst().label()
                                + (cause.thread() == 0
                                        ? ", holder not recorded"
                                        : ", caused by " + scope.recording().threadName(cause.thread())),
                        detail(cause, blocking),
                        scope.with(holds.getFirst().union(holds.getLast())));
            }
            if (culprits.isEmpty()) {
                report.add(
                        WARNING,
                        "Lock contention on "
                                + blocking.monitors().getFirst().monitor().label() + ", spread over many holders",
                        "Threads were blocked for " + Units.duration(blocking.totalNanos()) + " in all, "
                                + Units.duration(
                                        blocking.monitors().getFirst().time().totalNanos())
                                + " of it on this monitor. The longest wait was " + Units.duration(longest) + ".",
                        scope);
            }
        }
        WaitGroup.lockParks(scope).stream()
                .limit(1)
                .filter(parks ->
                        matters(scope, parks.time().totalNanos(), parks.time().maxNanos()))
                .forEach(parks -> report.add(
                        WARNING,
                        "Lock contention on " + Names.simple(parks.name()) + ", owner not recorded",
                        Units.count(parks.time().count(), "wait") + " took "
                                + Units.duration(parks.time().totalNanos()) + " in all, the longest "
                                + Units.duration(parks.time().maxNanos()) + ".",
                        scope.with(parks.longest().range())));
    }

    private static String detail(RootCause cause, Blocking blocking) {
        return LockWording.sentence(cause, blocking.scope().recording()) + ". That is "
                + Units.percent(cause.blockedNanos() / (double) blocking.totalNanos()) + " of the "
                + Units.duration(blocking.totalNanos()) + " that threads were blocked.";
    }

    private static boolean matters(Scope scope, long totalNanos, long longestNanos) {
        return longestNanos >= STALL_NANOS
                || totalNanos
                        >= Math.max(1e9, STEADY_SHARE * scope.recordedRange().lengthNanos());
    }
}
