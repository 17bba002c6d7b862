package contrail.model.results;

import contrail.model.Key;
import contrail.model.Scope;
import contrail.model.ThreadInfo;
import contrail.model.ThreadState;
import contrail.model.listing.Listing;
import contrail.model.listing.Result;
import contrail.model.listing.ValueType;
import contrail.model.table.Column;
import contrail.model.threads.LaneState;
import contrail.model.threads.Lanes;
import contrail.model.threads.ThreadTimes;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The table of thread states. */
public final class ThreadListings {
    private ThreadListings() {}

    public static Listing<ThreadTimes> states(Scope scope) {
        List<ThreadInfo> threads = scope.recording().threads();
        Listing<ThreadTimes> listing = Listing.of(
                        "threads",
                        "Time in each state",
                        ThreadTimes.of(scope),
                        row -> Key.thread(scope.recording(), row.thread()))
                .with(
                        "name",
                        "Thread",
                        ValueType.TEXT,
                        row -> threads.get(row.thread()).name())
                .withData(
                        "javaId",
                        ValueType.ID,
                        row -> threads.get(row.thread()).javaId() > 0
                                ? threads.get(row.thread()).javaId()
                                : Column.ABSENT)
                .withData(
                        "virtual",
                        ValueType.TEXT,
                        row -> threads.get(row.thread()).virtual());
        for (ThreadState state : ThreadState.ALL) {
            listing = listing.with(
                    "stateNanos." + state.name().toLowerCase(Locale.ROOT),
                    state.label(),
                    ValueType.DURATION,
                    row -> row.nanos(state));
        }
        Lanes lanes = Lanes.of(scope.recording());
        return listing.with(
                "idleNanos",
                "Of these, idle",
                ValueType.DURATION,
                row -> lanes.lane(row.thread()).nanos(LaneState.IDLE, scope.range()));
    }

    public static Result result(Query query) {
        return new Result(query.source(), List.of(), Map.of(), List.of(states(query.scope())));
    }
}
