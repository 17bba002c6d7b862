package contrail.model.blocking;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.table.EventRef;
import java.util.List;

/**
 * One thing that a thread did during some stretches of time.
 *
 * @param nanos exact for waits and pauses; for samples, their share of the time that those leave open
 * @param example an event that shows it, with a stack if one was recorded
 */
public record HolderActivity(Action action, long nanos, EventRef example) {
    /** Largest first. The stretches are in order and do not overlap. */
    public static List<HolderActivity> of(Recording recording, int thread, List<TimeRange> stretches) {
        return new ActivityTotals(recording, thread, stretches).largestFirst();
    }

    HolderActivity plus(HolderActivity other) {
        EventRef longer = other.example.duration() > example.duration() ? other.example : example;
        return new HolderActivity(action, nanos + other.nanos, longer);
    }
}
