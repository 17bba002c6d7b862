package contrail.model.findings;

import static contrail.model.findings.Finding.Severity.CRITICAL;
import static contrail.model.findings.Finding.Severity.WARNING;
import static java.util.Objects.requireNonNullElse;

import contrail.model.Origin;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.Units;
import contrail.model.blocking.Deadlock;
import contrail.model.blocking.UnfinishedWaits;
import contrail.model.facts.ThreadDump;
import contrail.model.waits.LastDump;
import contrail.model.wording.DumpWording;
import contrail.model.wording.LockWording;
import contrail.model.wording.StallSummary;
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
                    .map(member -> link(member, recording))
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
            if (unfinished.waiters().stream()
                    .noneMatch(waiter -> told.contains(waiter.entry().thread()))) {
                tell(unfinished, scope, report);
            }
        }
    }

    private static void tell(UnfinishedWaits unfinished, Scope scope, Rule.Report report) {
        List<UnfinishedWaits.Waiter> waiters = unfinished.waiters();
        long silent = waiters.stream()
                .filter(waiter -> waiter.silentNanos() >= Alarm.LONG_WAIT_NANOS)
                .count();
        boolean onlyDumps = scope.recording().origin().kind() == Origin.Kind.THREAD_DUMP;
        boolean several = onlyDumps && unfinished.holder() != 0 && waiters.size() >= Alarm.FEWEST_CONTENDERS_IN_A_DUMP;
        boolean warns = silent > 1 || several;
        if (!warns && !onlyDumps) {
            return;
        }
        long longest = waiters.stream()
                .mapToLong(UnfinishedWaits.Waiter::silentNanos)
                .max()
                .orElseThrow();
        String length = longest == 0
                ? "Take a few more dumps, some seconds apart, to see whether they move."
                : "By then they had lasted up to " + Units.duration(longest) + " (inferred).";
        boolean lacksOwners = unfinished.holder() == 0
                && waiters.stream().anyMatch(waiter -> waiter.entry().state() == ThreadState.PARKED)
                && LastDump.of(scope).filter(ThreadDump::listsLockOwners).isEmpty();
        IntStream waiting = waiters.stream().mapToInt(waiter -> waiter.entry().thread());
        IntStream holder = IntStream.of(unfinished.holder()).filter(thread -> thread != 0);
        report.add(
                warns ? WARNING : Finding.Severity.INFO,
                LockWording.sentence(unfinished, scope.recording()) + ".",
                "Nothing shows that these waits ended. " + length
                        + (lacksOwners ? " " + StallSummary.OWNERS_ADVICE : ""),
                scope.with(ThreadFilter.of(IntStream.concat(holder, waiting))),
                Rule.Loss.of(
                        unfinished.silentNanos(), waiters.getFirst().entry().stack()));
    }

    private static String link(ThreadDump.Entry member, Recording recording) {
        String place = DumpWording.place(member, recording);
        String awaited = member.extras().awaitsClass()
                ? requireNonNullElse(member.lockClass(), "a class") + ", being initialised by "
                : requireNonNullElse(member.lockClass(), "a lock") + ", held by ";
        return recording.threadName(member.thread())
                + (Deadlock.givesUpInTime(member) ? " waits, with a timeout," : " waits") + place + " for " + awaited
                + recording.threadName(member.owner()) + (member.extras().ownerInferred() ? " (inferred)." : ".");
    }
}
