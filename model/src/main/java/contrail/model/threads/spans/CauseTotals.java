package contrail.model.threads.spans;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.facts.Waits;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds up the time of spans by {@link StateCause}, without keeping an object per recorded wait. */
final class CauseTotals {
    private final Lanes lanes;
    private final WaitIndex index;
    private final Map<WaitSite, Map<Integer, CauseTally>> waitedBySubject = new LinkedHashMap<>();
    private final Map<StateCause, CauseTally> inferred = new LinkedHashMap<>();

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
                        .computeIfAbsent(index.spotOf(waits.table(), spans.row(i)), _ -> new HashMap<>())
                        .computeIfAbsent(waits.subject().getInt(spans.row(i)), _ -> new CauseTally())
                        .add(thread, i, nanos);
            } else {
                inferred.computeIfAbsent(lanes.cause(thread, i), _ -> new CauseTally())
                        .add(thread, i, nanos);
            }
        }
    }

    /** The causes that have any time, largest first. */
    List<ThreadTimes.Cause> ranked() {
        Map<StateCause, CauseTally> totals = new LinkedHashMap<>(inferred);
        waitedBySubject.forEach((spot, bySubject) -> bySubject.forEach((subject, tally) -> {
            String name = spot.source().table().symbols().text(subject);
            totals.computeIfAbsent(StateCause.Waited.at(spot, name), _ -> new CauseTally())
                    .addAll(tally);
        }));
        return totals.entrySet().stream()
                .map(total -> total.getValue().toCause(total.getKey()))
                .filter(cause -> cause.nanos() > 0)
                .sorted(Comparator.comparingLong(ThreadTimes.Cause::nanos).reversed())
                .toList();
    }
}
