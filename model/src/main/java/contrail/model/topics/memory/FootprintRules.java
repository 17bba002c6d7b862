package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.HeapLimit;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import contrail.model.topics.readings.Growth;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Memory that collections do not show: what grows outside the heap, what cannot fit into the container, and what histograms give. */
public final class FootprintRules {
    public static final List<Rule> ALL = List.of(
            Rule.of(
                    "native-memory",
                    "Memory outside the heap",
                    "The resident size, the native memory or the direct buffers only grow, by more than the heap accounts for.",
                    FootprintRules::growth,
                    Topic.FOOTPRINT),
            Rule.of(
                    "memory-limit",
                    "The container's memory",
                    "The process nearly fills its container's memory, or the heap's limit is above the container's.",
                    FootprintRules::limit,
                    Topic.FOOTPRINT),
            Rule.of(
                    "class-histogram",
                    "Class histograms",
                    "The heap grew between two class histograms. Under 16 MiB it is a note.",
                    FootprintRules::histograms,
                    Topic.FOOTPRINT));

    @Threshold(rule = "native-memory", meaning = "The bytes that must be added outside the heap")
    private static final long LEAST_BYTES = 128 << 20;

    @Threshold(rule = "memory-limit", meaning = "The share of the limit from which the resident size warns")
    private static final double NEARLY_FULL = 0.9;

    @Threshold(rule = "class-histogram", meaning = "The share by which the heap must grow for a warning")
    private static final double LEAST_GROWTH = 0.25;

    record Footprint(long fromBytes, long toBytes, @Nullable String part) {}

    private FootprintRules() {}

    /** The resident size also grows as the heap is first used, so the room that the heap had is taken off. */
    private static void growth(Scope scope, Rule.Report report) {
        MemorySeries series = MemorySeries.of(scope.recording());
        for (MemoryReadings.Kind kind :
                List.of(MemoryReadings.Kind.RESIDENT, MemoryReadings.Kind.NATIVE, MemoryReadings.Kind.DIRECT)) {
            for (Growth growth : Growth.in(series.size(kind), scope.range())) {
                TimeSeries.Extremes committed =
                        series.size(MemoryReadings.Kind.HEAP_COMMITTED).extremes(TimeRange.ALWAYS);
                double heapAtFirst = kind == MemoryReadings.Kind.NATIVE ? committed.low() : 0;
                double heapRoom = kind == MemoryReadings.Kind.DIRECT ? 0 : committed.high() - heapAtFirst;
                if ((kind == MemoryReadings.Kind.DIRECT || !committed.isEmpty())
                        && growth.added() - heapRoom >= Math.max(LEAST_BYTES, growth.from() / 10)) {
                    tellGrowth(HeapTroubles.within(scope, growth.window()), kind, growth, report);
                    return;
                }
            }
        }
    }

    private static void tellGrowth(Scope evidence, MemoryReadings.Kind kind, Growth growth, Rule.Report report) {
        Budget budget = Budget.of(evidence);
        Optional<Budget.Part> most = budget.parts().stream()
                .filter(part -> !part.name().equals(Budget.HEAP))
                .max(Comparator.comparingLong(Budget.Part::addedBytes))
                .filter(part -> 2 * part.addedBytes() > growth.added());
        long heap =
                MemorySeries.of(evidence.recording()).peakBytes(MemoryReadings.Kind.HEAP_COMMITTED, TimeRange.ALWAYS);
        String title = report.options().when(growth.window())
                + ", memory outside the heap grew, which suggests a native leak: the "
                + kind.label().toLowerCase(Locale.ROOT) + " went from " + Units.bytes(growth.from()) + " to "
                + Units.bytes(growth.to())
                + (heap > 0 ? " beside a heap of " + Units.bytes(heap) : "") + "."
                + most.filter(part -> !part.name().equals(Budget.REST))
                        .map(part -> " Most of that is " + part.name() + ".")
                        .orElse("");
        boolean isTracked = evidence.facts().all(MemoryReadings.class).stream()
                .anyMatch(one -> one.kind() == MemoryReadings.Kind.PART);
        String where = isTracked
                ? "Native memory that the JVM does not count is taken by libraries, as through JNI; \"Other\" has the direct buffers and Unsafe."
                : "Start the JVM with -XX:NativeMemoryTracking=summary to see which part it is.";
        String detail =
                "That is " + Units.bytes(growth.addedPerMinute()) + " a minute, without levelling off. " + where;
        report.about(new Footprint(
                        growth.from(), growth.to(), most.map(Budget.Part::name).orElse(null)))
                .add(Finding.Severity.WARNING, title, detail, evidence);
    }

    private static void limit(Scope scope, Rule.Report report) {
        Budget budget = Budget.of(scope);
        long heap = HeapLimit.of(scope.facts()).maxBytes();
        long limit = budget.limitBytes();
        String meaning = "The kernel kills the JVM at that limit, with no OutOfMemoryError. ";
        report.about(new Footprint(budget.residentBytes(), limit, null))
                .advising("Lower the heap's limit, or raise the container's.");
        if (limit > 0 && budget.residentBytes() >= NEARLY_FULL * limit) {
            report.add(
                    Finding.Severity.WARNING,
                    "The JVM takes " + Units.bytes(budget.residentBytes()) + " of its container's " + Units.bytes(limit)
                            + ".",
                    meaning,
                    scope);
        } else if (limit > 0 && heap > 0 && budget.residentBytes() > 0 && heap + budget.outsideHeapBytes() > limit) {
            report.add(
                    heap >= limit ? Finding.Severity.WARNING : Finding.Severity.INFO,
                    "A heap of up to " + Units.bytes(heap) + ", and " + Units.bytes(budget.outsideHeapBytes())
                            + " beside it, cannot fit into the container's " + Units.bytes(limit) + ".",
                    meaning,
                    scope);
        }
    }

    private static void histograms(Scope scope, Rule.Report report) {
        List<GrownClass> classes = GrownClass.in(scope);
        long from = classes.stream().mapToLong(one -> one.first().bytes()).sum();
        long to = classes.stream().mapToLong(one -> one.last().bytes()).sum();
        if (to <= from) {
            return;
        }
        CodeOwners owners = CodeOwners.of(scope.recording());
        Optional<GrownClass> own = classes.stream()
                .filter(one -> one.addedBytes() > 0
                        && one.name().contains(".")
                        && !owners.is(KnownFrames.JDK, new Method(one.name(), "", "")))
                .findFirst()
                .filter(one -> !one.equals(classes.getFirst()));
        String title = "Between the class histograms, the heap grew from " + Units.bytes(from) + " to "
                + Units.bytes(to) + ". " + grown(classes.getFirst()) + " grew most."
                + own.map(one -> " Outside the JDK, " + grown(one) + " did.").orElse("");
        boolean isLarge = to - from >= Math.max(LEAST_BYTES / 8, LEAST_GROWTH * from);
        report.about(new Footprint(from, to, own.orElse(classes.getFirst()).name()))
                .add(
                        isLarge ? Finding.Severity.WARNING : Finding.Severity.INFO,
                        title,
                        "A histogram does not show what keeps the objects, and one taken with -all counts garbage too. A heap dump shows both.",
                        scope);
    }

    private static String grown(GrownClass one) {
        return Names.simple(one.name()) + " (" + Units.count(one.addedInstances()) + " more, "
                + Units.bytes(one.addedBytes()) + ")";
    }
}
