package contrail.importers.jfr.topics;

import contrail.model.TimeRange;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.RowGroups;

/** Estimates a thread's load from its CPU samples, for the stretches that no reading covers. */
final class SampledLoad {
    /** With fewer samples in its measured time, a thread's own rate of samples is not known. */
    private static final int LEAST_SAMPLES_FOR_RATE = 50;

    private final Samples samples;
    private final RowGroups rowsByThread;
    private final double[] measuredNanos;
    private final long[] measuredSamples;

    SampledLoad(Samples samples, int threadCount) {
        this.samples = samples;
        rowsByThread = new RowGroups(samples.table().size(), threadCount, samples.table()::thread);
        measuredNanos = new double[threadCount];
        measuredSamples = new long[threadCount];
    }

    /** Samplers miss many of their ticks, so measured stretches tell how much CPU time a sample stands for. */
    void calibrate(int thread, TimeRange measured, double cores) {
        measuredNanos[thread] += cores * measured.lengthNanos();
        measuredSamples[thread] += count(thread, measured);
    }

    /** From 0 to 1. */
    double cores(int thread, TimeRange range) {
        boolean hasRate = measuredSamples[thread] >= LEAST_SAMPLES_FOR_RATE;
        double nanosPerSample =
                hasRate ? measuredNanos[thread] / measuredSamples[thread] : (double) samples.periodNanos();
        return Math.min(1, count(thread, range) * nanosPerSample / Math.max(1, range.lengthNanos()));
    }

    private long count(int thread, TimeRange range) {
        int first = rowsByThread.firstStartingAt(samples.table(), thread, range.startNanos());
        int end = rowsByThread.firstStartingAt(samples.table(), thread, range.endNanos());
        long count = 0;
        for (int index = first; index < end; index++) {
            count += samples.weight().get(rowsByThread.row(thread, index));
        }
        return count;
    }
}
