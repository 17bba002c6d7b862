package contrail.model.topics.cpu;

import contrail.model.Scope;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.table.EventTable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * One thread's use of the CPU.
 *
 * @param peakCores of the readings that overlap the range; NaN if there is none
 * @param cpuNanos each reading's load times its overlap with the range
 * @param inferredNanos the part of that time that is estimated from samples
 * @param samples the CPU samples that found it running
 */
public record ThreadCpu(int thread, double peakCores, long cpuNanos, long inferredNanos, long samples) {
    private static final Comparator<ThreadCpu> BY_SAMPLES = Comparator.comparingLong(ThreadCpu::samples)
            .thenComparingLong(ThreadCpu::cpuNanos)
            .reversed();

    private static final Comparator<ThreadCpu> BY_TIME =
            Comparator.comparingLong(ThreadCpu::cpuNanos).reversed().thenComparing(BY_SAMPLES);
    private static final Comparator<ThreadCpu> BY_PEAK = Comparator.<ThreadCpu>comparingDouble(
                    use -> use.hasReadings() ? use.peakCores : -1)
            .reversed()
            .thenComparing(BY_SAMPLES);

    /** Highest peak first. */
    public static List<ThreadCpu> byPeak(Scope scope) {
        return ranked(scope, BY_PEAK);
    }

    /** Most CPU time first. A range shorter than a reading is ranked by samples, which are finer. */
    public static List<ThreadCpu> busiest(Scope scope) {
        long longestReading = scope.facts().threadLoad().table().longestNanos();
        return ranked(scope, scope.range().lengthNanos() < longestReading ? BY_SAMPLES : BY_TIME);
    }

    /** Whether its load was measured. Otherwise it is known only from samples. */
    public boolean hasReadings() {
        return !Double.isNaN(peakCores);
    }

    private static List<ThreadCpu> ranked(Scope scope, Comparator<ThreadCpu> order) {
        return scope.cached(ThreadCpu.class, ThreadCpu::measure).stream()
                .sorted(order)
                .toList();
    }

    private static List<ThreadCpu> measure(Scope scope) {
        int count = scope.recording().threads().size();
        double[] peaks = new double[count];
        long[] nanos = new long[count];
        long[] inferred = new long[count];
        Arrays.fill(peaks, Double.NaN);
        ThreadLoad load = scope.facts().threadLoad();
        scope.forEachRow(load.table(), row -> {
            int thread = load.table().thread(row);
            double cores = load.cores().getDouble(row);
            // A few samples in a moment are no peak, so an estimate is spread over a second at least.
            double peak =
                    load.isInferred(row) ? cores * Math.min(1, load.table().duration(row) / 1e9) : cores;
            peaks[thread] = Double.isNaN(peaks[thread]) ? peak : Math.max(peaks[thread], peak);
            long used = Math.round(cores
                    * scope.loggedRange()
                            .overlapNanos(load.table().start(row), load.table().end(row)));
            nanos[thread] += used;
            inferred[thread] += load.isInferred(row) ? used : 0;
        });
        long[] samples = samplesByThread(scope);
        return scope.threadIds()
                .filter(thread -> !Double.isNaN(peaks[thread]) || samples[thread] > 0)
                .mapToObj(thread ->
                        new ThreadCpu(thread, peaks[thread], nanos[thread], inferred[thread], samples[thread]))
                .toList();
    }

    private static long[] samplesByThread(Scope scope) {
        long[] counts = new long[scope.recording().threads().size()];
        for (Samples samples : scope.facts().samples(Samples.Kind.CPU)) {
            EventTable table = samples.table();
            scope.forEachRow(
                    table, row -> counts[table.thread(row)] += samples.weight().get(row));
        }
        return counts;
    }
}
