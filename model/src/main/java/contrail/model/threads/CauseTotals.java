package contrail.model.threads;

import contrail.model.Cancellation;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.facts.Waits;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Adds up the time of spans by {@link StateCause}, without an object per span. */
final class CauseTotals {
    private final IdentityHashMap<Waits, Int2LongOpenHashMap> waitedBySubject = new IdentityHashMap<>();
    private final long[] sampledByState = new long[Lane.KNOWN_STATES];
    private final long[] dumpedByState = new long[Lane.KNOWN_STATES];

    /** Adds the part of the lane that lies in the range. */
    void add(Lane lane, TimeRange range) {
        Spans spans = lane.spans();
        for (int i = spans.firstEndingAfter(range.startNanos());
                i < spans.size() && spans.start(i) < range.endNanos();
                i++) {
            Cancellation.check();
            long nanos = range.overlapNanos(spans.start(i), spans.end(i));
            switch (lane.evidence(i)) {
                case Evidence.Wait(Waits waits) ->
                    waitedBySubject
                            .computeIfAbsent(waits, _ -> new Int2LongOpenHashMap())
                            .addTo(waits.subject().getInt(spans.row(i)), nanos);
                case Evidence.Dumped _ -> dumpedByState[lane.ordinal(i)] += nanos;
                case Evidence.Sampled _, Evidence.Load _ -> sampledByState[lane.ordinal(i)] += nanos;
            }
        }
    }

    /** The causes that have any time, largest first. */
    List<ThreadTimes.Cause> ranked() {
        Map<StateCause, Long> totals = new HashMap<>();
        waitedBySubject.forEach((waits, bySubject) -> bySubject.forEach((subject, nanos) -> {
            StateCause cause =
                    new StateCause.Waited(waits.kind(), waits.table().symbols().text(subject));
            totals.merge(cause, nanos, Long::sum);
        }));
        for (int state = 0; state < Lane.KNOWN_STATES; state++) {
            totals.put(new StateCause.Sampled(ThreadState.ALL.get(state)), sampledByState[state]);
            totals.put(new StateCause.Dumped(ThreadState.ALL.get(state)), dumpedByState[state]);
        }
        return totals.entrySet().stream()
                .filter(total -> total.getValue() > 0)
                .map(total -> new ThreadTimes.Cause(total.getKey(), total.getValue()))
                .sorted(Comparator.comparingLong(ThreadTimes.Cause::nanos).reversed())
                .toList();
    }
}
