package contrail.model.threads.stalls;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.TimeRange;
import java.util.ArrayList;
import java.util.List;

/**
 * A stretch in which one thread held a monitor while others waited for it.
 *
 * @param thread 0 for an unknown holder
 * @param blockedNanos the time that the waiters lost in it, added up
 */
public record MonitorHold(
        Monitor monitor, int thread, boolean inferred, TimeRange range, int mostWaiters, long blockedNanos) {
    /** The monitor's tenures in order of time. Those of all monitors add up to the total of {@link Blocking}. */
    public static List<MonitorHold> of(Scope scope, Monitor monitor) {
        Holders holders = Ownership.of(scope.recording()).holders(monitor.id());
        List<MonitorHold> tenures = new ArrayList<>();
        new WaitQueue(scope, monitor.id()).sweep((waiters, from, to) -> {
            Cancellation.check();
            for (int i = holders.stretchAt(from); i < holders.size() && holders.start(i) < to; i++) {
                TimeRange range = new TimeRange(Math.max(from, holders.start(i)), Math.min(to, holders.end(i)));
                append(
                        tenures,
                        new MonitorHold(
                                monitor,
                                holders.thread(i),
                                holders.isInferred(i),
                                range,
                                waiters,
                                waiters * range.lengthNanos()));
            }
        });
        return tenures;
    }

    private static void append(List<MonitorHold> tenures, MonitorHold next) {
        if (next.blockedNanos == 0) {
            return;
        }
        if (tenures.isEmpty() || !tenures.getLast().goesOnIn(next)) {
            tenures.add(next);
            return;
        }
        MonitorHold last = tenures.removeLast();
        tenures.add(new MonitorHold(
                last.monitor,
                last.thread,
                last.inferred,
                last.range.union(next.range),
                Math.max(last.mostWaiters, next.mostWaiters),
                last.blockedNanos + next.blockedNanos));
    }

    private boolean goesOnIn(MonitorHold next) {
        return thread == next.thread && inferred == next.inferred && range.endNanos() == next.range.startNanos();
    }
}
