package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.model.ThreadInfo;
import contrail.model.TimeRange;
import contrail.model.Units;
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
final class CpuFacts {
    private static final long USUAL_THREAD_PERIOD_NANOS = 10_000_000_000L;

    private CpuFacts() {}

    static void add(RunTables tables, List<ThreadInfo> threads, TimeRange span, Facts.Builder facts) {
        EventTable table = tables.get("jdk.CPULoad");
        float[] user = fractions(table, "jvmUser");
        float[] system = fractions(table, "jvmSystem");
        if (tables.openJ9() && table.size() > 0 && user[0] == 0 && system[0] == 0) {
            user[0] = Float.NaN;
            system[0] = Float.NaN;
        }
        long quota = tables.firstNumber("jdk.ContainerConfiguration", "cpuQuota");
        long slice = tables.firstNumber("jdk.ContainerConfiguration", "cpuSlicePeriod");
        int hardware = Math.clamp(tables.firstNumber("jdk.CPUInformation", "hwThreads"), 0, Short.MAX_VALUE);
        facts.cpuLoad(new CpuLoad(
                IntStream.range(0, table.size()).mapToLong(table::start).toArray(),
                user,
                system,
                fractions(table, "machineTotal"),
                hardware,
                quota > 0 && slice > 0 ? quota / (double) slice : Double.NaN));

        long active = Math.max(
                tables.firstNumber("jdk.ContainerConfiguration", "effectiveCpuCount"),
                tables.firstNumber("datadog.AvailableProcessorCores", "availableProcessorCores"));
        long forced = forcedProcessors(tables);
        long divisor = tables.openJ9() ? 1 : forced > 0 ? forced : active > 0 ? active : hardware;
        if (divisor > 0) {
            facts.threadLoad(ThreadLoad.of(
                    threadLoad(tables, threads, span, divisor),
                    tables.openJ9() || forced > 0 || active > 0
                            ? null
                            : "Cores are inferred, taking the JVM to have used all "
                                    + Units.count(hardware, "hardware thread") + "."));
        }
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

    /** HotSpot's readings cover one period and are shares of its processors. OpenJ9's reach back to the last, and are in cores. */
    private static EventTable threadLoad(RunTables tables, List<ThreadInfo> threads, TimeRange span, long divisor) {
        EventTable table = tables.get("jdk.ThreadCPULoad");
        float[] user = fractions(table, "user");
        float[] system = fractions(table, "system");
        long setting = tables.settings().nanos("jdk.ThreadCPULoad", "period");
        long period = tables.openJ9()
                ? span.lengthNanos()
                : setting > 0 ? Math.min(setting, span.lengthNanos()) : USUAL_THREAD_PERIOD_NANOS;
        long[] last = new long[threads.size()];
        TableBuilder loads = new TableBuilder(ThreadLoad.TYPE, tables.symbols());
        for (int row = 0; row < table.size(); row++) {
            int thread = table.thread(row);
            long end = table.start(row);
            double cores = (user[row] + system[row]) * (double) divisor;
            boolean placeholder = tables.openJ9() && last[thread] == 0 && cores == 0;
            if (thread != 0 && !placeholder && !Double.isNaN(cores)) {
                long start = Math.min(
                        end,
                        Math.max(
                                Math.max(last[thread], end - period),
                                threads.get(thread).life(span).startNanos()));
                loads.add(start, end - start, thread, 0).set(0, Double.doubleToRawLongBits(cores));
            }
            last[thread] = end;
        }
        return loads.build();
    }
}
