package contrail.importers.jfr.topics;

import contrail.importers.jfr.run.RecorderSettings;
import contrail.importers.jfr.run.Run;
import contrail.importers.jfr.run.RunTables;
import contrail.importers.meaning.BlockingMethods;
import contrail.model.ThreadState;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Frame;
import contrail.model.data.table.TableBuilder;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Chooses among the samplers, and tells CPU samples from wall-clock ones. */
final class SampleTopics {
    /** What async-profiler uses when its interval is recorded as 0. */
    private static final long DEFAULT_WALL_NANOS = 50_000_000;

    private static final long NEAR_NANOS = 500_000_000;
    private static final String EXECUTIONS = "jdk.ExecutionSample";

    private SampleTopics() {}

    static Coverage cpu(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        Samples cpu = chooseCpuSampler(run);
        facts.add(cpu);
        if (tables.has("jdk.CPUTimeSample")) {
            facts.add(executionsApartFrom(cpu, tables));
        }
        long nativePeriod = Math.max(0, tables.settings().nanos("jdk.NativeMethodSample", "period"));
        facts.add(samples(Samples.Kind.NATIVE, tables.get("jdk.NativeMethodSample"), RunTables.NO_FIELD, nativePeriod));
        return new EventCoverage(tables, EXECUTIONS).byData(!cpu.isEmpty());
    }

    /** The CPU-time sampler may have run for a part of the recording only. The other sampler stands in for the rest. */
    private static Samples executionsApartFrom(Samples cpuTime, RunTables tables) {
        EventTable timed = cpuTime.table();
        EventTable executions = tables.get(EXECUTIONS);
        EventTable rest = executions.filtered(row -> !hasRowNear(timed, executions.start(row)));
        long period = executionPeriod(tables.settings());
        if (period == 0 || cpuTime.periodNanos() == 0) {
            return samples(Samples.Kind.CPU, rest, RunTables.NO_FIELD, period);
        }
        // Sets are added up by weight, so these count in the other's period. Fractions are carried from row to row.
        double ratio = period / (double) cpuTime.periodNanos();
        Column weights = Column.of(rest.size(), row -> Math.round((row + 1) * ratio) - Math.round(row * ratio));
        return new Samples(Samples.Kind.CPU, rest, weights, Column.constant(rest.size(), 0), cpuTime.periodNanos());
    }

    private static boolean hasRowNear(EventTable table, long nanos) {
        int row = table.firstStartingAt(nanos - NEAR_NANOS);
        return row < table.size() && table.start(0) <= nanos && table.start(row) <= nanos + NEAR_NANOS;
    }

    static Coverage wallClock(Run run, Facts.Builder facts) {
        RunTables tables = run.tables();
        long period = wallPeriod(tables.settings());
        List<Samples> sets = new ArrayList<>();
        if (executionsHoldWallSamples(tables)) {
            sets.add(wall(tables.get(EXECUTIONS).filtered(isCpuSample(tables).negate()), RunTables.NO_FIELD, period));
        }
        sets.add(wall(tables.get("profiler.WallClockSample"), "samples", period));
        sets.add(wall(tables.get("datadog.MethodSample"), "weight", datadogPeriod(tables, "wallInterval")));
        sets.forEach(facts::add);
        return new Coverage(anyHasRows(sets), 0, "Record with async-profiler: asprof -e wall -o jfr.", List.of());
    }

    static Coverage allocation(Run run, Facts.Builder facts) {
        List<Samples> sets = chooseAllocationSampler(run);
        sets.forEach(facts::add);
        return new EventCoverage(run.tables(), "jdk.ObjectAllocationSample")
                .unknownToOpenJ9()
                .byData(anyHasRows(sets));
    }

    private static boolean anyHasRows(List<Samples> sets) {
        return sets.stream().anyMatch(samples -> !samples.isEmpty());
    }

    static Samples chooseCpuSampler(Run run) {
        RunTables tables = run.tables();
        if (tables.openJ9()) {
            return WakeSamples.of(run).cpu();
        }
        EventTable executions = tables.get(EXECUTIONS);
        if (tables.has("jdk.CPUTimeSample")) {
            return cpuTime(tables.get("jdk.CPUTimeSample"));
        }
        if (executionsHoldWallSamples(tables)) {
            executions = executions.filtered(isCpuSample(tables));
        }
        EventTable datadog = tables.get("datadog.ExecutionSample");
        if (datadog.size() > executions.size()) {
            return samples(Samples.Kind.CPU, datadog, "weight", datadogPeriod(tables, "cpuInterval"));
        }
        return samples(Samples.Kind.CPU, executions, RunTables.NO_FIELD, executionPeriod(tables.settings()));
    }

    /** Unless it batches them, async-profiler writes wall-clock samples with the type of CPU samples. */
    private static boolean executionsHoldWallSamples(RunTables tables) {
        return tables.profiler()
                && (tables.settings().samplesWallClock() || hasState(tables.get(EXECUTIONS), "STATE_SLEEPING"));
    }

    /** Where both kinds share a table, only the wall-clock samples have a thread state. */
    private static IntPredicate isCpuSample(RunTables tables) {
        EventTable executions = tables.get(EXECUTIONS);
        boolean onlyWall = tables.settings().samplesWallClock();
        return row -> !onlyWall && "STATE_DEFAULT".equals(executions.text("state", row));
    }

    private static long executionPeriod(RecorderSettings settings) {
        long period = Math.max(settings.nanos(EXECUTIONS, "period"), settings.nanos(EXECUTIONS, "interval"));
        return Math.max(0, period);
    }

    private static long wallPeriod(RecorderSettings settings) {
        long period = settings.nanos(EXECUTIONS, "wall");
        if (period <= 0 && settings.samplesWallClock()) {
            period = executionPeriod(settings);
        }
        return period > 0 ? period : DEFAULT_WALL_NANOS;
    }

    private static long datadogPeriod(RunTables tables, String field) {
        return Math.max(0, tables.firstNumber("datadog.DatadogProfilerConfig", field));
    }

    private static List<Samples> chooseAllocationSampler(Run run) {
        RunTables tables = run.tables();
        if (tables.has("jdk.ObjectAllocationSample")) {
            EventTable table = tables.get("jdk.ObjectAllocationSample");
            Column bytes = AllocationWeights.of(run, table);
            return List.of(new Samples(Samples.Kind.ALLOCATION, table, bytes, Column.constant(table.size(), 0), 0));
        }
        if (tables.openJ9()) {
            return List.of(allocationByThread(tables.get("jdk.ThreadAllocationStatistics")));
        }
        if (tables.has("datadog.ObjectSample")) {
            EventTable table = tables.get("datadog.ObjectSample");
            Column sizes = RunTables.numbers(table, "size");
            Column factors = RunTables.decimals(table, "weight");
            Column bytes =
                    Column.of(table.size(), row -> Math.round(Math.max(0, sizes.get(row)) * factors.getDouble(row)));
            return List.of(new Samples(Samples.Kind.ALLOCATION, table, bytes, Column.constant(table.size(), 0), 0));
        }
        return List.of(
                samples(Samples.Kind.ALLOCATION, tables.get("jdk.ObjectAllocationInNewTLAB"), "tlabSize", 0),
                samples(Samples.Kind.ALLOCATION, tables.get("jdk.ObjectAllocationOutsideTLAB"), "allocationSize", 0));
    }

    /** What each thread allocated between two of its running totals. Class and place are not recorded. */
    private static Samples allocationByThread(EventTable totals) {
        Column threads = totals.column("thread", Field.Type.THREAD);
        Column allocated = RunTables.numbers(totals, "allocated");
        Field bytes = new Field("weight", "Allocated since the total before", Field.Type.BYTES);
        TableBuilder steps = new TableBuilder(
                new EventType("allocation", "Allocation of a thread", List.of(), List.of(bytes)), totals.symbols());
        Map<Integer, Long> last = new HashMap<>();
        for (int row = 0; row < totals.size(); row++) {
            Long before = last.put(threads.getInt(row), allocated.get(row));
            if (before != null && before >= 0 && allocated.get(row) > before) {
                steps.add(totals.start(row), 0, threads.getInt(row), 0).set(bytes, allocated.get(row) - before);
            }
        }
        return samples(Samples.Kind.ALLOCATION, steps.build(), bytes.name(), 0);
    }

    private static boolean hasState(EventTable table, String state) {
        return IntStream.range(0, table.size()).anyMatch(row -> state.equals(table.text("state", row)));
    }

    private static Samples samples(Samples.Kind kind, EventTable table, String weightField, long periodNanos) {
        return new Samples(kind, table, weights(table, weightField), Column.constant(table.size(), 0), periodNanos);
    }

    private static Column weights(EventTable table, String field) {
        if (table.type().indexOf(field) < 0) {
            return Column.constant(table.size(), 1);
        }
        Column recorded = RunTables.numbers(table, field);
        return Column.of(table.size(), row -> Math.max(1, recorded.get(row)));
    }

    private static Samples cpuTime(EventTable all) {
        Column failed = RunTables.numbers(all, "failed");
        EventTable table = all.filtered(row -> failed.get(row) != 1);
        Column periods = RunTables.numbers(table, "samplingPeriod");
        long shortest = IntStream.range(0, table.size())
                .mapToLong(periods::get)
                .filter(nanos -> nanos > 0)
                .min()
                .orElse(0);
        Column weights = shortest == 0
                ? Column.constant(table.size(), 1)
                : Column.of(table.size(), row -> Math.max(1, Math.round(periods.get(row) / (double) shortest)));
        return new Samples(Samples.Kind.CPU, table, weights, Column.constant(table.size(), 0), shortest);
    }

    private static Samples wall(EventTable table, String weightField, long periodNanos) {
        Int2ObjectOpenHashMap<ThreadState> byStack = new Int2ObjectOpenHashMap<>();
        Column states =
                Column.of(table.size(), row -> stateOf(table, row, byStack).ordinal());
        return new Samples(Samples.Kind.WALL, table, weights(table, weightField), states, periodNanos);
    }

    private static ThreadState stateOf(EventTable table, int row, Int2ObjectOpenHashMap<ThreadState> byStack) {
        String state = RunTables.text(table, "state", row);
        if (state.endsWith("RUNNABLE")) {
            return ThreadState.RUNNING;
        }
        if (state.contains("BLOCKED") || state.equals("MONITOR_WAIT")) {
            return ThreadState.BLOCKED;
        }
        if (state.isEmpty() || state.endsWith("UNKNOWN") || state.endsWith("DEFAULT")) {
            return ThreadState.UNKNOWN;
        }
        return byStack.computeIfAbsent(
                table.stack(row), (int stack) -> whyOffCpu(table.symbols().frames(stack)));
    }

    /** Profilers see only that a thread is off the CPU. Its stack may say why. */
    private static ThreadState whyOffCpu(List<Frame> stack) {
        return stack.stream()
                .map(frame -> BlockingMethods.stateIn(frame.method().qualifiedName()))
                .filter(state -> state != ThreadState.UNKNOWN)
                .findFirst()
                .orElse(ThreadState.WAITING);
    }
}
