package contrail.model.facts;

/**
 * Load of the process and the machine, as fractions of the machine. Each reading covers the time since the one before.
 * A placeholder, negative or missing value is NaN, and never a measurement.
 *
 * @param timeNanos ascending
 * @param processors what 100% stands for, or 0 if not recorded
 * @param containerCores the container's CPU limit, or NaN if there is none or it is not recorded
 */
public record CpuLoad(
        long[] timeNanos,
        float[] jvmUser,
        float[] jvmSystem,
        float[] machineTotal,
        int processors,
        double containerCores) {
    public static final CpuLoad NONE =
            new CpuLoad(new long[0], new float[0], new float[0], new float[0], 0, Double.NaN);

    public int size() {
        return timeNanos.length;
    }
}
