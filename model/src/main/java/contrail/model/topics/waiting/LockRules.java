package contrail.model.topics.waiting;

import static contrail.model.rules.Finding.Severity.CRITICAL;
import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Topic;
import contrail.model.rules.Rule;
import contrail.model.rules.Status;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.wording.DumpWording;
import contrail.model.threads.wording.LockWording;
import java.util.List;
import java.util.stream.Collectors;

/** What thread dumps show about locks. */
public final class LockRules {
    public static final List<Rule> ALL = List.of(Rule.of(
            "deadlock",
            "Deadlocks",
            "A dump shows threads that wait in a ring, for locks or classes, which is critical. If all wait with a timeout, two dumps must show it.",
            LockRules::deadlock,
            Topic.THREAD_DUMPS));

    record Ring(int threads, int threadsBehind) implements Status.Permanent {}

    private LockRules() {}

    static void deadlock(Scope scope, Rule.Report report) {
        Recording recording = scope.recording();
        for (Deadlock deadlock : Deadlock.of(scope)) {
            String detail = deadlock.members().stream()
                    .map(member -> link(member, recording))
                    .collect(Collectors.joining(" "));
            report.about(new Ring(deadlock.members().size(), deadlock.behind().size()))
                    .add(
                            CRITICAL,
                            LockWording.sentence(deadlock, recording),
                            detail,
                            scope.with(ThreadFilter.of(deadlock.everyone().mapToInt(ThreadDump.Entry::thread))),
                            Rule.Loss.of(0, deadlock.members().getFirst().stack()));
        }
    }

    private static String link(ThreadDump.Entry member, Recording recording) {
        String place = DumpWording.place(member, recording);
        String awaited = member.extras().awaitsClass()
                ? requireNonNullElse(member.lockClass(), "a class") + ", being initialised by "
                : requireNonNullElse(member.lockClass(), "a lock") + ", held by ";
        return recording.maskedThreadName(member.thread())
                + (Deadlock.givesUpInTime(member) ? " waits, with a timeout," : " waits") + place + " for " + awaited
                + recording.maskedThreadName(member.owner()) + (member.extras().ownerInferred() ? " (inferred)." : ".");
    }
}
