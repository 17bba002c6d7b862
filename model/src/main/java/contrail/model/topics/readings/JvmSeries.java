package contrail.model.topics.readings;

import contrail.model.Recording;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.facts.JvmEvents.Kind;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The JVM's readings over time.
 *
 * @param classes those that are loaded at the time
 * @param compilerCores the time spent compiling since the reading before, as a share of the time that has passed
 * @param throttledShare the share of the container's periods since the reading before in which it was throttled
 * @param operations how long each VM operation took
 * @param safepointWaits how long each safepoint took to reach
 */
public record JvmSeries(
        TimeSeries threads,
        TimeSeries daemonThreads,
        TimeSeries classes,
        TimeSeries unloadedClasses,
        TimeSeries compilerCores,
        TimeSeries codeCacheBytes,
        TimeSeries throttledShare,
        TimeSeries operations,
        TimeSeries safepointWaits) {

    public static JvmSeries of(Recording recording) {
        return recording.index(JvmSeries.class, _ -> build(recording.facts()));
    }

    private static JvmSeries build(Facts facts) {
        EventTable threads = JvmEvents.of(facts, Kind.THREAD_COUNTS);
        EventTable classes = JvmEvents.of(facts, Kind.CLASS_COUNTS);
        EventTable compiler = JvmEvents.of(facts, Kind.COMPILER_COUNTS);
        EventTable throttling = JvmEvents.of(facts, Kind.THROTTLING);
        EventTable operations = JvmEvents.of(facts, Kind.OPERATIONS);
        EventTable waits = JvmEvents.of(facts, Kind.SAFEPOINT_WAITS);
        return new JvmSeries(
                series(threads, row -> value(threads, JvmEvents.LIVE_THREADS, row)),
                series(threads, row -> value(threads, JvmEvents.DAEMON_THREADS, row)),
                series(
                        classes,
                        row -> value(classes, JvmEvents.LOADED_CLASSES, row)
                                - JvmEvents.amount(new EventRef(classes, row), JvmEvents.UNLOADED_CLASSES)),
                series(classes, row -> value(classes, JvmEvents.UNLOADED_CLASSES, row)),
                series(
                        compiler,
                        row -> rise(compiler, JvmEvents.COMPILE_NANOS, row)
                                / (compiler.start(row) - compiler.start(Math.max(0, row - 1)))),
                codeCache(JvmEvents.of(facts, Kind.CODE_HEAPS)),
                series(
                        throttling,
                        row -> rise(throttling, JvmEvents.THROTTLED_PERIODS, row)
                                / Math.max(1, rise(throttling, JvmEvents.PERIODS, row))),
                series(operations, row -> (double) operations.duration(row)),
                series(waits, row -> (double) waits.duration(row)));
    }

    /** The parts of the cache are read one after the other, so their sum counts once all have been read. */
    private static TimeSeries codeCache(EventTable table) {
        Column names = table.column(JvmEvents.CODE_HEAP);
        long parts =
                IntStream.range(0, table.size()).map(names::getInt).distinct().count();
        Map<Integer, Long> used = new HashMap<>();
        List<Long> times = new ArrayList<>();
        List<Long> sums = new ArrayList<>();
        for (int row = 0; row < table.size(); row++) {
            used.put(names.getInt(row), new CodeHeap(new EventRef(table, row)).usedBytes());
            if (used.size() == parts) {
                times.add(table.start(row));
                sums.add(used.values().stream().mapToLong(Long::longValue).sum());
                used.clear();
            }
        }
        return TimeSeries.of(times.size(), times::get, index -> sums.get(index).doubleValue());
    }

    private static TimeSeries series(EventTable table, IntToDoubleFunction values) {
        return TimeSeries.of(table.size(), table::start, values);
    }

    private static double value(EventTable table, Field field, int row) {
        Long value = new EventRef(table, row).number(field);
        return value == null || value < 0 ? Double.NaN : value.doubleValue();
    }

    /** How much a total has risen since the row before; NaN for the first, and for a total that was reset. */
    private static double rise(EventTable table, Field field, int row) {
        double rise = row == 0 ? Double.NaN : value(table, field, row) - value(table, field, row - 1);
        return rise < 0 ? Double.NaN : rise;
    }
}
