package contrail.model.topics.cpu;

import static contrail.model.rules.Finding.Severity.WARNING;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.CpuLoad;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Units;
import contrail.model.rules.BusyThreads;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.topics.memory.HeapTroubles;
import contrail.model.topics.memory.PauseTotal;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.Measure;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A full machine, and a thread that never lets go of its core. */
public final class CpuRules {
    public static final List<Rule> ALL = List.of(Rule.of(
            "cpu-saturation",
            "CPU saturation",
            "The machine or the container is full. It is a note if this JVM got what it wanted, or is a batch job that is level throughout.",
            CpuRules::saturation,
            Topic.CPU_LOAD));

    @Threshold(
            rule = "cpu-saturation",
            meaning = "The share of the machine, or of a core for one thread, that counts as full")
    private static final double FULL = 0.9;

    @Threshold(rule = "cpu-saturation", meaning = "How long it must stay full")
    private static final long SUSTAINED_NANOS = 5_000_000_000L;

    @Threshold(
            rule = "cpu-saturation",
            meaning = "If other processes fill it, the threads that must be ready to run and get no core")
    private static final double LEAST_STARVED = 0.5;

    @Threshold(rule = "cpu-saturation", meaning = "From this share in pauses, the collector is told instead")
    private static final double COLLECTING_SHARE = 0.25;

    private static final double THROUGHOUT = 0.75;

    record Saturation(long nanos, double jvmShare, boolean byOthers) {}

    private CpuRules() {}

    static void saturation(Scope scope, Rule.Report report) {
        CpuLoad load = scope.facts().cpuLoad();
        CpuSeries series = new CpuSeries(load);
        double quota = load.processors() > 0 && load.containerCores() < load.processors()
                ? load.containerCores() / load.processors()
                : 1;
        int[] readings = series.readingsIn(scope.range()).toArray();
        Streak streak = new Streak();
        for (int reading : readings) {
            if (load.machineTotal()[reading] >= FULL || series.jvm(reading) >= FULL * quota) {
                streak.add(series.startOf(reading), load.timeNanos()[reading]);
            }
        }
        TimeRange full = streak.longest;
        if (full.lengthNanos() >= SUSTAINED_NANOS && !isCollecting(scope, full)) {
            double jvm = series.readingsIn(new TimeRange(full.startNanos() + 1, full.endNanos()))
                    .mapToDouble(series::jvm)
                    .filter(Double::isFinite)
                    .average()
                    .orElse(Double.NaN);
            tellSaturation(scope.with(full), jvm, quota, isBatch(scope, full), report);
        }
    }

    /** Computing that is level throughout, and outside requests, shows no harm. */
    private static boolean isBatch(Scope scope, TimeRange full) {
        CodeOwners owners = CodeOwners.of(scope.recording());
        List<WorkSamples.Slice> slices = WorkSamples.computing(scope).stream()
                .filter(slice -> full.contains(slice.time()))
                .toList();
        long serving = slices.stream()
                .filter(slice -> SampledWork.isServing(slice.place().stack(), owners))
                .count();
        return full.lengthNanos() >= THROUGHOUT * scope.recording().watched().lengthNanos()
                && serving * 2 < slices.size();
    }

    /** A collector that fills the CPU has a finding of its own. */
    private static boolean isCollecting(Scope scope, TimeRange full) {
        return PauseTotal.in(scope.with(full)).shareOf(full) >= COLLECTING_SHARE
                && HeapTroubles.of(scope).explains(full);
    }

    private static void tellSaturation(Scope full, double jvmShare, double quota, boolean isBatch, Rule.Report report) {
        long nanos = full.range().lengthNanos();
        boolean byOthers = jvmShare < quota / 2;
        double runnable = BusyThreads.runnable(full);
        // A JVM that had next to nothing to run lost nothing to other processes.
        double cores = jvmShare * full.facts().cpuLoad().processors();
        boolean harmless = byOthers && runnable - cores < LEAST_STARVED;
        boolean isUnexplained = full.facts().cpuLoad().isOfMachine();
        String detail = "Load stayed at " + Units.percent(FULL) + " or more of the machine"
                + (quota < 1 ? " or of the container's limit" : "") + ". This JVM's share of the machine was "
                + (Double.isNaN(jvmShare) ? "not recorded" : Units.percent(jvmShare)) + ".";
        if (harmless) {
            detail += " Samples show that it got about as much CPU as it wanted.";
        } else if (isUnexplained) {
            detail += MachineRules.runQueue(full) + " Nothing here shows that it harmed this JVM.";
        } else if (isBatch) {
            detail += " It was so throughout, with little of it in requests, as in a batch job." + hotMethod(full);
        } else if (!byOthers) {
            detail += hotMethod(full);
        }
        double threads = byOthers ? Math.min(1, runnable) : BusyThreads.during(full.recording(), full.range());
        long cost = Double.isNaN(threads) ? nanos : Math.round(nanos * threads);
        report.about(new Saturation(nanos, jvmShare, byOthers))
                .add(
                        harmless || isBatch || isUnexplained ? Finding.Severity.INFO : WARNING,
                        saturatedBy(jvmShare, quota) + " for " + Units.duration(nanos),
                        detail,
                        full,
                        Rule.Loss.of(cost, List.of()));
    }

    /** Names the hottest method, and the user's own method that most samples are under. */
    private static String hotMethod(Scope scope) {
        String own = BusyThreads.busiestOwnMethod(scope)
                .map(method -> " The busiest of the application's own methods is " + method.sourceName() + ".")
                .orElse("");
        return HotMethods.of(scope, Measure.CPU).methods().stream()
                .findFirst()
                .map(method -> " Most samples are in " + method.name() + "." + own)
                .orElse("");
    }

    private static String saturatedBy(double jvmShare, double quota) {
        if (Double.isNaN(jvmShare)) {
            return "The CPU was saturated";
        }
        return jvmShare >= quota / 2 ? "This JVM saturated the CPU" : "Other processes saturated the CPU";
    }

    /** For the threads of which neither samples nor dumps say where they computed. */
    static void busyThreads(Scope scope, Rule.Report report) {
        ThreadLoad load = scope.facts().threadLoad();
        Map<Integer, Streak> streaks = new TreeMap<>();
        scope.forEachRow(load.table(), row -> {
            if (load.cores().getDouble(row) >= FULL && load.table().thread(row) != 0) {
                streaks.computeIfAbsent(load.table().thread(row), _ -> new Streak())
                        .add(
                                scope.range().clamp(load.table().start(row)),
                                scope.range().clamp(load.table().end(row)));
            }
        });
        streaks.keySet()
                .removeIf(thread -> StepRules.computed(scope).stream()
                        .anyMatch(work -> work.threads().includes(thread)));
        streaks.entrySet().stream()
                .filter(entry -> entry.getValue().longest.lengthNanos() >= SUSTAINED_NANOS)
                .sorted(Comparator.comparingLong(
                        entry -> -entry.getValue().longest.lengthNanos()))
                .limit(3)
                .forEach(entry -> {
                    Scope evidence =
                            new Scope(scope.recording(), entry.getValue().longest, ThreadFilter.of(entry.getKey()));

                    report.add(
                            WARNING,
                            scope.recording().maskedThreadName(entry.getKey()) + " kept a core busy for "
                                    + Units.duration(evidence.range().lengthNanos()),
                            "It used " + Units.percent(FULL) + " of a core or more without a break."
                                    + hotMethod(evidence),
                            evidence,
                            Rule.Loss.of(evidence.range().lengthNanos(), List.of()));
                });
    }

    /** The longest run of stretches that follow each other directly. */
    private static final class Streak {
        private TimeRange current = new TimeRange(Long.MIN_VALUE, Long.MIN_VALUE);
        private TimeRange longest = current;

        void add(long fromNanos, long toNanos) {
            current = TimeRange.between(fromNanos <= current.endNanos() ? current.startNanos() : fromNanos, toNanos);
            longest = current.lengthNanos() > longest.lengthNanos() ? current : longest;
        }
    }
}
