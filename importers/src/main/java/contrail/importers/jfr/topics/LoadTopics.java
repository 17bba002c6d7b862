package contrail.importers.jfr.topics;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.Units;
import contrail.model.facts.Coverage;
import contrail.model.facts.CpuLoad;
import contrail.model.facts.Facts;
import contrail.model.facts.ThreadLoad;
import contrail.model.table.Column;
import contrail.model.table.EventTable;
import contrail.model.table.TableBuilder;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** CPU load of the machine, the process and each thread. */
final class LoadTopics {
    private static final long USUAL_THREAD_PERIOD_NANOS = 10_000_000_000L;

    private LoadTopics() {}

    static Coverage cpuLoad(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        EventTable table = tables.get("jdk.CPULoad");
        float[] user = fractions(table, "jvmUser");
        float[] system = fractions(table, "jvmSystem");
        // OpenJ9's first reading is a placeholder.
        if (tables.openJ9() && table.size() > 0 && user[0] == 0 && system[0] == 0) {
            user[0] = Float.NaN;
            system[0] = Float.NaN;
        }
        long quota = tables.firstNumber("jdk.ContainerConfiguration", "cpuQuota");
        long slice = tables.firstNumber("jdk.ContainerConfiguration", "cpuSlicePeriod");
        double containerCores = quota > 0 && slice > 0 ? quota / (double) slice : Double.NaN;
        long[] times = IntStream.range(0, table.size()).mapToLong(table::start).toArray();
        float[] machine = fractions(table, "machineTotal");
        facts.add(new CpuLoad(times, user, system, machine, hardwareThreads(tables), containerCores));
        return new EventCoverage(tables, "jdk.CPULoad").byData(table.size() > 0);
    }

    static Coverage threadLoad(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        long coresPerUnit = knownCoresPerUnit(tables);
        String note = null;
        if (coresPerUnit <= 0) {
            coresPerUnit = hardwareThreads(tables);
            note = "Cores are inferred, taking the JVM to have used all " + Units.count(coresPerUnit, "hardware thread")
                    + ".";
        }
        boolean found = false;
        if (coresPerUnit > 0) {
            EventTable loads = loadsInCores(run, coresPerUnit);
            facts.add(ThreadLoad.of(loads, note));
            found = loads.size() > 0;
        }
        return new EventCoverage(tables, "jdk.ThreadCPULoad", "jdk.CPUInformation").byData(found);
    }

    /** Returns how many cores a thread's load of 1 stands for: one on OpenJ9, and all of the JVM's on HotSpot. */
    private static long knownCoresPerUnit(RunTables tables) {
        if (tables.openJ9()) {
            return 1;
        }
        long forced = forcedProcessors(tables);
        if (forced > 0) {
            return forced;
        }
        return Math.max(
                tables.firstNumber("jdk.ContainerConfiguration", "effectiveCpuCount"),
                tables.firstNumber("datadog.AvailableProcessorCores", "availableProcessorCores"));
    }

    private static int hardwareThreads(RunTables tables) {
        return Math.clamp(tables.firstNumber("jdk.CPUInformation", "hwThreads"), 0, Short.MAX_VALUE);
    }

    private static long forcedProcessors(RunTables tables) {
        return Pattern.compile("-XX:ActiveProcessorCount=(\\d{1,5})")
                .matcher(requireNonNullElse(tables.firstText("jdk.JVMInformation", "jvmArguments"), ""))
                .results()
                .mapToLong(flag -> Long.parseLong(flag.group(1)))
                .reduce(0, (_, last) -> last);
    }

    private static float[] fractions(EventTable table, String field) {
        Column column = RunTables.decimals(table, field);
        float[] values = new float[table.size()];
        for (int row = 0; row < values.length; row++) {
            float value = (float) column.getDouble(row);
            values[row] = value >= 0 && Float.isFinite(value) ? value : Float.NaN;
        }
        return values;
    }

    /** Returns the longest time that a reading covers. On OpenJ9, each reaches back to the thread's reading before. */
    private static long readingPeriod(RunTables tables, TimeRange span) {
        if (tables.openJ9()) {
            return span.lengthNanos();
        }
        long setting = tables.settings().nanos("jdk.ThreadCPULoad", "period");
        return setting > 0 ? Math.min(setting, span.lengthNanos()) : USUAL_THREAD_PERIOD_NANOS;
    }

    private static EventTable loadsInCores(Run run, long coresPerUnit) {
        RunTables tables = run.tables();
        List<ThreadInfo> threads = run.threads().build(tables);
        EventTable table = tables.get("jdk.ThreadCPULoad");
        float[] user = fractions(table, "user");
        float[] system = fractions(table, "system");
        long period = readingPeriod(tables, run.span());
        long[] last = new long[threads.size()];
        TableBuilder loads = new TableBuilder(ThreadLoad.TYPE, tables.symbols());
        for (int row = 0; row < table.size(); row++) {
            int thread = table.thread(row);
            long end = table.start(row);
            double cores = (user[row] + system[row]) * (double) coresPerUnit;
            boolean placeholder = tables.openJ9() && last[thread] == 0 && cores == 0;
            if (thread != 0 && !placeholder && !Double.isNaN(cores)) {
                long born = threads.get(thread).life(run.span()).startNanos();
                long earliest = Math.max(last[thread], end - period);
                long start = Math.min(end, Math.max(earliest, born));
                loads.add(start, end - start, thread, 0).set(ThreadLoad.CORES, Double.doubleToRawLongBits(cores));
            }
            last[thread] = end;
        }
        return loads.build();
    }
}
