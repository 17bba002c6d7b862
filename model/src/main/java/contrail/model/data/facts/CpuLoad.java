package contrail.model.data.facts;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Load of the process and the machine, as fractions of the machine. Each reading covers the time since the one before.
 * A placeholder, negative or missing value is NaN, and never a measurement.
 *
 * @param timeNanos ascending
 * @param processors what 100% stands for, or 0 if not recorded
 * @param containerCores the container's CPU limit, or NaN if there is none or it is not recorded
 * @param note null if the processors are recorded; otherwise says what is known of them
 */
public record CpuLoad(
        long[] timeNanos,
        float[] jvmUser,
        float[] jvmSystem,
        float[] machineTotal,
        int processors,
        double containerCores,
        @Nullable String note)
        implements Fact {

    private static final String OF_MACHINE = "The load is the whole machine's. The JVM's share is not recorded.";

    public static final CpuLoad NONE =
            new CpuLoad(new long[0], new float[0], new float[0], new float[0], 0, Double.NaN);

    public CpuLoad(
            long[] timeNanos,
            float[] jvmUser,
            float[] jvmSystem,
            float[] machineTotal,
            int processors,
            double containerCores) {
        this(timeNanos, jvmUser, jvmSystem, machineTotal, processors, containerCores, null);
    }

    /** For readings that say nothing of the JVM's own share. */
    public static CpuLoad ofMachine(long[] timeNanos, float[] machineTotal) {
        float[] unknown = new float[timeNanos.length];
        Arrays.fill(unknown, Float.NaN);
        return new CpuLoad(timeNanos, unknown, unknown, machineTotal, 0, Double.NaN, OF_MACHINE);
    }

    public boolean isOfMachine() {
        return OF_MACHINE.equals(note);
    }

    public int size() {
        return timeNanos.length;
    }

    @Override
    public CpuLoad moved(long shiftNanos, int[] threadMap) {
        long[] times = Arrays.stream(timeNanos).map(nanos -> nanos + shiftNanos).toArray();
        return new CpuLoad(times, jvmUser, jvmSystem, machineTotal, processors, containerCores, note);
    }
}
