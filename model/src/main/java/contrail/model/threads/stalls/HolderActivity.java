package contrail.model.threads.stalls;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.EventRef;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One thing that a thread did during some stretches of time.
 *
 * @param example an event that shows it, with a stack if one was recorded
 */
public record HolderActivity(Action action, long nanos, EventRef example) {
    private static final int LOOKS = 400;

    /** Looks at the thread at instants spread evenly over the stretches, which do not overlap. Largest first. */
    public static List<HolderActivity> of(Recording recording, int thread, List<TimeRange> stretches) {
        double spacing = stretches.stream().mapToLong(TimeRange::lengthNanos).sum() / (double) LOOKS;
        ActivityLookup sightings = new ActivityLookup(recording);
        Map<Action, HolderActivity> totals = new LinkedHashMap<>();
        double next = spacing / 2;
        for (TimeRange stretch : stretches) {
            for (; next < stretch.lengthNanos(); next += spacing) {
                at(recording, sightings, thread, stretch.startNanos() + (long) next, Math.round(spacing))
                        .ifPresent(seen -> totals.merge(
                                seen.action,
                                seen,
                                (sum, one) -> new HolderActivity(sum.action, sum.nanos + one.nanos, sum.example)));
            }
            next -= stretch.lengthNanos();
        }
        return totals.values().stream()
                .sorted(Comparator.comparingLong(HolderActivity::nanos).reversed())
                .toList();
    }

    /** A pause during the thread's own wait does not lengthen the hold. */
    private static Optional<HolderActivity> at(
            Recording recording, ActivityLookup sightings, int thread, long nanos, long length) {
        Activity seen = sightings.of(thread, nanos);
        for (Pauses pauses : seen.spot() == null ? recording.facts().pauses() : List.<Pauses>of()) {
            int row = pauses.table().firstStartingAt(nanos + 1) - 1;
            if (row >= 0 && pauses.table().end(row) > nanos) {
                return Optional.of(new HolderActivity(
                        new Action.Stopped(pauses.kind()), length, new EventRef(pauses.table(), row)));
            }
        }
        return seen.doing() == null || seen.event() == null
                ? Optional.empty()
                : Optional.of(new HolderActivity(seen.doing(), length, seen.event()));
    }
}
