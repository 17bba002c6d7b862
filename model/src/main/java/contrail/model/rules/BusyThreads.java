package contrail.model.rules;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.NativeWork;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;

/** Estimates how many threads had work to do, to turn a pause or a full CPU into thread time that can be ranked. */
public final class BusyThreads {
    private static final long SECOND = 1_000_000_000;

    private static final int MOST_SAMPLES_READ = 2000;

    private BusyThreads() {}

    /** The mean number of threads that samples find running within one second, in and just around the window; at least 1. */
    public static double during(Recording recording, TimeRange window) {
        TimeRange around = new TimeRange(window.startNanos() - SECOND, window.endNanos() + SECOND);
        Map<Long, BitSet> bySecond = new HashMap<>();
        for (Samples samples : recording.facts().samples(Samples.Kind.CPU)) {
            EventTable table = samples.table();
            Scope.of(recording)
                    .with(around)
                    .forEachRow(
                            table,
                            row -> bySecond.computeIfAbsent(table.start(row) / SECOND, _ -> new BitSet())
                                    .set(table.thread(row)));
        }
        return bySecond.values().stream()
                .mapToInt(BitSet::cardinality)
                .average()
                .orElse(1);
    }

    /** How many threads samples find ready to run, on average; NaN if the samples cannot tell. */
    public static double runnable(Scope scope) {
        List<Samples> all = scope.facts().samples(Samples.Kind.CPU);
        if (all.isEmpty() || all.stream().anyMatch(samples -> samples.periodNanos() == 0)) {
            return Double.NaN;
        }
        LongSummaryStatistics nanos = new LongSummaryStatistics();
        all.forEach(samples -> scope.forEachRow(
                samples.table(), row -> nanos.accept(samples.weight().get(row) * samples.periodNanos())));
        return nanos.getSum() / (double) Math.max(1, scope.recordedRange().lengthNanos());
    }

    /** The method that is the innermost of the user's own in most samples. */
    public static Optional<Method> busiestOwnMethod(Scope scope) {
        CodeOwners owners = CodeOwners.of(scope.recording());
        Map<Method, Long> counts = new LinkedHashMap<>();
        for (Samples samples : NativeWork.withCpuSamples(scope.recording())) {
            List<EventRef> rows = scope.events(samples.table());
            for (int i = 0; i < rows.size(); i += 1 + rows.size() / MOST_SAMPLES_READ) {
                List<Method> own = owners.own(rows.get(i).stack());
                own.stream().limit(1).forEach(method -> counts.merge(method, 1L, Long::sum));
            }
        }
        return counts.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
    }
}
