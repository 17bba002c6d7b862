package contrail.model.threads;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.facts.Waits;
import contrail.model.waits.Spot;
import contrail.model.waits.WaitIndex;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds up the time of spans by {@link StateCause}, without an object per recorded wait. */
final class CauseTotals {
    private final Lanes lanes;
    private final WaitIndex index;
    private final Map<Spot, Int2LongOpenHashMap> waitedBySubject = new LinkedHashMap<>();
    private final Map<StateCause, Long> inferred = new LinkedHashMap<>();

    CauseTotals(Recording recording) {
        lanes = Lanes.of(recording);
        index = WaitIndex.of(recording);
    }

    /** Adds the part of the thread's lane that lies in the range. */
    void add(int thread, TimeRange range) {
        Lane lane = lanes.lane(thread);
        Spans spans = lane.spans();
        for (int i = spans.firstEndingAfter(range.startNanos());
                i < spans.size() && spans.start(i) < range.endNanos();
                i++) {
            Cancellation.check();
            long nanos = range.overlapNanos(spans.start(i), spans.end(i));
            if (lane.evidence(i) instanceof Evidence.Wait(Waits waits)) {
                waitedBySubject
                        .computeIfAbsent(index.spotOf(waits.table(), spans.row(i)), _ -> new Int2LongOpenHashMap())
                        .addTo(waits.subject().getInt(spans.row(i)), nanos);
            } else {
                inferred.merge(lanes.cause(thread, i), nanos, Long::sum);
            }
        }
    }

    /** The causes that have any time, largest first. */
    List<ThreadTimes.Cause> ranked() {
        Map<StateCause, Long> totals = new LinkedHashMap<>(inferred);
        waitedBySubject.forEach((spot, bySubject) -> bySubject.forEach((subject, nanos) -> {
            String name = spot.source().table().symbols().text(subject);
            totals.merge(StateCause.Waited.at(spot, name), nanos, Long::sum);
        }));
        return totals.entrySet().stream()
                .filter(total -> total.getValue() > 0)
                .map(total -> new ThreadTimes.Cause(total.getKey(), total.getValue()))
                .sorted(Comparator.comparingLong(ThreadTimes.Cause::nanos).reversed())
                .toList();
    }
}
