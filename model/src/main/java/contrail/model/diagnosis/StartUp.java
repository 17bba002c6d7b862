package contrail.model.diagnosis;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.facts.Samples;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.threads.waits.CodeOwners;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The phases of the main thread, in a recording that began with its JVM. A phase is a stretch in which the samples lie under one call. */
final class StartUp {
    private static final int FEWEST_SAMPLES = 20;
    private static final int MOST_SAMPLES = 4000;
    private static final int NAMED_PHASES = 3;
    private static final double LARGEST_PHASE = 0.35;
    private static final double SMALLEST_PHASE = 0.05;

    /** The path is outermost first, and has no frames of the JDK. */
    private record Sample(long nanos, List<Method> path) {}

    private record Phase(Method method, long nanos) {}

    /** The main thread's work since the JVM's start, and the share of its samples that are in loading classes. */
    private record Work(Scope scope, long nanos, List<Phase> phases, double loading) {}

    record Figures(long nanos, Method longestPhase) {}

    static final List<Rule> ALL = List.of(Rule.of(
                    "main-phases",
                    "Start-up",
                    "The recording began with the JVM, and the main thread's work has several phases. It is a note.",
                    StartUp::check)
            .explaining((_, other) -> other.rule().equals("busy-thread") && other.severity() == Finding.Severity.INFO));

    private StartUp() {}

    /** Empty if the scope does not show the start. */
    static String sentence(Scope scope) {
        return work(scope)
                .map(work -> {
                    String phases = work.phases.stream().map(StartUp::told).collect(Collectors.joining(", then "));
                    String loading = work.loading == 0
                            ? ""
                            : " " + Units.percent(work.loading) + " of its samples are in loading classes.";
                    return "The main thread worked until " + Units.duration(work.nanos) + " after the JVM's start"
                            + (phases.isEmpty() ? "" : ": " + phases) + "." + loading;
                })
                .orElse("");
    }

    private static void check(Scope scope, Rule.Report report) {
        work(scope).filter(work -> work.phases.size() >= NAMED_PHASES).ifPresent(work -> {
            List<Phase> longest = work.phases.stream()
                    .sorted(Comparator.comparingLong(Phase::nanos).reversed())
                    .limit(NAMED_PHASES)
                    .toList();
            String title = "From the JVM's start, the main thread worked for " + Units.duration(work.nanos)
                    + ". Its longest phases were "
                    + longest.stream().map(StartUp::told).collect(Collectors.joining(", ")) + ".";
            report.about(new Figures(work.nanos, longest.getFirst().method))
                    .add(
                            Finding.Severity.INFO,
                            title,
                            "The phases are inferred from samples. To see them over time, unfold main on Threads.",
                            work.scope,
                            Rule.Loss.of(work.nanos, List.of()));
        });
    }

    private static String told(Phase phase) {
        return Units.duration(phase.nanos) + " in " + phase.method.sourceName();
    }

    private static Optional<Work> work(Scope scope) {
        return scope.cached(StartUp.class, StartUp::measure);
    }

    private static Optional<Work> measure(Scope scope) {
        Recording recording = scope.recording();
        Scope main = scope.with(ThreadFilter.matching(recording, List.of("main")));
        List<EventRef> rows = scope.facts().samples(Samples.Kind.CPU).stream()
                .findFirst()
                .map(samples -> main.events(samples.table()))
                .orElse(List.of());
        if (!scope.isWhole()
                || !JvmStart.of(scope.facts()).isAtStartOf(recording.span())
                || rows.size() < FEWEST_SAMPLES) {
            return Optional.empty();
        }
        CodeOwners owners = CodeOwners.of(recording);
        List<Sample> whole = new ArrayList<>();
        int read = 0;
        int loading = 0;
        for (int i = 0; i < rows.size(); i += 1 + rows.size() / MOST_SAMPLES) {
            List<Frame> stack = rows.get(i).stack();
            read++;
            loading += stack.stream()
                            .anyMatch(frame -> frame.method().name().matches("loadClass|defineClass\\d?|forName0"))
                    ? 1
                    : 0;
            if (!stack.isEmpty() && !stack.getLast().method().equals(Method.TRUNCATED)) {
                whole.add(new Sample(
                        rows.get(i).start(),
                        owners.outsideJdk(stack).reversed().stream()
                                .map(frame -> CodeOwners.withoutOverload(frame.method()))
                                .toList()));
            }
        }
        long end = rows.getLast().start();
        long length = end - JvmStart.of(scope.facts()).nanos();
        List<Phase> phases = new ArrayList<>();
        split(whole, 0, end, length, phases);
        return Optional.of(new Work(
                main.with(new TimeRange(recording.span().startNanos(), end)), length, phases, loading / (double) read));
    }

    /** Cuts the samples where the call at this depth changes. A phase that is too large to say much is cut again, if that loses little of it. */
    private static void split(List<Sample> all, int depth, long endNanos, long totalNanos, List<Phase> phases) {
        List<Sample> samples =
                all.stream().filter(sample -> sample.path.size() > depth).toList();
        for (int first = 0, next; first < samples.size(); first = next) {
            Method call = samples.get(first).path.get(depth);
            next = first + 1;
            while (next < samples.size() && samples.get(next).path.get(depth).equals(call)) {
                next++;
            }
            long end = next < samples.size() ? samples.get(next).nanos : endNanos;
            long nanos = end - samples.get(first).nanos;
            List<Phase> inner = new ArrayList<>();
            if (nanos > LARGEST_PHASE * totalNanos) {
                split(samples.subList(first, next), depth + 1, end, totalNanos, inner);
            }
            if (inner.stream().mapToLong(Phase::nanos).sum() > (1 - LARGEST_PHASE) * nanos) {
                phases.addAll(inner);
            } else if (nanos >= SMALLEST_PHASE * totalNanos) {
                phases.add(new Phase(call, nanos));
            }
        }
    }
}
