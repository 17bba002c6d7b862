package contrail.model.topics.cpu;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.JvmEvents;
import contrail.model.data.facts.MachineReadings;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventRef;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Threshold;
import contrail.model.topics.memory.HeapTroubles;
import contrail.model.topics.memory.VmRules;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A machine that swaps, or whose host takes its CPU away. Either makes every pause and every wait longer. */
public final class MachineRules {
    public static final List<Rule> ALL = List.of(
            Rule.of(
                            "swapping",
                            "Swapping",
                            "The machine swaps, in two readings or during a long pause.",
                            MachineRules::swapping)
                    .explaining(MachineRules::slowsDown),
            Rule.of(
                            "stolen-cpu",
                            "Stolen CPU",
                            "The machine's host takes its CPU, in two readings or during a long pause.",
                            MachineRules::stolen)
                    .explaining(MachineRules::slowsDown));

    @Threshold(rule = "swapping", meaning = "The bytes a second that must be swapped in and out")
    private static final long LEAST_SWAPPED = 1 << 20;

    @Threshold(rule = "stolen-cpu", meaning = "The share of the CPU that the host must take")
    private static final double LEAST_STOLEN = 0.1;

    record Figures(int readings, double peak) {}

    private MachineRules() {}

    private static void swapping(Scope scope, Rule.Report report) {
        tell(
                scope,
                report,
                reading -> JvmEvents.amount(reading, MachineReadings.SWAPPED),
                LEAST_SWAPPED,
                peak -> "the machine was swapping, up to " + Units.bytes(Math.round(peak)) + " a second.",
                "A collection touches the whole heap, and waits for each page that is on disk. ",
                "Give the machine more memory, or the JVM a smaller heap.");
    }

    private static void stolen(Scope scope, Rule.Report report) {
        tell(
                scope,
                report,
                reading -> reading.table().column(MachineReadings.STOLEN).getDouble(reading.row()),
                LEAST_STOLEN,
                peak -> "the host took up to " + Units.percent(peak) + " of this virtual machine's CPU.",
                "Its threads were ready and did not run. Other guests, or a limit on this one, do that.",
                "Move it to another host, or give it cores of its own.");
    }

    /** One reading is enough if the JVM paused for long in it. */
    private static void tell(
            Scope scope,
            Rule.Report report,
            ToDoubleFunction<EventRef> value,
            double least,
            DoubleFunction<String> words,
            String meaning,
            String advice) {
        List<EventRef> high = readings(scope)
                .filter(reading -> value.applyAsDouble(reading) >= least)
                .toList();
        Optional<EventRef> pause = high.stream()
                .flatMap(reading -> VmRules.longPausesIn(scope.with(reading.range())).stream())
                .max(Comparator.comparingLong(EventRef::duration));
        if (high.size() > 1 || pause.isPresent()) {
            TimeRange window =
                    high.stream().map(EventRef::range).reduce(TimeRange::union).orElseThrow();
            double peak = high.stream().mapToDouble(value).max().orElseThrow();
            String effect = pause.map(one ->
                            " That probably made a pause at " + report.options().time(one.start()) + " take "
                                    + Units.duration(one.duration()) + " (inferred).")
                    .orElse("");
            report.about(new Figures(high.size(), peak))
                    .advising(advice)
                    .add(
                            Finding.Severity.WARNING,
                            report.options().when(window) + ", " + words.apply(peak) + effect,
                            meaning,
                            HeapTroubles.within(scope, window));
        }
    }

    /** A sentence, or nothing if the run queue is not recorded. */
    static String runQueue(Scope scope) {
        OptionalDouble mean = readings(scope)
                .map(reading -> reading.number(MachineReadings.RUN_QUEUE))
                .filter(Objects::nonNull)
                .mapToLong(Long::longValue)
                .average();
        return mean.isEmpty() ? "" : " On average " + Units.number(mean.getAsDouble()) + " threads were ready to run.";
    }

    private static Stream<EventRef> readings(Scope scope) {
        return scope.facts().all(MachineReadings.class).stream()
                .flatMap(readings -> scope.with(ThreadFilter.ALL).events(readings.table()).stream());
    }

    private static boolean slowsDown(Finding cause, Finding effect) {
        return (effect.topic() == Topic.PAUSES
                        || effect.rule().equals("gc-overhead")
                        || effect.topic() == Topic.CPU_LOAD)
                && cause.overlaps(effect);
    }
}
