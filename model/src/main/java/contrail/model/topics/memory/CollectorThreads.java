package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.Origin;
import contrail.model.data.facts.CollectorCpu;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import java.util.List;

/** Dumps show no collections, but they do show what the collector's threads have used. */
final class CollectorThreads {
    @Threshold(rule = "gc-overhead", meaning = "With dumps alone, the cores that the collector's threads must use")
    private static final double LEAST_CORES = 0.5;

    private static final long SHORTEST_NANOS = 2_000_000_000L;

    record Figures(double cores) {}

    private CollectorThreads() {}

    /** On a large machine a core is little, so the collector must also use more than the program does. */
    static void check(Scope scope, Rule.Report report) {
        List<CollectorCpu> readings = scope.facts().all(CollectorCpu.class).stream()
                .filter(one -> scope.range().contains(one.timeNanos()))
                .toList();
        if (readings.isEmpty() || scope.recording().origin().kind() != Origin.Kind.THREAD_DUMP) {
            return;
        }
        CollectorCpu last = readings.getLast();
        CollectorCpu first = readings.size() > 1
                ? readings.getFirst()
                : new CollectorCpu(last.timeNanos() - last.uptimeNanos(), 0, 0);
        long nanos = last.timeNanos() - first.timeNanos();
        long used = last.cpuNanos() - first.cpuNanos();
        long byProgram = programNanos(scope, last.timeNanos()) - programNanos(scope, first.timeNanos());
        if (nanos >= SHORTEST_NANOS && used >= LEAST_CORES * nanos && used > byProgram) {
            TimeRange window = new TimeRange(readings.getFirst().timeNanos(), last.timeNanos());
            String title = (readings.size() > 1 ? report.options().when(window) : "Since the JVM started")
                    + ", the garbage collector's threads used " + Units.percent(used / (double) nanos)
                    + " of a core, more than the program's own.";
            String detail =
                    "The heap is probably too full or too small (inferred). A GC log or a recording shows which.";
            report.about(new Figures(used / (double) nanos))
                    .add(Finding.Severity.WARNING, title, detail, scope.with(window), Rule.Loss.of(used, List.of()));
        }
    }

    private static long programNanos(Scope scope, long dumpNanos) {
        return scope.facts().dumps().stream()
                .filter(dump -> dump.timeNanos() == dumpNanos)
                .flatMap(dump -> dump.entries().stream())
                .mapToLong(entry -> Math.max(0, entry.extras().cpuNanos()))
                .sum();
    }
}
