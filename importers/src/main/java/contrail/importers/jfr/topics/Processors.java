package contrail.importers.jfr.topics;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.jfr.run.RunTables;
import contrail.model.TimeRange;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.text.Units;
import contrail.model.topics.cpu.CpuSeries;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How many processors the load figures are shares of. No JVM always records that, so the load of the threads is checked
 * against the load of the process.
 *
 * @param machine what the load of the process is a share of; 0 if not known
 * @param perThreadUnit how many cores a thread's load of 1 stands for; 0 if not known
 * @param limitCores what the JVM may use, or NaN if it has the whole machine or that is not recorded
 * @param machineNote says how far the machine's size is deduced; null if it is recorded
 * @param threadNote likewise for the cores of threads
 */
record Processors(
        int machine,
        long perThreadUnit,
        double limitCores,
        @Nullable String machineNote,
        @Nullable String threadNote) {
    /** With less CPU time than this, the rounding of the readings decides their ratio. */
    private static final double LEAST_NANOS = 1e9;
    /** The ratio of the two loads must be off by this factor before it overrules the recorded number. */
    private static final double CLEARLY_OFF = 1.5;
    /** The two loads are read at different moments, so their ratio can fall short of the true one by this much. */
    private static final double SLACK = 1.15;

    /** The load of the process and of its threads over the same time, each as shares times nanoseconds. */
    private record Sums(double process, double threads) {}

    static Processors of(RunTables tables, CpuLoad process, List<ThreadReadings.Reading> readings) {
        int hardware = Math.clamp(tables.firstNumber("jdk.CPUInformation", "hwThreads"), 0, Short.MAX_VALUE);
        Sums sums = sums(process, readings);
        return tables.openJ9() ? ofOpenJ9(hardware, sums) : ofHotSpot(tables, hardware, sums, readings);
    }

    /** OpenJ9 records the processors that it may use, but gives its load as a share of the host's. */
    private static Processors ofOpenJ9(int usable, Sums sums) {
        if (sums.threads < LEAST_NANOS || sums.process <= 0) {
            String note = "Cores are not known: OpenJ9 does not record the size of the host, and its threads' loads"
                    + " are too few to tell.";
            return new Processors(0, 1, Double.NaN, note, null);
        }
        double host = sums.threads / sums.process;
        if (host <= CLEARLY_OFF * usable) {
            return new Processors(usable, 1, Double.NaN, null, null);
        }
        int inferred = Math.clamp(Math.round(host), 1, Short.MAX_VALUE);
        String note = "The size of the host is inferred from the threads' own loads: about "
                + Units.count(inferred, "hardware thread") + ".";
        return new Processors(inferred, 1, usable > 0 ? usable : Double.NaN, note, null);
    }

    /** HotSpot divides a thread's load by the processors that the JVM may use, and records these only in a container. */
    private static Processors ofHotSpot(
            RunTables tables, int hardware, Sums sums, List<ThreadReadings.Reading> readings) {
        long quota = tables.firstNumber("jdk.ContainerConfiguration", "cpuQuota");
        long slice = tables.firstNumber("jdk.ContainerConfiguration", "cpuSlicePeriod");
        double limit = quota > 0 && slice > 0 ? quota / (double) slice : Double.NaN;
        long recorded = recordedProcessors(tables);
        if (recorded > 0) {
            return new Processors(hardware, recorded, limit, null, null);
        }
        long usable = mostProcessors(hardware, sums, readings);
        String which = usable == hardware ? "all " : Units.count(usable) + " of the ";
        String note = "Cores are inferred, taking the JVM to have used " + which
                + Units.count(hardware, "hardware thread") + ".";
        return new Processors(hardware, usable, limit, null, note);
    }

    /** No thread uses more than one core, and the threads use no more than their process. */
    private static long mostProcessors(int hardware, Sums sums, List<ThreadReadings.Reading> readings) {
        double highest = readings.stream()
                .mapToDouble(ThreadReadings.Reading::share)
                .max()
                .orElse(0);
        double most = Math.min(hardware, 1.01 / highest);
        double processNanos = sums.process * hardware;
        double byProcess = processNanos / sums.threads;
        if (processNanos >= LEAST_NANOS && byProcess * CLEARLY_OFF <= hardware) {
            most = Math.min(most, byProcess * SLACK);
        }
        return Math.min(hardware, Math.max(1, (long) most));
    }

    private static long recordedProcessors(RunTables tables) {
        long forced = Pattern.compile("-XX:ActiveProcessorCount=(\\d{1,5})")
                .matcher(requireNonNullElse(tables.firstText("jdk.JVMInformation", "jvmArguments"), ""))
                .results()
                .mapToLong(flag -> Long.parseLong(flag.group(1)))
                .reduce(0, (_, last) -> last);
        if (forced > 0) {
            return forced;
        }
        return Math.max(
                tables.firstNumber("jdk.ContainerConfiguration", "effectiveCpuCount"),
                tables.firstNumber("datadog.AvailableProcessorCores", "availableProcessorCores"));
    }

    private static Sums sums(CpuLoad process, List<ThreadReadings.Reading> readings) {
        List<ThreadReadings.Reading> plain =
                readings.stream().filter(ThreadReadings.Reading::isPlain).toList();
        TimeRange covered = plain.stream()
                .map(ThreadReadings.Reading::covered)
                .reduce(TimeRange::union)
                .orElse(new TimeRange(0, 0));
        double threads = plain.stream()
                .mapToDouble(reading -> reading.share() * reading.covered().lengthNanos())
                .sum();
        return new Sums(new CpuSeries(process).meanJvm(covered) * covered.lengthNanos(), threads);
    }
}
