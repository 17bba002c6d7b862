package contrail.model.blocking;

import contrail.model.Cancellation;
import contrail.model.Durations;
import contrail.model.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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
    public record Hold(Monitor monitor, int thread, long nanos, long inferredNanos) {}

    /** Costs a sweep over each monitor's waits, whatever the depth of its queue. */
    public static Blocking of(Scope scope) {
        Ownership ownership = Ownership.of(scope.recording());
        List<MonitorWaitTotals> bookings = ownership.monitors().parallelStream()
                .map(monitor -> new MonitorWaitTotals(scope, ownership, monitor))
                .filter(booking -> booking.time().count() > 0)
                .toList();
        Cancellation.check();
        Map<Integer, List<Blame>> blames = new TreeMap<>();
        bookings.forEach(booking -> booking.blames()
                .forEach(blame -> blames.computeIfAbsent(blame.thread(), _ -> new ArrayList<>())
                        .add(blame)));
        return new Blocking(
                scope,
                bookings.stream()
                        .mapToLong(booking -> booking.time().totalNanos())
                        .sum(),
                bookings.stream()
                        .map(booking -> new MonitorTime(booking.monitor(), booking.time()))
                        .sorted(Comparator.comparing(MonitorTime::time, Durations.LARGEST_FIRST))
                        .toList(),
                bookings.stream()
                        .flatMap(MonitorWaitTotals::waits)
                        .sorted(Comparator.comparingLong(Wait::nanos).reversed())
                        .toList(),
                bookings.stream()
                        .flatMap(MonitorWaitTotals::holds)
                        .sorted(Comparator.comparingLong(Hold::nanos).reversed())
                        .toList(),
                blames.values().stream()
                        .map(some -> new RootCause(scope, some))
                        .sorted(Comparator.comparingLong(RootCause::blockedNanos)
                                .reversed())
                        .toList());
    }
}
