package contrail.model.topics.jvm;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import java.util.ArrayList;
import java.util.List;

/**
 * How the kernel held the container to its CPU limit over some time.
 *
 * @param periods those in which the container had something to run
 * @param nanos added up over the processors, so it can be longer than the range
 * @param sinceStart whether the figures are totals since the container started; the range is then the reading's instant
 */
public record Throttling(TimeRange range, long periods, long throttledPeriods, long nanos, boolean sinceStart) {
    /** One for each two readings whose time overlaps the scope's. The first reading gives its totals. */
    public static List<Throttling> in(Scope scope) {
        EventTable table = JvmEvents.of(scope.facts(), JvmEvents.Kind.THROTTLING);
        List<Throttling> found = new ArrayList<>();
        for (int row = 0; row < table.size(); row++) {
            Throttling totals = totals(new EventRef(table, row));
            Throttling step = row == 0 ? totals : totals.since(totals(new EventRef(table, row - 1)));
            boolean overlaps = step.sinceStart
                    ? scope.range().contains(step.range.endNanos())
                    : scope.range().overlapNanos(step.range) > 0;
            if (overlaps && step.periods > 0 && step.throttledPeriods >= 0 && step.nanos >= 0) {
                found.add(step);
            }
        }
        return found;
    }

    public double share() {
        return throttledPeriods / (double) periods;
    }

    public Throttling plus(Throttling other) {
        return new Throttling(
                range.union(other.range),
                periods + other.periods,
                throttledPeriods + other.throttledPeriods,
                nanos + other.nanos,
                sinceStart);
    }

    private Throttling since(Throttling before) {
        return new Throttling(
                range.union(before.range),
                periods - before.periods,
                throttledPeriods - before.throttledPeriods,
                nanos - before.nanos,
                false);
    }

    private static Throttling totals(EventRef reading) {
        return new Throttling(
                new TimeRange(reading.start(), reading.start()),
                JvmEvents.amount(reading, JvmEvents.PERIODS),
                JvmEvents.amount(reading, JvmEvents.THROTTLED_PERIODS),
                JvmEvents.amount(reading, JvmEvents.THROTTLED_NANOS),
                true);
    }
}
