package contrail.model.topics.cpu;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.table.Bisection;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The process and machine readings as stretches of time, and their extremes per pixel. */
public record CpuSeries(CpuLoad load) {
    /** A reading that is this many usual intervals late covers only one interval. The time before that is a gap. */
    private static final int LATE = 5;

    private static final long SECOND = 1_000_000_000;

    /** The highest and lowest reading under each pixel; NaN where there is none. JVM is user plus system. */
    public record Envelope(float[] userMax, float[] jvmMin, float[] jvmMax, float[] machineMax) {}

    /** How many of a recording's readings are invalid. They are counted once. */
    public static long gapCount(Recording recording) {
        CpuSeries series = new CpuSeries(recording.facts().cpuLoad());
        return recording.index(
                CpuSeries.class,
                _ -> series.readingsIn(TimeRange.ALWAYS).filter(series::hasGap).count());
    }

    /** Where the time that a reading covers begins. */
    public long startOf(int reading) {
        long[] times = load.timeNanos();
        if (reading == 0) {
            long interval = times.length > 1 ? Math.min(times[1] - times[0], SECOND) : SECOND;
            return times[0] - interval;
        }
        long previous = times[reading - 1];
        if (reading == 1) {
            return previous;
        }
        long usual = Math.max(SECOND, previous - times[reading - 2]);
        boolean late = times[reading] - previous > LATE * usual;
        return late ? times[reading] - usual : previous;
    }

    public float jvm(int reading) {
        return load.jvmUser()[reading] + load.jvmSystem()[reading];
    }

    /** The JVM's mean share of the machine in the range; NaN without a reading. The first reading is no measurement. */
    public double meanJvm(TimeRange range) {
        double sum = 0;
        long covered = 0;
        for (int i = Math.max(1, firstAt(range.startNanos())); i < load.size() && startOf(i) < range.endNanos(); i++) {
            if (!Float.isNaN(jvm(i))) {
                long overlap = range.overlapNanos(startOf(i), load.timeNanos()[i]);
                sum += (double) jvm(i) * overlap;
                covered += overlap;
            }
        }
        return sum / covered;
    }

    public boolean hasGap(int reading) {
        return Float.isNaN(load.machineTotal()[reading]) || (Float.isNaN(jvm(reading)) && !load.isOfMachine());
    }

    /** The reading that covers the time, or -1. */
    public int readingAt(long nanos) {
        int reading = firstAt(nanos);
        return reading < load.size() && startOf(reading) <= nanos ? reading : -1;
    }

    /** The readings taken in the range. */
    public IntStream readingsIn(TimeRange range) {
        return IntStream.range(firstAt(range.startNanos()), firstAt(range.endNanos() + 1));
    }

    public Envelope envelope(TimeRange view, int pixels) {
        Envelope envelope = new Envelope(gaps(pixels), gaps(pixels), gaps(pixels), gaps(pixels));
        double scale = pixels / (double) Math.max(1, view.lengthNanos());
        for (int i = firstAt(view.startNanos()); i < load.size() && startOf(i) < view.endNanos(); i++) {
            int first = Math.min(pixels - 1, (int) ((view.clamp(startOf(i)) - view.startNanos()) * scale));
            int end = Math.clamp(
                    (long) ((view.clamp(load.timeNanos()[i]) - view.startNanos()) * scale), first + 1, pixels);
            for (int pixel = first; pixel < end; pixel++) {
                envelope.userMax[pixel] = higher(envelope.userMax[pixel], load.jvmUser()[i]);
                envelope.jvmMax[pixel] = higher(envelope.jvmMax[pixel], jvm(i));
                envelope.jvmMin[pixel] = lower(envelope.jvmMin[pixel], jvm(i));
                envelope.machineMax[pixel] = higher(envelope.machineMax[pixel], load.machineTotal()[i]);
            }
        }
        return envelope;
    }

    private int firstAt(long nanos) {
        return Bisection.firstWhere(load.size(), reading -> load.timeNanos()[reading] >= nanos);
    }

    private static float higher(float known, float value) {
        return Float.isNaN(known) || value > known ? value : known;
    }

    private static float lower(float known, float value) {
        return Float.isNaN(known) || value < known ? value : known;
    }

    private static float[] gaps(int pixels) {
        float[] values = new float[pixels];
        Arrays.fill(values, Float.NaN);
        return values;
    }
}
