package contrail.model.waits;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.facts.Pauses;
import contrail.model.table.EventRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** How much of any stretch of time the VM was paused for. */
public final class PausedTime {
    private final long[] starts;
    private final long[] ends;

    /** For each pause, the length of all before it; one longer than the pauses. */
    private final long[] before;

    private PausedTime(Recording recording) {
        List<TimeRange> pauses = new ArrayList<>();
        for (Pauses kind : recording.facts().pauses()) {
            for (int row = 0; row < kind.table().size(); row++) {
                pauses.add(new EventRef(kind.table(), row).range());
            }
        }
        pauses.sort(Comparator.comparingLong(TimeRange::startNanos));
        starts = pauses.stream().mapToLong(TimeRange::startNanos).toArray();
        ends = pauses.stream().mapToLong(TimeRange::endNanos).toArray();
        before = new long[starts.length + 1];
        for (int i = 0; i < starts.length; i++) {
            before[i + 1] = before[i] + ends[i] - starts[i];
        }
    }

    public static PausedTime of(Recording recording) {
        return recording.index(PausedTime.class, PausedTime::new);
    }

    public long nanosIn(long fromNanos, long toNanos) {
        return until(toNanos) - until(fromNanos);
    }

    private long until(long nanos) {
        int found = Arrays.binarySearch(starts, nanos);
        int begun = found < 0 ? -found - 1 : found;
        return begun == 0 ? 0 : before[begun] - Math.max(0, ends[begun - 1] - nanos);
    }
}
