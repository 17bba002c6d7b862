package contrail.model.threads.stalls;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.Parallel;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.DumpedWaits;
import contrail.model.threads.waits.PausedTime;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sorts a scope's waits into stalls, and has the larger ones explained. */
final class StallAnalysis {
    private static final int MOMENTS = 500;
    private static final int TYPICAL_STACKS = 3;
    private static final int MOMENTS_OF_A_SMALL_STALL = 10;

    /** Holders are looked for in this many stalls, the costliest first, and along their chains. */
    private static final int MOST_EXPLAINED = 24;

    private static final long SHORT_RANGE_NANOS = 2_000_000_000L;

    private final Scope scope;
    private final Recording recording;
    private final TimeRange range;
    private final PausedTime pauses;
    private final ActivityLookup sightings;
    private final List<PauseStall> paused;
    private final Map<StallId, StalledWaits> stalled = new LinkedHashMap<>();
    private long stalledNanos;
    private long idleNanos;

    StallAnalysis(Scope scope) {
        this.scope = scope;
        recording = scope.recording();
        TimeRange recorded = scope.recordedRange();
        // The row of a dump ends a nanosecond after the dump, which may be the end of the recording.
        long end = scope.range().clamp(recorded.endNanos() + WaitSource.INSTANT_NANOS);
        range = new TimeRange(recorded.startNanos(), Math.max(recorded.startNanos(), end));
        pauses = PausedTime.of(recording);
        sightings = new ActivityLookup(recording);
        paused = scope.facts().pauses().stream().map(PauseStall::new).toList();
    }

    Stalls run() {
        WaitIndex.of(recording).spots().forEach(this::add);
        List<StalledWaits> ranked = stalled.values().stream()
                .filter(waits -> waits.count() > 0)
                .sorted(Comparator.comparingLong(StalledWaits::nanos).reversed())
                .toList();
        Map<StallId, Stall> explained = new HashMap<>();
        List<Stall> costliest =
                Parallel.map(ranked.stream().limit(MOST_EXPLAINED).toList(), waits -> stall(waits, true));
        costliest.forEach(stall -> explained.put(stall.id(), stall));
        costliest.forEach(stall -> explainChain(behind(stall), explained));
        List<Stall> stalls = new ArrayList<>();
        paused.forEach(pause -> pause.stall(scope).ifPresent(stalls::add));
        int unexamined = 0;
        for (StalledWaits waits : ranked) {
            if (explained.get(waits.id()) instanceof Stall stall) {
                stalls.add(stall);
            } else {
                stalls.add(stall(waits, false));
                unexamined += stalls.getLast().causes().isEmpty() ? 0 : 1;
            }
        }
        stalls.sort(Stall.COSTLIEST_FIRST);
        return new Stalls(scope, List.copyOf(stalls), stalledNanos, idleNanos, unexamined);
    }

    /** Asks the resolver about the middle of each of a stall's longest waits, with the lessons of the whole stall. */
    Map<EventRef, List<HolderAtMoment>> witnessesOfEachWait(StallId id, int most) {
        WaitIndex.of(recording).spots().stream()
                .filter(spot -> spot.place().resource().type() == id.resource().type())
                .forEach(this::add);
        StalledWaits waits = waitsOf(id);
        List<Moment> middles = Moment.inEach(waits, most, pauses);
        List<Moment> lessons = Moment.spread(waits, MOMENTS, pauses);
        List<List<HolderAtMoment>> found = HolderSearch.witnesses(
                recording, waits, middles, lessons, mostFrequentFirst(stacksAt(lessons)), sightings, 0);
        Map<EventRef, List<HolderAtMoment>> byWait = new HashMap<>();
        IntStream.range(0, middles.size())
                .forEach(i -> byWait.put(middles.get(i).event(), found.get(i)));
        return byWait;
    }

    private List<List<Frame>> stacksAt(List<Moment> moments) {
        return moments.stream()
                .map(moment -> sightings.stack(moment.spot(), moment.row()))
                .toList();
    }

    /** The stall at the root of a chain may be small, and is explained all the same. */
    private void explainChain(@Nullable StalledWaits first, Map<StallId, Stall> explained) {
        StalledWaits waits = first;
        while (waits != null && waits.count() > 0 && !explained.containsKey(waits.id())) {
            Stall stall = stall(waits, true);
            explained.put(waits.id(), stall);
            waits = behind(stall);
        }
    }

    /** The stall that its main holder was in. */
    private @Nullable StalledWaits behind(Stall stall) {
        return stall.mainCause().map(Cause::waitsAt).map(stalled::get).orElse(null);
    }

    private void add(WaitSite spot) {
        EventTable table = spot.source().table();
        WaitSource.Origin origin = spot.source().origin();
        boolean byTarget = StallId.isByTarget(spot);
        StalledWaits shared = spot.isIdle() || byTarget ? null : waitsOf(StallId.of(spot, spot.row(0)));
        // Beside events, a wait that a dump saw only in passing is either among them or too short to matter.
        boolean skipInstants =
                origin == WaitSource.Origin.DUMPS && !recording.facts().waits().isEmpty();
        for (int i = 0; i < spot.size(); i++) {
            Cancellation.check();
            int row = spot.row(i);
            long start = table.start(row);
            long end = start + table.duration(row);
            if (start > range.endNanos()) {
                break;
            } else if (end <= range.startNanos()
                    || !scope.threads().includes(table.thread(row))
                    || (skipInstants && end - start <= WaitSource.INSTANT_NANOS)) {
                continue;
            } else if (spot.isIdle()) {
                idleNanos += origin == WaitSource.Origin.EVENTS ? range.overlapNanos(start, end) : 0;
                continue;
            }
            boolean isGlimpse = origin == WaitSource.Origin.DUMPS && DumpedWaits.isGlimpse(table, row);
            if (origin != WaitSource.Origin.PINNING && !isGlimpse) {
                stalledNanos += scope.clippedNanos(table, row);
            }
            StalledWaits waits = shared != null ? shared : waitsOf(StallId.of(spot, row));
            if (waits.add(spot, row) > 0 && origin != WaitSource.Origin.PINNING) {
                TimeRange wait = new TimeRange(range.clamp(start), range.clamp(end));
                paused.forEach(pause -> pause.caught(table.thread(row), wait));
            }
        }
    }

    private StalledWaits waitsOf(StallId id) {
        return stalled.computeIfAbsent(id, _ -> new StalledWaits(id, range, pauses));
    }

    private Stall stall(StalledWaits waits, boolean explained) {
        List<Moment> moments = Moment.spread(waits, explained ? MOMENTS : MOMENTS_OF_A_SMALL_STALL, pauses);
        List<List<Frame>> stacks = stacksAt(moments);
        List<List<Frame>> commonFirst = mostFrequentFirst(stacks);

        List<Cause> causes = List.of();
        Resource.Type type = waits.id().resource().type();
        if (type.kind().hasHolder() && type != Resource.Type.PINNED_CARRIER && type != Resource.Type.FREE_HEAP) {
            causes = explained
                    ? new CauseBuilder(CodeOwners.of(recording), stacks)
                            .causes(HolderSearch.witnesses(
                                    recording,
                                    waits,
                                    moments,
                                    lessons(waits, moments),
                                    commonFirst,
                                    sightings,
                                    HolderSearch.LEAST_INFERRED_SHARE))
                    : List.of(Cause.unknown(1));
        }
        List<Frame> stack = typicalStack(commonFirst, causes);
        Moment example = IntStream.range(0, moments.size())
                .filter(i -> stacks.get(i).equals(stack))
                .mapToObj(moments::get)
                .max(Comparator.comparingLong(moment -> moment.event().duration()))
                .orElseThrow();
        return new Stall(
                waits.id(),
                example.spot().place(),
                commonCallers(example, moments),
                waits.threads(),
                waits.count(),
                waits.nanos(),
                waits.dumpedNanos(),
                Incident.of(waits, range),
                example.event(),
                stack,
                causes);
    }

    /** The culprit often queues too, but a victim's stack says more beside the holder's. */
    private static List<Frame> typicalStack(List<List<Frame>> commonFirst, List<Cause> causes) {
        Method culprit = causes.isEmpty() ? null : causes.getFirst().holder();
        return commonFirst.stream()
                .limit(TYPICAL_STACKS)
                .filter(stack -> stack.stream()
                        .noneMatch(frame ->
                                CodeOwners.withoutOverload(frame.method()).equals(culprit)))
                .findFirst()
                .orElse(commonFirst.getFirst());
    }

    /** The moments to learn the holders from. A very short range says too little by itself, so it borrows the time around it. */
    private List<Moment> lessons(StalledWaits waits, List<Moment> moments) {
        if (range.lengthNanos() >= SHORT_RANGE_NANOS || waits.dumpedNanos() == waits.nanos()) {
            return moments;
        }
        TimeRange around = new TimeRange(range.startNanos() - SHORT_RANGE_NANOS, range.endNanos() + SHORT_RANGE_NANOS);
        return Moment.spread(waits.during(around), MOMENTS, pauses);
    }

    private static List<Method> commonCallers(Moment example, List<Moment> moments) {
        Map<WaitSite, Long> momentsBySpot =
                moments.stream().collect(Collectors.groupingBy(Moment::spot, Collectors.counting()));
        Map<Method, Long> momentsByCaller = new HashMap<>();
        momentsBySpot.forEach((spot, count) ->
                spot.place().callers().forEach(caller -> momentsByCaller.merge(caller, count, Long::sum)));
        return example.spot().place().callers().stream()
                .filter(method -> momentsByCaller.getOrDefault(method, 0L) * 2 > moments.size())
                .toList();
    }

    private static List<List<Frame>> mostFrequentFirst(List<List<Frame>> stacks) {
        // The same list comes again and again, and hashing its frames is slow.
        IdentityHashMap<List<Frame>, Integer> repeats = new IdentityHashMap<>();
        stacks.forEach(stack -> repeats.merge(stack, 1, Integer::sum));
        Map<List<Frame>, Integer> counts = new LinkedHashMap<>();
        for (List<Frame> stack : stacks) {
            if (repeats.remove(stack) instanceof Integer count) {
                counts.merge(stack, count, Integer::sum);
            }
        }

        return counts.entrySet().stream()
                .sorted(Map.Entry.<List<Frame>, Integer>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }
}
