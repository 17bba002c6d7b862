package contrail.model.topics.calls;

import contrail.model.Scope;
import contrail.model.data.Durations;
import contrail.model.data.facts.Calls;
import contrail.model.data.facts.MethodTimings;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The calls of one method that overlap a range, each counted whole.
 *
 * @param calls all of them
 * @param complete those with both an entry and an exit; only these have a known length
 * @param totalNanos the time inside the method, in which recursion counts once
 * @param table with {@code slowestRow}, the longest call, complete or not
 * @param maxNanos of the complete calls; {@code Column.ABSENT} if it is not known
 * @param isTimed whether these are the JVM's running totals, which have no single calls and no self time. The row is then a reading
 */
public record MethodTimes(
        String name,
        long calls,
        Durations complete,
        long totalNanos,
        long selfNanos,
        long maxNanos,
        int exceptions,
        boolean isTimed,
        EventTable table,
        int slowestRow) {

    /** Largest total first. */
    public static List<MethodTimes> of(Scope scope) {
        return scope.cached(MethodTimes.class, MethodTimes::rank);
    }

    static MethodTimes timed(String name, long calls, long totalNanos, long maxNanos, EventRef reading) {
        return new MethodTimes(
                name,
                calls,
                Durations.of(new LongArrayList()),
                totalNanos,
                0,
                maxNanos,
                0,
                true,
                reading.table(),
                reading.row());
    }

    /** False if no call has a known length. */
    public boolean hasTotal() {
        return isTimed ? totalNanos > 0 : complete.count() > 0;
    }

    public EventRef slowest() {
        return new EventRef(table, slowestRow);
    }

    private static List<MethodTimes> rank(Scope scope) {
        Map<String, Sum> sums = new HashMap<>();
        for (Calls calls : scope.facts().calls()) {
            EventTable table = calls.table();
            Int2ObjectOpenHashMap<Sum> byId = new Int2ObjectOpenHashMap<>();
            scope.forEachRow(table, row -> {
                int method = calls.method().getInt(row);
                Sum sum = byId.get(method);
                if (sum == null) {
                    sum = sums.computeIfAbsent(table.symbols().text(method, "unknown"), _ -> new Sum(table, row));
                    byId.put(method, sum);
                }
                sum.add(calls, row);
            });
        }
        Stream<MethodTimes> traced =
                sums.entrySet().stream().map(entry -> entry.getValue().finish(entry.getKey()));
        Stream<MethodTimes> timed = scope.facts().all(MethodTimings.class).stream()
                .filter(_ -> scope.threads().isAll())
                .flatMap(timings -> TimedMethods.of(timings, scope.range()).stream())
                .filter(method -> !sums.containsKey(method.name));
        return Stream.concat(traced, timed)
                .sorted(Comparator.comparingLong(MethodTimes::totalNanos)
                        .thenComparingLong(MethodTimes::calls)
                        .reversed()
                        .thenComparing(MethodTimes::name))
                .toList();
    }

    private static final class Sum {
        private final LongArrayList durations = new LongArrayList();
        /** By thread, the end of the time that is in the total already. A recursive call lies before it. */
        private final Int2LongOpenHashMap countedUntil = new Int2LongOpenHashMap();

        private int calls;
        private int exceptions;
        private long total;
        private long self;
        private EventTable slowestTable;
        private int slowestRow;
        private long slowestNanos;

        Sum(EventTable table, int row) {
            slowestTable = table;
            slowestRow = row;
            countedUntil.defaultReturnValue(Long.MIN_VALUE);
        }

        void add(Calls traced, int row) {
            EventTable table = traced.table();
            long duration = table.duration(row);
            calls++;
            exceptions += traced.threw().get(row) == 1 ? 1 : 0;
            if (duration > slowestNanos) {
                slowestNanos = duration;
                slowestTable = table;
                slowestRow = row;
            }
            if (traced.isComplete(row)) {
                durations.add(duration);
                self += Math.max(0, traced.selfNanos().get(row));
                long start = table.start(row);
                long from = Math.max(start, countedUntil.get(table.thread(row)));
                if (start + duration > from) {
                    total += start + duration - from;
                    countedUntil.put(table.thread(row), start + duration);
                }
            }
        }

        MethodTimes finish(String name) {
            Durations complete = Durations.of(durations);
            long max = durations.isEmpty() ? Column.ABSENT : complete.maxNanos();
            return new MethodTimes(
                    name, calls, complete, total, self, max, exceptions, false, slowestTable, slowestRow);
        }
    }
}
