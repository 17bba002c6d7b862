package contrail.model.blocking;

import contrail.model.Durations;
import contrail.model.Names;
import contrail.model.Origin;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.Units;
import contrail.model.facts.Coverage;
import contrail.model.facts.Facts;
import contrail.model.facts.ThreadDump;
import contrail.model.facts.Topic;
import contrail.model.table.Column;
import java.util.ArrayList;
import java.util.List;

/**
 * All that a scope shows about locks.
 *
 * @param standstills waits that only a thread dump shows
 * @param parks waits for {@code java.util.concurrent} locks, whose owners are not recorded
 * @param headline the answer in a sentence
 */
public record Contention(
        Blocking blocking,
        List<Deadlock> deadlocks,
        List<UnfinishedWaits> standstills,
        List<WaitGroup> parks,
        String headline) {
    public static Contention of(Scope scope) {
        Blocking blocking = Blocking.of(scope);
        List<Deadlock> deadlocks = Deadlock.of(scope);
        List<UnfinishedWaits> standstills = UnfinishedWaits.of(scope);
        List<WaitGroup> parks = WaitGroup.lockParks(scope);
        return new Contention(
                blocking, deadlocks, standstills, parks, headline(blocking, deadlocks, standstills, parks) + ".");
    }

    /** What the recording cannot show about locks, a sentence each. */
    public List<String> limits() {
        Facts facts = blocking.scope().facts();
        Coverage monitors = facts.coverage(Topic.MONITOR_ENTERS);
        List<String> limits = new ArrayList<>();
        if (!monitors.recorded()) {
            limits.add("Monitor waits are not recorded. " + monitors.advice());
        } else if (monitors.thresholdNanos() != 0) {
            limits.add(
                    monitors.thresholdNanos() == Column.ABSENT
                            ? "The threshold for monitor waits is not recorded, so short ones may be missing."
                            : "Waits shorter than " + Units.duration(monitors.thresholdNanos()) + " are not recorded.");
        }
        limits.addAll(monitors.caveats());
        if (!facts.coverage(Topic.PARKS).recorded()) {
            limits.add("Waits for java.util.concurrent locks are not recorded.");
        }
        if (facts.dumps().stream().noneMatch(ThreadDump::complete)) {
            limits.add("There is no thread dump, so a deadlock or a wait that never ended may not show.");
        }
        return limits;
    }

    private static String headline(
            Blocking blocking, List<Deadlock> deadlocks, List<UnfinishedWaits> standstills, List<WaitGroup> parks) {
        Recording recording = blocking.scope().recording();
        if (!deadlocks.isEmpty()) {
            return deadlocks.getFirst().sentence(recording)
                    + (deadlocks.size() > 1 ? " (1 of " + deadlocks.size() + " deadlocks)" : "");
        }
        long parked = parks.isEmpty() ? 0 : parks.getFirst().time().totalNanos();
        for (UnfinishedWaits standstill : standstills) {
            // One silent thread may just have been idle, so alone it does not outrank what was recorded.
            if (standstill.waiters().size() > 1 && standstill.silentNanos() > Math.max(parked, blocking.totalNanos())) {
                return standstill.sentence(recording);
            }
        }
        if (parked > blocking.totalNanos()) {
            Durations time = parks.getFirst().time();
            return "Threads parked on " + Names.simple(parks.getFirst().name()) + " "
                    + Units.count(time.count(), "time") + ", for " + Units.duration(time.totalNanos())
                    + " in all; owner not recorded";
        }
        if (!blocking.rootCauses().isEmpty()) {
            RootCause first = blocking.rootCauses().getFirst();
            Blocking.MonitorTime worst = blocking.monitors().getFirst();
            if (first.blockedNanos() * 5 < blocking.totalNanos()) {
                return "Threads waited " + Units.duration(blocking.totalNanos()) + " in all, most for "
                        + worst.monitor().label() + " ("
                        + Units.duration(worst.time().totalNanos())
                        + "). No one holder is to blame: the largest cause has "
                        + Units.percent(first.blockedNanos() / (double) blocking.totalNanos());
            }
            return first.sentence();
        }
        if (!standstills.isEmpty()) {
            return standstills.getFirst().sentence(recording);
        }
        Coverage coverage = recording.facts().coverage(Topic.MONITOR_ENTERS);
        if (!coverage.recorded()) {
            return recording.origin().kind() == Origin.Kind.THREAD_DUMP
                    ? "The thread dump shows no thread waiting for a lock"
                    : "Monitor blocking is not recorded";
        }
        return "No monitor wait"
                + (coverage.thresholdNanos() > 0 ? " of " + Units.duration(coverage.thresholdNanos()) + " or more" : "")
                + " was recorded" + (blocking.scope().equals(Scope.of(recording)) ? "" : " in this selection");
    }
}
