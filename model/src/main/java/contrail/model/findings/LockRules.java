package contrail.model.findings;

import static contrail.model.findings.Finding.Severity.CRITICAL;
import static contrail.model.findings.Finding.Severity.WARNING;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.Units;
import contrail.model.blocking.Deadlock;
import contrail.model.blocking.UnfinishedWaits;
import contrail.model.facts.ThreadDump;
import contrail.model.wording.LockWording;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What thread dumps show about locks. */
final class LockRules {

    private LockRules() {}

    static void deadlock(Scope scope, Rule.Report report) {
        Recording recording = scope.recording();
        for (Deadlock deadlock : Deadlock.of(scope)) {
            String detail = deadlock.members().stream()
                    .map(member -> recording.threadName(member.thread()) + " waits for "
                            + LockWording.lock(member, recording) + ", held by "
                            + recording.threadName(member.owner()) + ".")
                    .collect(Collectors.joining(" "));
            report.add(
                    CRITICAL,
                    LockWording.sentence(deadlock, recording),
                    detail,
                    scope.with(ThreadFilter.of(deadlock.everyone().mapToInt(ThreadDump.Entry::thread))),
                    Rule.Loss.of(0, deadlock.members().getFirst().stack()));
        }
    }

    /** Threads that wait in different places behind one holder are too few for a story each, and are told here. */
    static void unfinished(Scope scope, Rule.Report report) {
        StallRules.unfinished(scope, report);
        Set<Integer> told = StallRules.stories(scope).stream()
                .flatMap(story -> story.story().stalls().stream())
                .flatMap(stall -> stall.threads().chosen().boxed())
                .collect(Collectors.toSet());
        for (UnfinishedWaits unfinished : UnfinishedWaits.of(scope)) {
            List<UnfinishedWaits.Waiter> silent = unfinished.waiters().stream()
                    .filter(waiter -> waiter.silentNanos() >= Alarm.LONG_WAIT_NANOS)
                    .toList();
            if (silent.size() > 1
                    && silent.stream()
                            .noneMatch(waiter -> told.contains(waiter.entry().thread()))) {
                long longest = silent.stream()
                        .mapToLong(UnfinishedWaits.Waiter::silentNanos)
                        .max()
                        .orElseThrow();
                IntStream waiters = unfinished.waiters().stream()
                        .mapToInt(waiter -> waiter.entry().thread());
                IntStream holder = IntStream.of(unfinished.holder()).filter(thread -> thread != 0);
                report.add(
                        WARNING,
                        LockWording.sentence(unfinished, scope.recording()) + ".",
                        "Nothing shows that these waits ended. By then they had lasted up to " + Units.duration(longest)
                                + " (inferred).",
                        scope.with(ThreadFilter.of(IntStream.concat(holder, waiters))),
                        Rule.Loss.of(
                                unfinished.silentNanos(),
                                silent.getFirst().entry().stack()));
            }
        }
    }
}
