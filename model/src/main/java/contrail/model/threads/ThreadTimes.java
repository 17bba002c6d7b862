package contrail.model.threads;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.facts.Waits;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where one thread's time went.
 *
 * @param stateNanos by the ordinal of the state
 */
public record ThreadTimes(int thread, long[] stateNanos) {
    /** Time in one state for one reason, as in "blocked on Ledger". */
    public record Cause(ThreadState state, String what, long nanos) {}

    public long nanos(ThreadState state) {
        return stateNanos[state.ordinal()];
    }

    /** The threads that were alive in the range, most blocked first, then most running. */
    public static List<ThreadTimes> of(Scope scope) {
        Lanes lanes = Lanes.of(scope.recording());
        return scope.threadIds()
                .filter(thread -> lanes.lane(thread)
                        .life()
                        .touches(scope.range().startNanos(), scope.range().endNanos()))
                .mapToObj(thread -> new ThreadTimes(thread, lanes.lane(thread).stateNanos(scope.range())))
                .sorted(Comparator.<ThreadTimes>comparingLong(times -> -times.nanos(ThreadState.BLOCKED))
                        .thenComparingLong(times -> -times.nanos(ThreadState.RUNNING)))
                .toList();
    }

    /** The known time of all the threads by cause, largest first. Linear in the spans in range. */
    public static List<Cause> causes(Scope scope) {
        Lanes lanes = Lanes.of(scope.recording());
        IdentityHashMap<Waits, Int2LongOpenHashMap> bySubject = new IdentityHashMap<>();
        Map<Cause, Long> sums = new HashMap<>();
        scope.threadIds().forEach(thread -> {
            Cancellation.check();
            Lane lane = lanes.lane(thread);
            Spans spans = lane.spans();
            for (int i = spans.firstEndingAfter(scope.range().startNanos());
                    i < spans.size() && spans.start(i) < scope.range().endNanos();
                    i++) {
                long nanos = scope.range().overlapNanos(spans.start(i), spans.end(i));
                if (lane.evidence(i) instanceof Evidence.Wait(Waits waits)) {
                    bySubject
                            .computeIfAbsent(waits, _ -> new Int2LongOpenHashMap())
                            .addTo(waits.subject().getInt(spans.row(i)), nanos);
                } else {
                    sums.merge(
                            new Cause(
                                    lane.state(i),
                                    lane.evidence(i) instanceof Evidence.Dumped
                                            ? "inferred from thread dumps"
                                            : "inferred from samples or CPU load",
                                    0),
                            nanos,
                            Long::sum);
                }
            }
        });
        bySubject.forEach((waits, subjects) -> subjects.forEach((subject, nanos) ->
                sums.merge(new Cause(waits.kind().state(), waits.describe(subject), 0), nanos, Long::sum)));
        return sums.entrySet().stream()
                .map(entry -> new Cause(entry.getKey().state, entry.getKey().what, entry.getValue()))
                .sorted(Comparator.comparingLong(Cause::nanos).reversed().thenComparing(Cause::what))
                .toList();
    }
}
