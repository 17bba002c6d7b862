package contrail.model.topics.cpu;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.table.Method;
import contrail.model.rules.Threshold;
import contrail.model.threads.spans.Lane;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.Spans;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.Levels;
import contrail.model.topics.cpu.WorkSamples.Slice;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the methods whose thread time steps up, or stands high throughout. It needs no load and no number of cores. */
final class StepSearch {
    @Threshold(
            rule = "busy-thread",
            meaning = "The threads that must be in a method on average, here and for `many-round-trips`")
    private static final double LEAST_LEVEL = 0.25;

    @Threshold(rule = "busy-thread", meaning = "How long a step must last")
    private static final long SHORTEST_NANOS = 3_000_000_000L;

    @Threshold(rule = "busy-thread", meaning = "How many times its level elsewhere a step must reach")
    private static final int LEAST_FACTOR = 4;

    @Threshold(
            rule = "busy-thread",
            meaning =
                    "The share of its time that one thread that steps up must be seen there; a full machine starves the sampler")
    private static final double LEAST_SPIN_LEVEL = 0.1;

    private static final long PART_NANOS = 500_000_000;
    private static final int MOST_PARTS = 2000;
    private static final int MOST_CANDIDATES = 24;
    private static final int MOST_FOUND = 3;
    private static final int FEWEST_SAMPLES = 10;
    private static final double MOST = 0.7;
    private static final double NEARLY_ALL = 0.9;

    private record Candidate(Method method, TimeRange window, List<Slice> inside, boolean rises) {}

    private final Scope scope;
    private final CodeOwners owners;
    private final List<Slice> slices;

    private StepSearch(Scope scope, List<Slice> slices) {
        this.scope = scope;
        this.slices = new ArrayList<>(slices);
        owners = CodeOwners.of(scope.recording());
    }

    /** Each sample goes to one of the results at most, so unrelated faults come apart. */
    static List<SampledWork> in(Scope scope, List<Slice> slices) {
        StepSearch search = new StepSearch(scope, slices);
        List<SampledWork> found = new ArrayList<>();
        while (found.size() < MOST_FOUND && search.best().orElse(null) instanceof Candidate best) {
            // What is left of a method whose callee was found is the same trouble.
            boolean isRest = found.stream()
                    .anyMatch(work -> work.path().indexOf(best.method) == 1
                            && work.window().touches(best.window));
            if (!isRest) {
                found.add(search.describe(best));
            }
            search.slices.removeIf(slice -> slice.place().isIn(best.method));
        }
        return found;
    }

    /** A step comes before a level. Of the methods that have most of the largest one's time, the innermost says most. */
    private Optional<Candidate> best() {
        Map<WorkSamples.Place, Integer> byPlace = new LinkedHashMap<>();
        slices.forEach(slice -> byPlace.merge(slice.place(), 1, Integer::sum));
        Map<Method, Integer> byMethod = new LinkedHashMap<>();
        byPlace.forEach((place, count) -> place.code().forEach(method -> byMethod.merge(method, count, Integer::sum)));
        List<Candidate> all = byMethod.entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getValue()))
                .limit(MOST_CANDIDATES)
                .flatMap(entry -> candidate(entry.getKey()).stream())
                .toList();
        return all.stream()
                .max(Comparator.comparing(Candidate::rises).thenComparingLong(one -> nanos(one.inside)))
                .flatMap(largest -> all.stream()
                        .filter(one -> one.rises == largest.rises
                                && share(largest.inside, slice -> slice.place().isIn(one.method)) >= MOST)
                        .min(Comparator.comparingDouble(StepSearch::depth)));
    }

    private static double depth(Candidate one) {
        return one.inside.stream()
                .mapToInt(slice -> slice.place().code().indexOf(one.method))
                .average()
                .orElse(0);
    }

    private Optional<Candidate> candidate(Method method) {
        List<Slice> all =
                slices.stream().filter(slice -> slice.place().isIn(method)).toList();
        TimeRange recorded = scope.recordedRange();
        Levels levels = new Levels(recorded, Math.clamp(recorded.lengthNanos() / PART_NANOS, 1, MOST_PARTS));
        all.forEach(slice -> levels.add(slice.time(), slice.time() + slice.nanos()));
        Levels.Core core = levels.core();
        TimeRange parts = levels.range(core.first(), core.last());
        List<Slice> inside =
                all.stream().filter(slice -> parts.contains(slice.time())).toList();
        double level = level(inside, parts);
        if (parts.lengthNanos() < SHORTEST_NANOS || level < LEAST_SPIN_LEVEL || inside.size() < FEWEST_SAMPLES) {
            return Optional.empty();
        }
        double elsewhere =
                (nanos(all) - nanos(inside)) / (double) Math.max(1, recorded.lengthNanos() - parts.lengthNanos());
        boolean rises = core.first() > 1 && level >= LEAST_FACTOR * elsewhere;
        boolean isOneThread = inside.stream().mapToInt(Slice::thread).distinct().count() == 1;
        if (level < LEAST_LEVEL && !(rises && isOneThread)) {
            return Optional.empty();
        }
        LongSummaryStatistics times = inside.stream().mapToLong(Slice::time).summaryStatistics();
        return Optional.of(new Candidate(method, new TimeRange(times.getMin(), times.getMax()), inside, rises));
    }

    /** The sampler rarely catches a loop that stays inside the VM. It has a whole core if the JVM's load rose by one as it began, and no other code is sampled as often. */
    private double level(List<Slice> inside, TimeRange window) {
        double sampled = nanos(inside) / (double) Math.max(1, window.lengthNanos());
        if (sampled >= LEAST_SPIN_LEVEL
                || inside.size() < FEWEST_SAMPLES
                || inside.stream().mapToInt(Slice::thread).distinct().count() > 1) {
            return sampled;
        }
        double addedCores = addedCores(scope, window);
        long others = WorkSamples.computing(scope).stream()
                        .filter(slice -> window.contains(slice.time()))
                        .count()
                - inside.size();
        return addedCores >= MOST
                        && others < inside.size()
                        && hardlyWaits(inside.getFirst().thread(), window)
                ? Math.min(1, addedCores)
                : sampled;
    }

    private SampledWork describe(Candidate found) {
        List<Slice> inside = found.inside;
        WorkSamples.Place typical = inside.stream()
                .collect(Collectors.groupingBy(Slice::place, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        List<Method> path = typical.code().stream()
                .dropWhile(method -> !method.equals(found.method))
                .filter(method -> share(inside, slice -> slice.place().isIn(method)) >= MOST)
                .toList();
        ThreadFilter threads = ThreadFilter.of(inside.stream().mapToInt(Slice::thread));
        boolean hadOtherWork = hadOtherWork(threads, found.window);
        boolean isRestless = threads.chosen().allMatch(thread -> hardlyWaits(thread, found.window));

        boolean isAlone = threads.chosen().count() == 1;
        boolean isTight = share(
                                inside,
                                slice -> slice.place().code().getFirst().equals(found.method)
                                        && SampledWork.callsNothing(
                                                slice.place().stack(), owners))
                        >= NEARLY_ALL
                && isRestless;
        boolean isServing =
                share(inside, slice -> SampledWork.isServing(slice.place().stack(), owners)) > 0.5
                        || (hadOtherWork && (!isAlone || (isRestless && !isTight)));
        // A selector that brings work leaves most of the computing to that work.
        boolean selectsInVain =
                share(inside, slice -> SampledWork.selects(slice.place().stack())) > 0.5
                        && 2L * inside.size()
                                > WorkSamples.computing(scope).stream()
                                        .filter(slice -> found.window.contains(slice.time()))
                                        .count();
        boolean inPattern =
                share(inside, slice -> SampledWork.isInPattern(slice.place().stack())) > 0.5;
        double level = Math.min((double) threads.chosen().count(), level(inside, found.window));
        boolean stepsUp = found.rises
                && (!isServing || (hadOtherWork && ((isAlone && isRestless) || gainedShare(found, threads))));
        return new SampledWork(
                path,
                found.window,
                threads,
                level,
                stepsUp,
                isServing && !selectsInVain,
                isTight || selectsInVain,
                inPattern,
                typical.stack());
    }

    private boolean hardlyWaits(int thread, TimeRange window) {
        Lane lane = Lanes.of(scope.recording()).lane(thread);
        return lane.stalledNanos(window) + lane.nanos(ThreadState.IDLE, window)
                < (1 - NEARLY_ALL) * window.lengthNanos();
    }

    /** Whether the threads' pools went to and fro between rest and work before. If not, the load began with the step. */
    private boolean hadOtherWork(ThreadFilter threads, TimeRange window) {
        Recording recording = scope.recording();
        Set<String> pools = threads.chosen().mapToObj(recording::poolName).collect(Collectors.toSet());
        long before = window.startNanos() - PART_NANOS;
        long waits = IntStream.range(1, recording.threads().size())
                .filter(thread -> pools.contains(recording.poolName(thread)))
                .mapToLong(
                        thread -> spansBefore(Lanes.of(recording).lane(thread).spans(), before))
                .sum();
        return waits >= FEWEST_SAMPLES / 2;
    }

    private static long spansBefore(Spans spans, long nanos) {
        return IntStream.range(0, Math.min(FEWEST_SAMPLES, spans.size()))
                .filter(span -> spans.end(span) < nanos)
                .count();
    }

    /** More of the same requests raise every method alike. */
    private boolean gainedShare(Candidate found, ThreadFilter threads) {
        List<Slice> theirs = slices.stream()
                .filter(slice -> threads.includes(slice.thread()))
                .toList();
        List<Slice> before = theirs.stream()
                .filter(slice -> slice.time() < found.window.startNanos() - PART_NANOS)
                .toList();
        List<Slice> during = theirs.stream()
                .filter(slice -> found.window.contains(slice.time()))
                .toList();
        Predicate<Slice> inMethod = slice -> slice.place().isIn(found.method);
        return before.size() < FEWEST_SAMPLES || share(during, inMethod) >= 2 * share(before, inMethod);
    }

    private static double share(List<Slice> slices, Predicate<Slice> test) {
        return slices.stream().filter(test).count() / (double) Math.max(1, slices.size());
    }

    private static long nanos(List<Slice> slices) {
        return slices.stream().mapToLong(Slice::nanos).sum();
    }

    /** By how many cores the JVM's load in the window lay above that before it; NaN if that is not recorded. */
    static double addedCores(Scope scope, TimeRange window) {
        CpuSeries load = new CpuSeries(scope.facts().cpuLoad());
        double before = load.meanJvm(TimeRange.between(scope.recordedRange().startNanos(), window.startNanos()));
        return (load.meanJvm(window) - before) * load.load().processors();
    }
}
