package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.Run;
import contrail.model.TimeRange;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.RowGroups;
import contrail.model.data.table.TableBuilder;
import contrail.model.topics.cpu.CpuSeries;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts the load per thread together: readings where they can be trusted, and estimates from samples elsewhere. */
final class ThreadLoads {
    /** A shorter stretch holds too few samples for an estimate. */
    private static final long SHORTEST_ESTIMATE_NANOS = 1_000_000_000;

    /** The loads of the process and of its threads are read at different times, so their difference is not exact. */
    private static final double LEAST_UNMEASURED_SHARE = 0.2;

    /** OpenJ9 reads each thread at another time, so its estimates are made in common steps of this length. */
    private static final long STEP_NANOS = 5_000_000_000L;
    /** With fewer samples in its measured time, a thread's own rate of samples is not known. */
    private static final int LEAST_SAMPLES_FOR_RATE = 50;

    /** An estimate that a reading keeps from falling below {@code least}. Those of one round share the process's CPU time. */
    private record Estimate(int thread, TimeRange covered, double cores, double least, long round) {
        Estimate(int thread, TimeRange covered, double cores, double least) {
            this(thread, covered, cores, least, covered.endNanos());
        }
    }

    private final ThreadReadings readings;
    private final long coresPerUnit;
    private final TableBuilder loads;
    private final List<Estimate> estimates = new ArrayList<>();

    private final Samples samples;
    private final RowGroups rowsByThread;
    private final double[] measuredNanos;
    private final long[] measuredSamples;

    private ThreadLoads(Run run, ThreadReadings readings, long coresPerUnit) {
        this.readings = readings;
        this.coresPerUnit = coresPerUnit;
        int threadCount = readings.threads().size();
        samples = SampleTopics.chooseCpuSampler(run);
        rowsByThread = new RowGroups(samples.table().size(), threadCount, samples.table()::thread);
        measuredNanos = new double[threadCount];
        measuredSamples = new long[threadCount];
        loads = new TableBuilder(ThreadLoad.TYPE, run.tables().symbols());
    }

    static EventTable of(Run run, ThreadReadings readings, long coresPerUnit, CpuLoad process) {
        ThreadLoads loads = new ThreadLoads(run, readings, coresPerUnit);
        readings.all().stream().filter(ThreadReadings.Reading::isPlain).forEach(loads::addMeasured);
        readings.all().stream().filter(reading -> !reading.isPlain()).forEach(loads::estimateFirst);
        if (run.tables().openJ9()) {
            IntStream.range(1, readings.threads().size())
                    .filter(thread -> !readings.threads().get(thread).virtual())
                    .forEach(thread -> loads.estimateUnread(thread, run.span()));
        } else if (run.tables().settings().isEnabled(ThreadReadings.TYPE)) {
            IntStream.range(1, readings.threads().size()).forEach(loads::estimateLast);
        }
        loads.addEstimates(process, (double) run.tables().firstNumber("jdk.CPUInformation", "hwThreads"));
        return loads.loads.build();
    }

    private void addMeasured(ThreadReadings.Reading reading) {
        double cores = reading.share() * coresPerUnit;
        add(reading.thread(), reading.covered(), cores, false);
        // Samplers miss many of their ticks, so measured stretches tell how much CPU time a sample stands for.
        measuredNanos[reading.thread()] += cores * reading.covered().lengthNanos();
        measuredSamples[reading.thread()] += countSamples(reading.thread(), reading.covered());
    }

    /** The average over a thread's life still bounds the recorded part: all its work or all its rest may lie there. */
    private void estimateFirst(ThreadReadings.Reading reading) {
        double cores = sampledCores(reading.thread(), reading.covered());
        double least = 0;
        if (Double.isFinite(reading.unrecordedNanos())) {
            double average = Math.min(1, reading.share() * coresPerUnit);
            double stretch = 1
                    + reading.unrecordedNanos() / Math.max(1, reading.covered().lengthNanos());
            least = Math.max(0, 1 - (1 - average) * stretch);
            cores = Math.max(least, Math.min(cores, average * stretch));
        }
        if (cores > 0) {
            estimates.add(new Estimate(reading.thread(), reading.covered(), cores, least));
        }
    }

    /** No reading follows the last round. Virtual threads are left out, because readings count them as their carriers. */
    private void estimateLast(int thread) {
        TimeRange uncovered = readings.uncoveredEnd(thread);
        if (uncovered.lengthNanos() < SHORTEST_ESTIMATE_NANOS
                || readings.threads().get(thread).virtual()) {
            return;
        }
        double cores = sampledCores(thread, uncovered);
        if (cores > 0) {
            estimates.add(new Estimate(thread, uncovered, cores, 0));
        }
    }

    /** On OpenJ9 a thread's first reading is a placeholder, and none follows its last. */
    private void estimateUnread(int thread, TimeRange span) {
        for (TimeRange unread : List.of(readings.uncoveredStart(thread), readings.uncoveredEnd(thread))) {
            long from = unread.startNanos();
            while (from < unread.endNanos()) {
                long step = (from + SHORTEST_ESTIMATE_NANOS - span.startNanos()) / STEP_NANOS;
                long stepEnd = span.startNanos() + (step + 1) * STEP_NANOS;
                TimeRange piece = new TimeRange(
                        from, unread.endNanos() - stepEnd < SHORTEST_ESTIMATE_NANOS ? unread.endNanos() : stepEnd);
                double cores = sampledCores(thread, piece);
                if (cores > 0) {
                    estimates.add(new Estimate(thread, piece, cores, 0, step));
                }
                from = piece.endNanos();
            }
        }
    }

    /** Samples also find threads that wait for a processor, so estimates are cut down to what the process used beside its measured threads. */
    private void addEstimates(CpuLoad process, double hardwareThreads) {
        EventTable measured = loads.build();
        Map<Long, List<Estimate>> byRound = estimates.stream().collect(Collectors.groupingBy(Estimate::round));
        for (List<Estimate> together : byRound.values()) {
            TimeRange covered = together.stream()
                    .map(Estimate::covered)
                    .reduce(TimeRange::union)
                    .orElseThrow();
            double cores = process.processors() > 0
                    ? new CpuSeries(process).meanJvm(covered) * process.processors()
                    : hardwareThreads;
            double allNanos = cores * covered.lengthNanos();
            double usedNanos = Math.max(LEAST_UNMEASURED_SHARE * allNanos, allNanos - cpuNanosIn(measured, covered));
            double estimatedNanos = together.stream()
                    .mapToDouble(estimate -> estimate.cores * estimate.covered.lengthNanos())
                    .sum();
            double scale = usedNanos > 0 ? Math.min(1, usedNanos / estimatedNanos) : 1;
            for (Estimate estimate : together) {
                add(estimate.thread, estimate.covered, Math.max(estimate.least, estimate.cores * scale), true);
            }
        }
    }

    private static double cpuNanosIn(EventTable loads, TimeRange range) {
        Column cores = loads.column(ThreadLoad.CORES);
        double[] sum = {0};
        loads.forEachIn(
                range, row -> sum[0] += cores.getDouble(row) * range.overlapNanos(loads.start(row), loads.end(row)));
        return sum[0];
    }

    private void add(int thread, TimeRange covered, double cores, boolean inferred) {
        loads.add(covered.startNanos(), covered.lengthNanos(), thread, 0)
                .set(ThreadLoad.CORES, Double.doubleToRawLongBits(cores))
                .set(ThreadLoad.INFERRED, inferred ? 1 : 0);
    }

    /** Estimates a thread's load, from 0 to 1, from its CPU samples. */
    private double sampledCores(int thread, TimeRange range) {
        boolean hasRate = measuredSamples[thread] >= LEAST_SAMPLES_FOR_RATE;
        double nanosPerSample =
                hasRate ? measuredNanos[thread] / measuredSamples[thread] : (double) samples.periodNanos();
        return Math.min(1, countSamples(thread, range) * nanosPerSample / Math.max(1, range.lengthNanos()));
    }

    private long countSamples(int thread, TimeRange range) {
        int first = rowsByThread.firstStartingAt(samples.table(), thread, range.startNanos());
        int end = rowsByThread.firstStartingAt(samples.table(), thread, range.endNanos());
        long count = 0;
        for (int index = first; index < end; index++) {
            count += samples.weight().get(rowsByThread.row(thread, index));
        }
        return count;
    }
}
