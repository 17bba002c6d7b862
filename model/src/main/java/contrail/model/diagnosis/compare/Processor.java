package contrail.model.diagnosis.compare;

import contrail.model.Scope;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.Samples;
import contrail.model.data.text.Units;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.List;

/** What one side says about its use of the processors. */
final class Processor {
    /** A thread that is in this share of the samples that could be taken of it runs without a break. */
    private static final double BUSY_THREAD = 0.75;

    private static final double FULL = 0.88;
    private static final double SHARED = 0.15;
    private static final int FEWEST_READINGS = 3;
    /** With fewer samples than this, not even a doubling stands out. */
    static final int FEWEST_SAMPLES = 50;

    /** The sampler misses more of one run than of another, as when it has to wait for a processor. Past this factor, that is corrected. */
    private static final double OTHER_CATCH = 1.2;

    private final Side side;
    private final CpuLoad load;
    private final Series jvm;
    private final Series machine;
    private final long[] measuredNanos;
    private int readings;

    Processor(Side side) {
        this.side = side;
        load = side.facts().cpuLoad();
        jvm = side.series();
        machine = side.series();
        measuredNanos = new long[side.slices()];
        for (int i = 1; i < load.size(); i++) {
            addReading(
                    load.timeNanos()[i - 1],
                    load.timeNanos()[i],
                    load.jvmUser()[i] + load.jvmSystem()[i],
                    load.machineTotal()[i]);
        }
        fillGaps();
    }

    /** Whether the JVM measured the CPU time of the whole scope. */
    boolean isMeasured() {
        return load.processors() > 0 && side.scope().threads().isAll() && readings >= FEWEST_READINGS;
    }

    /** The JVM's own measure, which includes the compiler, the collector and the kernel. */
    Series measured() {
        return jvm;
    }

    /** The CPU time that a sample of weight 1 stands for; 0 if that is not known. */
    double nanosPerSample(Samples samples) {
        if (samples.periodNanos() > 0 || !isMeasured()) {
            return (double) samples.periodNanos();
        }
        double weight = weightsByThread(samples).values().doubleStream().sum();
        return weight == 0 ? 0 : jvm.total() / weight;
    }

    /** How much of the measured CPU time the samples stand for; NaN if that is not known, or there are too few to say. */
    double sampledShare() {
        double count = 0;
        double nanos = 0;
        for (Samples samples : side.facts().samples(Samples.Kind.CPU)) {
            double weight = weightsByThread(samples).values().doubleStream().sum();
            count += weight;
            nanos += weight * nanosPerSample(samples);
        }
        return isMeasured() && count >= FEWEST_SAMPLES ? nanos / jvm.total() : Double.NaN;
    }

    /** How many times more of the CPU time the sampler caught here than before; 1 if it caught about as much. */
    double catchFactor(Processor before) {
        double factor = sampledShare() / before.sampledShare();
        boolean differs = factor > 0 && Double.isFinite(factor) && Math.max(factor, 1 / factor) > OTHER_CATCH;
        return differs ? factor : 1;
    }

    /** How many of the baseline's CPU samples make one of the other side; 1 if that is not known. */
    static double samplesBeforePerSampleAfter(Scope before, Scope after) {
        Processor old = new Processor(new Side(before, Per.SECOND));
        Processor now = new Processor(new Side(after, Per.SECOND));
        double ratio = now.nanosPerCpuSample() / old.nanosPerCpuSample() / now.catchFactor(old);
        return ratio > 0 && Double.isFinite(ratio) ? ratio : 1;
    }

    private double nanosPerCpuSample() {
        return side.facts().samples(Samples.Kind.CPU).stream()
                .mapToDouble(this::nanosPerSample)
                .findFirst()
                .orElse(0);
    }

    /** Whether the program took all the CPU time that it could, so that more work per request cannot raise it. */
    boolean isSaturated() {
        double cores = Double.isNaN(load.containerCores())
                ? load.processors()
                : Math.min(load.containerCores(), load.processors());
        return (isMeasured() && jvm.total() >= FULL * cores * side.range().lengthNanos())
                || side.facts().samples(Samples.Kind.CPU).stream().anyMatch(this::isMostlyOfBusyThreads);
    }

    /** Whether other processes took enough of the machine in either run to slow it down. Warns if so. */
    static boolean isMachineShared(Sides sides) {
        double before = new Processor(sides.before()).othersShare();
        double after = new Processor(sides.after()).othersShare();
        boolean shared = Math.max(before, after) >= SHARED;
        if (shared) {
            sides.warnings()
                    .add(
                            "Other processes took up to " + Units.percent(Math.max(before, after))
                                    + " of the machine, so the CPU time in all, pauses and short waits must change by more to count.");
        }
        return shared;
    }

    private double othersShare() {
        return readings == 0 || load.processors() == 0
                ? 0
                : (machine.total() - jvm.total() / load.processors())
                        / side.range().lengthNanos();
    }

    /** Whether the machine was full, so that the program may have got less than it wanted. */
    boolean isMachineFull() {
        return readings > 0 && machine.total() >= FULL * side.range().lengthNanos();
    }

    /** Where the sampler missed much, a thread's part of the measured time shows that it was busy. */
    private boolean isMostlyOfBusyThreads(Samples samples) {
        double[] weights = weightsByThread(samples).values().toDoubleArray();
        double all = Arrays.stream(weights).sum();
        double measured = isMeasured() ? jvm.total() : 0;
        long length = side.range().lengthNanos();
        double busy = Arrays.stream(weights)
                .filter(weight -> weight * samples.periodNanos() >= BUSY_THREAD * length
                        || weight / all * measured >= FULL * length)
                .sum();
        return busy * 2 > all;
    }

    private Int2DoubleOpenHashMap weightsByThread(Samples samples) {
        Int2DoubleOpenHashMap weights = new Int2DoubleOpenHashMap();
        side.scope()
                .forEachRow(
                        samples.table(),
                        row -> weights.addTo(samples.table().thread(row), (double)
                                samples.weight().get(row)));
        return weights;
    }

    private void addReading(long startNanos, long endNanos, double jvmShare, double machineShare) {
        if (Double.isNaN(jvmShare + machineShare) || side.range().overlapNanos(startNanos, endNanos) == 0) {
            return;
        }
        readings++;
        for (int slice = side.sliceAt(startNanos); slice <= side.sliceAt(endNanos); slice++) {
            long nanos = side.slice(slice).overlapNanos(startNanos, endNanos);
            jvm.addUncounted(slice, jvmShare * load.processors() * nanos);
            machine.addUncounted(slice, machineShare * nanos);
            measuredNanos[slice] += nanos;
        }
    }

    /** The time before the first reading and after the last is taken to be like the rest. */
    private void fillGaps() {
        long measured = Arrays.stream(measuredNanos).sum();
        if (measured == 0) {
            return;
        }
        for (Series series : List.of(jvm, machine)) {
            double mean = series.total() / measured;
            for (int slice = 0; slice < side.slices(); slice++) {
                series.addUncounted(slice, mean * (side.slice(slice).lengthNanos() - measuredNanos[slice]));
            }
        }
    }
}
