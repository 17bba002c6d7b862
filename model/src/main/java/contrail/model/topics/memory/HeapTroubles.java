package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.Pauses;
import contrail.model.rules.Threshold;
import contrail.model.threads.stalls.Stall;
import contrail.model.threads.stalls.StallId;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.waits.Resource;
import contrail.model.topics.waiting.Alarm;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with the heap, with each symptom under its cause. A full heap explains the collector's work around it,
 * requests explain the pauses that they take, and overhead explains the full collections that it comes to.
 *
 * @param tightWindow the time of the full heap, with that of its symptoms
 */
public record HeapTroubles(
        @Nullable TightHeap tight,
        @Nullable TimeRange tightWindow,
        @Nullable TimeRange overhead,
        @Nullable FullCollections full) {
    @Threshold(rule = "gc-overhead", meaning = "The share of a stretch that pauses must take")
    private static final double LEAST_SHARE = 0.1;

    @Threshold(rule = "gc-overhead", meaning = "What those pauses must add up to")
    private static final long LEAST_PAUSED_NANOS = 1_000_000_000;

    private static final int FEWEST_PAUSES = 5;
    private static final StallId FREE_HEAP = new StallId(new Resource(Resource.Type.FREE_HEAP, null), null);

    public static HeapTroubles of(Scope scope) {
        return scope.cached(HeapTroubles.class, HeapTroubles::find);
    }

    /** The waits for free heap, if they touch the window. */
    static Optional<Stall> allocationStall(Scope scope, TimeRange window) {
        return Stalls.of(scope)
                .find(FREE_HEAP)
                .filter(stall -> overlap(window, stall.incident().window()));
    }

    /** The thread time that the collector's pauses and the waits for free heap took in the window. */
    public static long costNanos(Scope scope, TimeRange window) {
        long paused = PauseTotal.in(within(scope, window)).nanos();
        long stopped = VmRules.costNanos(scope.with(ThreadFilter.ALL), Pauses.Kind.GC, paused, window);
        return stopped
                + allocationStall(scope, window)
                        .map(stall -> stall.incident().nanos())
                        .orElse(0L);
    }

    /** All threads, in the part of the window that is selected. */
    public static Scope within(Scope scope, TimeRange window) {
        TimeRange range = scope.range();
        return Scope.of(scope.recording()).with(range.clamp(window));
    }

    /** Whether a finding about the heap accounts for the GC pauses in this time. */
    public boolean explains(TimeRange time) {
        return overlap(time, tightWindow) || overlap(time, overhead) || (full != null && overlap(time, full.window()));
    }

    private static HeapTroubles find(Scope scope) {
        TimeRange overhead = overheadIn(scope);
        FullCollections full = FullCollections.in(scope).orElse(null);
        if (full != null && overhead != null && overlap(overhead, full.window())) {
            boolean takeMost = full.pauseNanos() * 2
                    > PauseTotal.in(within(scope, overhead)).nanos();
            if (full.reason() == FullCollections.Reason.HEAP) {
                overhead = overhead.union(full.window());
                full = null;
            } else if (takeMost) {
                overhead = null;
            }
        }

        TightHeap tight = TightHeap.in(scope).orElse(null);
        if (tight == null) {
            return new HeapTroubles(null, null, overhead, full);
        }
        TimeRange window = tight.window();
        if (overhead != null && overlap(window, overhead)) {
            window = window.union(overhead);
            overhead = null;
        }
        if (full != null && full.reason() == FullCollections.Reason.HEAP && overlap(window, full.window())) {
            window = window.union(full.window());
            full = null;
        }
        return new HeapTroubles(tight, window, overhead, full);
    }

    private static @Nullable TimeRange overheadIn(Scope scope) {
        Optional<TimeRange> stalled = Stalls.of(scope)
                .find(FREE_HEAP)
                .filter(stall -> Alarm.isRaised(stall, scope))
                .map(stall -> stall.incident().window());
        return Stream.concat(pausedTooMuch(scope), stalled.stream())
                .reduce(TimeRange::union)
                .orElse(null);
    }

    private static boolean overlap(TimeRange window, @Nullable TimeRange other) {
        return other != null && window.touches(other);
    }

    /** The stretch in which the collector's pauses, by their number, took too much of the time. One long pause among short ones is a finding of another kind. */
    private static Stream<TimeRange> pausedTooMuch(Scope scope) {
        return scope.facts().pauses().stream()
                .filter(pauses -> pauses.kind() == Pauses.Kind.GC)
                .map(Pauses::table)
                .map(pauses -> PauseBurst.among(
                        pauses, pauses.rowsIn(scope.range()), row -> scope.clippedNanos(pauses, row), LEAST_SHARE))
                .filter(burst -> burst.rows().size() >= FEWEST_PAUSES && burst.nanos() >= LEAST_PAUSED_NANOS)
                .filter(burst -> burst.rows()
                        .intStream()
                        .allMatch(row -> 2 * burst.table().duration(row) <= burst.nanos()))
                .map(PauseBurst::window);
    }
}
