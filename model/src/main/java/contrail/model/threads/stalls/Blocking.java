package contrail.model.threads.stalls;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.data.Durations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The monitor waits of a scope, clipped to its range and booked to those who caused them. The thread filter chooses
 * the waiters; holders may be any thread. Holds and root causes each add up to the total. Lists are largest first,
 * and thread 0 is an unknown holder.
 */
public record Blocking(
        Scope scope,
        long totalNanos,
        List<MonitorTime> monitors,
        List<Wait> waits,
        List<Hold> holds,
        List<RootCause> rootCauses) {
    public record MonitorTime(Monitor monitor, Durations time) {}

    /** The time that one thread waited for one monitor. */
    public record Wait(int thread, Monitor monitor, long nanos) {}

    /** The waiting time that built up while one thread held one monitor. */
    public record Hold(@Nullable Monitor monitor, int thread, long nanos, long inferredNanos) {}

    /** Costs a sweep over each monitor's waits, whatever the depth of its queue, and only once for a scope. */
    public static Blocking of(Scope scope) {
        return scope.cached(Blocking.class, Blocking::analyse);
    }

    private static Blocking analyse(Scope scope) {
        Ownership ownership = Ownership.of(scope.recording());
        Cancellation cancellation = Cancellation.ofThisThread();
        List<MonitorWaitTotals> totals = ownership.monitors().parallelStream()
                .map(monitor -> new MonitorWaitTotals(scope, ownership, monitor, cancellation))
                .filter(total -> total.time().count() > 0)
                .toList();
        long totalNanos =
                totals.stream().mapToLong(total -> total.time().totalNanos()).sum();
        List<MonitorTime> monitors = totals.stream()
                .map(total -> new MonitorTime(total.monitor(), total.time()))
                .sorted(Comparator.comparing(MonitorTime::time, Durations.LARGEST_FIRST))
                .toList();
        List<Wait> waits = totals.stream()
                .flatMap(MonitorWaitTotals::waits)
                .sorted(Comparator.comparingLong(Wait::nanos).reversed())
                .toList();
        List<Hold> holds = totals.stream()
                .flatMap(MonitorWaitTotals::holds)
                .sorted(Comparator.comparingLong(Hold::nanos).reversed())
                .toList();
        return new Blocking(scope, totalNanos, monitors, waits, holds, rootCauses(scope, totals));
    }

    private static List<RootCause> rootCauses(Scope scope, List<MonitorWaitTotals> totals) {
        Map<Integer, List<Blame>> blamesByThread = new TreeMap<>();
        for (MonitorWaitTotals total : totals) {
            for (Blame blame : total.blames()) {
                blamesByThread
                        .computeIfAbsent(blame.thread(), _ -> new ArrayList<>())
                        .add(blame);
            }
        }
        return blamesByThread.values().stream()
                .map(blames -> new RootCause(scope, blames))
                .sorted(Comparator.comparingLong(RootCause::blockedNanos).reversed())
                .toList();
    }

    /** The root causes that each account for at least a fifth of the waiting. */
    public List<RootCause> culprits() {
        return rootCauses.stream()
                .filter(cause -> cause.blockedNanos() * 5 >= totalNanos)
                .toList();
    }
}
