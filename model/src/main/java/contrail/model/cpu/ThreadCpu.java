package contrail.model.cpu;

import contrail.model.Scope;
import contrail.model.facts.Samples;
import contrail.model.facts.ThreadLoad;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One thread's use of the CPU.
 *
 * @param peakCores of the readings that overlap the range; NaN if there is none
 * @param cpuNanos each reading's load times its overlap with the range
 * @param samples the CPU samples that found it running
 */
public record ThreadCpu(int thread, double peakCores, long cpuNanos, long samples) {
    private static final Comparator<ThreadCpu> BY_SAMPLES = Comparator.comparingLong(ThreadCpu::samples)
            .thenComparingLong(ThreadCpu::cpuNanos)
            .reversed();

    /** Highest peak first. */
    public static List<ThreadCpu> byPeak(Scope scope) {
        return measure(scope)
                .sorted(Comparator.<ThreadCpu>comparingDouble(use -> Double.isNaN(use.peakCores) ? 1 : -use.peakCores)
                        .thenComparing(BY_SAMPLES))
                .toList();
    }

    /** Most CPU time first. A range shorter than a reading is ranked by samples, which can tell it apart. */
    public static List<ThreadCpu> busiest(Scope scope) {
        boolean tooShort =
                scope.range().lengthNanos() < scope.facts().threadLoad().table().longestNanos();
        return measure(scope)
                .sorted(
                        tooShort
                                ? BY_SAMPLES
                                : Comparator.comparingLong(ThreadCpu::cpuNanos)
                                        .reversed()
                                        .thenComparing(BY_SAMPLES))
                .toList();
    }

    private static Stream<ThreadCpu> measure(Scope scope) {
        int count = scope.recording().threads().size();
        double[] peaks = new double[count];
        long[] nanos = new long[count];
        long[] samples = new long[count];
        Arrays.fill(peaks, -1);
        ThreadLoad load = scope.facts().threadLoad();
        scope.forEachRow(load.table(), row -> {
            int thread = load.table().thread(row);
            peaks[thread] = Math.max(peaks[thread], load.cores().getDouble(row));
            nanos[thread] += Math.round(load.cores().getDouble(row) * scope.clippedNanos(load.table(), row));
        });
        for (Samples some : scope.facts().samples(Samples.Kind.CPU)) {
            scope.forEachRow(
                    some.table(),
                    row -> samples[some.table().thread(row)] += some.weight().get(row));
        }
        return scope.threadIds()
                .filter(thread -> peaks[thread] >= 0 || samples[thread] > 0)
                .mapToObj(thread -> new ThreadCpu(
                        thread, peaks[thread] < 0 ? Double.NaN : peaks[thread], nanos[thread], samples[thread]));
    }
}
