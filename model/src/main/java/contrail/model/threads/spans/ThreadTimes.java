package contrail.model.threads.spans;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.ThreadState;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where one thread's time went.
 *
 * @param stateNanos by the ordinal of the state
 */
public record ThreadTimes(int thread, long[] stateNanos) {
    /** Time in one state for one reason, with the threads that spent it. */
    public record Cause(StateCause why, long nanos, List<Integer> threads, Stretch longest) {}

    /** A span of a thread's lane, and how much of it lies in the range. */
    public record Stretch(int thread, int span, long nanos) {}

    public long nanos(ThreadState state) {
        return stateNanos[state.ordinal()];
    }

    /** The threads that were alive in the range, most blocked first, then most running. Thread 0 has the events that name none. */
    public static List<ThreadTimes> of(Scope scope) {
        Lanes lanes = Lanes.of(scope.recording());
        Stream<ThreadTimes> named = scope.threadIds()
                .filter(thread -> lanes.lane(thread)
                        .life()
                        .touches(scope.range().startNanos(), scope.range().endNanos()))
                .mapToObj(thread -> {
                    Cancellation.check();
                    return new ThreadTimes(thread, lanes.lane(thread).stateNanos(scope.range()));
                });
        return Stream.concat(named, UnnamedTime.of(scope).stream())
                .sorted(Comparator.<ThreadTimes>comparingLong(times -> -times.nanos(ThreadState.BLOCKED))
                        .thenComparingLong(times -> -times.nanos(ThreadState.RUNNING)))
                .toList();
    }

    /** The known time of all the threads by cause, largest first. Linear in the spans in range. */
    public static List<Cause> causes(Scope scope) {
        CauseTotals totals = new CauseTotals(scope.recording());
        scope.threadIds().forEach(thread -> totals.add(thread, scope.range()));
        return totals.ranked();
    }
}
