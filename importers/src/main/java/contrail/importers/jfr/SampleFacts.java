package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.meaning.BlockingMethods;
import contrail.model.ThreadState;
import contrail.model.facts.Facts;
import contrail.model.facts.Samples;
import contrail.model.table.Column;
import contrail.model.table.EventTable;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Chooses among the samplers, and tells CPU samples from wall-clock ones. */
final class SampleFacts {
    /** What async-profiler uses when its interval is recorded as 0. */
    private static final long DEFAULT_WALL_NANOS = 50_000_000;

    private SampleFacts() {}

    static void add(RunTables tables, Facts.Builder facts) {
        Settings settings = tables.settings();
        EventTable executions = tables.get("jdk.ExecutionSample");
        long period = Math.max(
                0,
                Math.max(
                        settings.nanos("jdk.ExecutionSample", "period"),
                        settings.nanos("jdk.ExecutionSample", "interval")));
        long wallPeriod = LongStream.of(
                        settings.nanos("jdk.ExecutionSample", "wall"),
                        settings.samplesWallClock() ? period : 0,
                        DEFAULT_WALL_NANOS)
                .filter(nanos -> nanos > 0)
                .findFirst()
                .orElseThrow();
        if (tables.profiler() && (settings.samplesWallClock() || hasState(executions, "STATE_SLEEPING"))) {
            // Unbatched wall samples share their type with CPU samples, which then have no state.
            EventTable all = executions;
            IntPredicate isCpu = row -> !settings.samplesWallClock() && "STATE_DEFAULT".equals(all.text("state", row));
            facts.add(wall(all.filtered(isCpu.negate()), "", wallPeriod));
            executions = all.filtered(isCpu);
        }
        facts.add(wall(tables.get("profiler.WallClockSample"), "samples", wallPeriod));
        facts.add(wall(
                tables.get("datadog.MethodSample"),
                "weight",
                Math.max(0, tables.firstNumber("datadog.DatadogProfilerConfig", "wallInterval"))));

        if (tables.has("jdk.CPUTimeSample")) {
            facts.add(cpuTime(tables.get("jdk.CPUTimeSample")));
        } else if (tables.get("datadog.ExecutionSample").size() > executions.size()) {
            facts.add(samples(
                    Samples.Kind.CPU,
                    tables.get("datadog.ExecutionSample"),
                    "weight",
                    Math.max(0, tables.firstNumber("datadog.DatadogProfilerConfig", "cpuInterval"))));
        } else {
            facts.add(samples(Samples.Kind.CPU, executions, "", period));
        }
        facts.add(samples(
                Samples.Kind.NATIVE,
                tables.get("jdk.NativeMethodSample"),
                "",
                Math.max(0, settings.nanos("jdk.NativeMethodSample", "period"))));
        addAllocations(tables, facts);
    }

    private static void addAllocations(RunTables tables, Facts.Builder facts) {
        if (tables.has("jdk.ObjectAllocationSample")) {
            facts.add(samples(Samples.Kind.ALLOCATION, tables.get("jdk.ObjectAllocationSample"), "weight", 0));
        } else if (tables.has("datadog.ObjectSample")) {
            EventTable table = tables.get("datadog.ObjectSample");
            Column sizes = RunTables.numbers(table, "size");
            Column factors = RunTables.decimals(table, "weight");
            facts.add(new Samples(
                    Samples.Kind.ALLOCATION,
                    table,
                    Column.of(table.size(), row -> Math.round(Math.max(0, sizes.get(row)) * factors.getDouble(row))),
                    Column.constant(table.size(), 0),
                    0));
        } else {
            facts.add(samples(Samples.Kind.ALLOCATION, tables.get("jdk.ObjectAllocationInNewTLAB"), "tlabSize", 0));
            facts.add(samples(
                    Samples.Kind.ALLOCATION, tables.get("jdk.ObjectAllocationOutsideTLAB"), "allocationSize", 0));
        }
    }

    private static boolean hasState(EventTable table, String state) {
        return IntStream.range(0, table.size()).anyMatch(row -> state.equals(table.text("state", row)));
    }

    private static Samples samples(Samples.Kind kind, EventTable table, String weightField, long periodNanos) {
        Column weights = RunTables.numbers(table, weightField);
        return new Samples(
                kind,
                table,
                table.type().indexOf(weightField) < 0
                        ? Column.constant(table.size(), 1)
                        : Column.of(table.size(), row -> Math.max(1, weights.get(row))),
                Column.constant(table.size(), 0),
                periodNanos);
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
        return new Samples(
                Samples.Kind.CPU,
                table,
                Column.of(
                        table.size(),
                        row -> shortest == 0 ? 1 : Math.max(1, Math.round(periods.get(row) / (double) shortest))),
                Column.constant(table.size(), 0),
                shortest);
    }

    private static Samples wall(EventTable table, String weightField, long periodNanos) {
        Int2ObjectOpenHashMap<ThreadState> byStack = new Int2ObjectOpenHashMap<>();
        Column states = Column.of(table.size(), row -> {
            String state = requireNonNullElse(table.text("state", row), "");
            if (state.endsWith("RUNNABLE")) {
                return ThreadState.RUNNING.ordinal();
            } else if (state.contains("BLOCKED") || state.equals("MONITOR_WAIT")) {
                return ThreadState.BLOCKED.ordinal();
            }
            // Profilers see only that a thread is off the CPU. Its stack may say why.
            ThreadState why = byStack.computeIfAbsent(
                    table.stack(row),
                    (int stack) -> table.symbols().frames(stack).stream()
                            .map(frame -> BlockingMethods.stateIn(frame.method().qualifiedName()))
                            .filter(known -> known != ThreadState.UNKNOWN)
                            .findFirst()
                            .orElse(ThreadState.WAITING));
            return (state.isEmpty() || state.endsWith("UNKNOWN") || state.endsWith("DEFAULT")
                            ? ThreadState.UNKNOWN
                            : why)
                    .ordinal();
        });
        return new Samples(
                Samples.Kind.WALL,
                table,
                samples(Samples.Kind.WALL, table, weightField, 0).weight(),
                states,
                periodNanos);
    }
}
