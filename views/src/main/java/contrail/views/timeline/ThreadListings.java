package contrail.views.timeline;

import contrail.model.Scope;
import contrail.model.ThreadInfo;
import contrail.model.ThreadState;
import contrail.model.table.Column;
import contrail.model.threads.ThreadTimes;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;
import java.util.List;
import java.util.Locale;

/** The table of thread states. */
public final class ThreadListings {
    private ThreadListings() {}

    public static Listing<ThreadTimes> states(Scope scope) {
        List<ThreadInfo> threads = scope.recording().threads();
        Listing<ThreadTimes> listing = Listing.of("threads", "Time in each state", ThreadTimes.of(scope))
                .with(
                        "name",
                        "Thread",
                        Cell.TEXT,
                        row -> threads.get(row.thread()).name())
                .with(
                        "javaId",
                        "",
                        Cell.ID,
                        row -> threads.get(row.thread()).javaId() > 0
                                ? threads.get(row.thread()).javaId()
                                : Column.ABSENT)
                .with("virtual", "", Cell.TEXT, row -> threads.get(row.thread()).virtual());
        for (ThreadState state : ThreadState.ALL) {
            listing = listing.with(
                    "stateNanos." + state.name().toLowerCase(Locale.ROOT),
                    state.label(),
                    Cell.DURATION,
                    row -> row.nanos(state));
        }
        return listing;
    }
}
