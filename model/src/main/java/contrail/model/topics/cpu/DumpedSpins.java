package contrail.model.topics.cpu;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.ThreadLoad;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.rules.Threshold;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.ThreadSighting;
import contrail.model.threads.waits.BlockingCall;
import contrail.model.threads.waits.CodeOwners;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the threads that dumps show computing in one place, by their CPU times. */
final class DumpedSpins {
    @Threshold(
            rule = "busy-thread",
            meaning = "The cores that a thread must use between dumps that show it in one method")
    private static final double LEAST_CORES = 0.25;

    @Threshold(
            rule = "busy-thread",
            meaning = "The cores that it must use inside a selector, or over its whole life in a single dump")
    private static final double MOST_OF_A_CORE = 0.6;

    private static final long NEAR_NANOS = 10_000_000_000L;
    private static final long SHORTEST_NANOS = 2_000_000_000L;

    private DumpedSpins() {}

    /** The threads that compute at one place are one result. */
    static List<SampledWork> in(Scope scope) {
        SelectedDumps dumps = SelectedDumps.of(scope);
        Map<Method, SampledWork> byMethod = new LinkedHashMap<>();
        dumps.last().ifPresent(last -> {
            for (ThreadSighting seen : dumps.threadsIn(last.dump())) {
                spin(scope.recording(), dumps.history(seen.thread()))
                        .ifPresent(work -> byMethod.merge(work.path().getFirst(), work, DumpedSpins::together));
            }
        });
        return List.copyOf(byMethod.values());
    }

    private static Optional<SampledWork> spin(Recording recording, List<ThreadSighting> history) {
        CodeOwners owners = CodeOwners.of(recording);
        ThreadSighting last = history.getLast();
        List<Frame> stack = last.entry().stack();
        List<Method> code = runs(last) ? SampledWork.codeOf(stack, owners) : List.of();
        List<ThreadSighting> stay = history.reversed().stream()
                .takeWhile(seen -> runs(seen)
                        && !Collections.disjoint(
                                code, SampledWork.codeOf(seen.entry().stack(), owners)))
                .toList();
        if (stay.size() < Math.min(2, history.size())) {
            return Optional.empty();
        }
        ThreadDump.Extras times = last.entry().extras();
        TimeRange window = new TimeRange(stay.getLast().timeNanos(), last.timeNanos());
        long nanos = stay.size() > 1 ? window.lengthNanos() : times.ageNanos();
        long cpuNanos = stay.size() > 1 ? last.cpuNanosSince(stay.getLast()) : times.cpuNanos();
        boolean needsMore = stay.size() == 1 || stay.stream().anyMatch(DumpedSpins::selects);
        double cores = cpuNanos / (double) nanos;
        List<EventRef> readings =
                stay.size() > 1 && cpuNanos >= 0 ? List.of() : busyAround(recording, last.thread(), window);
        if (!readings.isEmpty()) {
            window = window.union(readings.getFirst().range())
                    .union(readings.getLast().range());
            cores = readings.stream()
                    .mapToDouble(
                            reading -> recording.facts().threadLoad().cores().getDouble(reading.row()))
                    .average()
                    .orElseThrow();
        } else if (nanos < SHORTEST_NANOS || cores < (needsMore ? MOST_OF_A_CORE : LEAST_CORES)) {
            return Optional.empty();
        }
        List<Method> path = code.stream()
                .filter(method -> stay.stream()
                        .allMatch(seen ->
                                SampledWork.codeOf(seen.entry().stack(), owners).contains(method)))
                .toList();
        boolean isTight = stay.stream()
                .allMatch(seen -> SampledWork.callsNothing(seen.entry().stack(), owners)
                        && SampledWork.codeOf(seen.entry().stack(), owners)
                                .getFirst()
                                .equals(code.getFirst()));
        boolean inPattern = stay.stream()
                .allMatch(seen -> SampledWork.isInPattern(seen.entry().stack()));
        boolean isServing = SampledWork.isServing(stack, owners);
        // A request that is in one method from dump to dump is one that does not end.
        boolean isStuck = isServing && (stay.size() > 1 || window.lengthNanos() >= NEAR_NANOS) && path.equals(code);
        return path.isEmpty()
                ? Optional.empty()
                : Optional.of(new SampledWork(
                        path,
                        window,
                        ThreadFilter.of(last.thread()),
                        cores,
                        isStuck,
                        isServing,
                        isTight,
                        inPattern,
                        stack));
    }

    /** The unbroken run of readings, such as those of top, in which the thread took most of a core at the time of the dumps. */
    private static List<EventRef> busyAround(Recording recording, int thread, TimeRange dumps) {
        ThreadLoad load = recording.facts().threadLoad();
        List<EventRef> run = new ArrayList<>();
        for (EventRef reading :
                Scope.of(recording).with(ThreadFilter.of(thread)).events(load.table())) {
            boolean isBusy = load.cores().getDouble(reading.row()) >= MOST_OF_A_CORE;
            if (!isBusy
                    || (!run.isEmpty()
                            && reading.start() > run.getLast().range().endNanos())) {
                if (reading.start() > dumps.endNanos()) {
                    break;
                }
                run.clear();
            }
            if (isBusy) {
                run.add(reading);
            }
        }
        boolean isNear = !run.isEmpty()
                && run.getFirst().start() <= dumps.endNanos() + NEAR_NANOS
                && run.getLast().range().endNanos() >= dumps.endNanos() - NEAR_NANOS;
        return isNear ? run : List.of();
    }

    private static boolean runs(ThreadSighting seen) {
        return seen.entry().state() == ThreadState.RUNNING || selects(seen);
    }

    private static boolean selects(ThreadSighting seen) {
        return BlockingCall.in(seen.entry().stack()) == BlockingCall.SOCKET_POLL;
    }

    private static SampledWork together(SampledWork one, SampledWork other) {
        return new SampledWork(
                one.path(),
                one.window().union(other.window()),
                ThreadFilter.of(
                        IntStream.concat(one.threads().chosen(), other.threads().chosen())),
                one.level() + other.level(),
                one.stepsUp() || other.stepsUp(),
                one.isServing(),
                one.isTight() && other.isTight(),
                one.inPattern(),
                one.stack());
    }
}
