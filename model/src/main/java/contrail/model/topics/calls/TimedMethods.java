package contrail.model.topics.calls;

import contrail.model.Cancellation;
import contrail.model.TimeRange;
import contrail.model.data.facts.MethodTimings;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the JVM's running totals into the calls of a range: the difference between the readings that enclose it. */
final class TimedMethods {
    /** The totals of a method's overloads at one time. */
    private record Reading(long nanos, int row, long calls, long totalNanos, long maxNanos) {
        static final Reading ZERO = new Reading(Long.MIN_VALUE, 0, 0, 0, 0);

        static Reading of(MethodTimings timings, int row) {
            long calls = Math.max(0, timings.calls().get(row));
            long mean = Math.max(0, timings.meanNanos().get(row));
            return new Reading(
                    timings.table().start(row),
                    row,
                    calls,
                    calls * mean,
                    Math.max(0, timings.maxNanos().get(row)));
        }

        Reading followedBy(Reading next) {
            if (next.nanos != nanos) {
                return next;
            }
            return new Reading(
                    nanos,
                    next.calls > calls ? next.row : row,
                    calls + next.calls,
                    totalNanos + next.totalNanos,
                    Math.max(maxNanos, next.maxNanos));
        }
    }

    private TimedMethods() {}

    /** Leaves out the methods that were not called. */
    static List<MethodTimes> of(MethodTimings timings, TimeRange range) {
        EventTable table = timings.table();
        int closing = Math.min(table.firstStartingAt(range.endNanos()), table.size() - 1);
        Map<Integer, Reading> before = lastReadings(timings, Math.min(range.startNanos(), table.start(closing)));
        List<MethodTimes> methods = new ArrayList<>();
        lastReadings(timings, table.start(closing)).forEach((method, last) -> {
            Reading earlier = before.getOrDefault(method, Reading.ZERO);
            // Totals start again when a method is timed anew.
            Reading first = earlier.calls > last.calls ? Reading.ZERO : earlier;
            if (last.calls > first.calls) {
                long total = Math.max(0, last.totalNanos - first.totalNanos);
                long max = last.maxNanos > first.maxNanos ? last.maxNanos : Column.ABSENT;
                methods.add(MethodTimes.timed(
                        table.symbols().text(method, "unknown"),
                        last.calls - first.calls,
                        total,
                        max,
                        new EventRef(table, last.row)));
            }
        });
        return methods;
    }

    private static Map<Integer, Reading> lastReadings(MethodTimings timings, long untilNanos) {
        Map<Integer, Reading> readings = new HashMap<>();
        int end = timings.table().firstStartingAt(untilNanos + 1);
        for (int row = 0; row < end; row++) {
            Cancellation.check();
            readings.merge(timings.method().getInt(row), Reading.of(timings, row), Reading::followedBy);
        }
        return readings;
    }
}
