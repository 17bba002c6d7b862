package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.RunTables;
import contrail.model.TimeRange;
import contrail.model.cpu.CpuSeries;
import contrail.model.facts.CpuLoad;
import contrail.model.facts.ThreadLoad;
import contrail.model.table.EventTable;
import contrail.model.table.TableBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts the load per thread together: readings where they can be trusted, and estimates from samples elsewhere. */
final class ThreadLoads {
    /** A shorter stretch holds too few samples for an estimate. */
    private static final long SHORTEST_ESTIMATE_NANOS = 1_000_000_000;

    /** An estimate that a reading keeps from falling below {@code least}. */
    private record Estimate(int thread, TimeRange covered, double cores, double least) {}

    private final ThreadReadings readings;
    private final long coresPerUnit;
    private final SampledLoad sampled;
    private final TableBuilder loads;
    private final List<Estimate> estimates = new ArrayList<>();

    private ThreadLoads(RunTables tables, ThreadReadings readings, long coresPerUnit) {
        this.readings = readings;
        this.coresPerUnit = coresPerUnit;
        sampled = new SampledLoad(
                SampleTopics.chooseCpuSampler(tables), readings.threads().size());
        loads = new TableBuilder(ThreadLoad.TYPE, tables.symbols());
    }

    static EventTable of(RunTables tables, ThreadReadings readings, long coresPerUnit, CpuLoad process) {
        ThreadLoads loads = new ThreadLoads(tables, readings, coresPerUnit);
        readings.all().stream().filter(ThreadReadings.Reading::isPlain).forEach(loads::addMeasured);
        readings.all().stream().filter(reading -> !reading.isPlain()).forEach(loads::estimateFirst);
        if (!tables.openJ9() && tables.settings().isEnabled(ThreadReadings.TYPE)) {
            IntStream.range(1, readings.threads().size()).forEach(loads::estimateLast);
        }
        loads.addEstimates(process);
        return loads.loads.build();
    }

    private void addMeasured(ThreadReadings.Reading reading) {
        double cores = reading.share() * coresPerUnit;
        add(reading.thread(), reading.covered(), cores, false);
        sampled.calibrate(reading.thread(), reading.covered(), cores);
    }

    /** The average over a thread's life still bounds the recorded part: all its work or all its rest may lie there. */
    private void estimateFirst(ThreadReadings.Reading reading) {
        double cores = sampled.cores(reading.thread(), reading.covered());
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
        double cores = sampled.cores(thread, uncovered);
        if (cores > 0) {
            estimates.add(new Estimate(thread, uncovered, cores, 0));
        }
    }

    /** Samples also find threads that wait for a processor, so estimates are cut down to what the process used. */
    private void addEstimates(CpuLoad process) {
        Map<Long, List<Estimate>> byEnd =
                estimates.stream().collect(Collectors.groupingBy(estimate -> estimate.covered.endNanos()));
        for (List<Estimate> together : byEnd.values()) {
            TimeRange covered = together.stream()
                    .map(Estimate::covered)
                    .reduce(TimeRange::union)
                    .orElseThrow();
            double usedNanos = new CpuSeries(process).meanJvm(covered) * process.processors() * covered.lengthNanos();
            double estimatedNanos = together.stream()
                    .mapToDouble(estimate -> estimate.cores * estimate.covered.lengthNanos())
                    .sum();
            double scale = usedNanos > 0 ? Math.min(1, usedNanos / estimatedNanos) : 1;
            for (Estimate estimate : together) {
                add(estimate.thread, estimate.covered, Math.max(estimate.least, estimate.cores * scale), true);
            }
        }
    }

    private void add(int thread, TimeRange covered, double cores, boolean inferred) {
        loads.add(covered.startNanos(), covered.lengthNanos(), thread, 0)
                .set(ThreadLoad.CORES, Double.doubleToRawLongBits(cores))
                .set(ThreadLoad.INFERRED, inferred ? 1 : 0);
    }
}
