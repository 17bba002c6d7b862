package contrail.model.threads.spans;

import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Activities;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.RowGroups;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A request, a task or a job that a thread did.
 *
 * @param name the label of the application's event; null for work that is inferred to lie between two waits for work
 * @param id counts the work of its thread, from 1
 */
public record Work(int thread, TimeRange range, @Nullable String name, int id) {
    /** In order of time. The application's own outermost events say most. Without any, the thread's idle waits tell. */
    public static List<Work> of(Recording recording, int thread) {
        List<Work> all = new ArrayList<>();
        List<EventRef> events = new ArrayList<>();
        for (Activities activities : recording.facts().activities(Activities.Kind.APPLICATION)) {
            RowGroups rows = RowsByThread.of(recording, activities.table());
            IntStream.range(0, rows.size(thread))
                    .forEach(i -> events.add(new EventRef(activities.table(), rows.row(thread, i))));
        }
        events.sort(Comparator.comparingLong(EventRef::start));
        for (EventRef event : events) {
            if (event.duration() > 0
                    && (all.isEmpty() || event.start() >= all.getLast().range.endNanos())) {
                all.add(new Work(thread, event.range(), event.table().type().label(), all.size() + 1));
            }
        }
        return all.isEmpty() ? betweenIdleWaits(Lanes.of(recording).lane(thread), thread) : all;
    }

    private static List<Work> betweenIdleWaits(Lane lane, int thread) {
        List<Work> all = new ArrayList<>();
        int[] idle = IntStream.range(0, lane.spans().size())
                .filter(span -> lane.shown(span) == ThreadState.IDLE)
                .toArray();
        for (int i = 1; i < idle.length; i++) {
            TimeRange between =
                    new TimeRange(lane.spans().end(idle[i - 1]), lane.spans().start(idle[i]));
            if (between.lengthNanos() > 0) {
                all.add(new Work(thread, between, null, all.size() + 1));
            }
        }
        return all;
    }
}
