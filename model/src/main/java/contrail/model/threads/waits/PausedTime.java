package contrail.model.threads.waits;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.facts.Pauses;
import contrail.model.data.table.EventRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** How much of any stretch of time the VM was paused for. */
public final class PausedTime {
    /** Starting a recording makes the VM instrument some classes. */
    private static final long RECORDER_START_NANOS = 3_000_000_000L;

    private final Totals all;
    private final Totals recordersOwn;

    private PausedTime(Recording recording) {
        List<TimeRange> pauses = new ArrayList<>();
        List<TimeRange> own = new ArrayList<>();
        for (Pauses kind : recording.facts().pauses()) {
            for (int row = 0; row < kind.table().size(); row++) {
                TimeRange pause = new EventRef(kind.table(), row).range();
                pauses.add(pause);
                if (isRecordersOwn(recording, kind, row)) {
                    own.add(pause);
                }
            }
        }
        all = new Totals(pauses);
        recordersOwn = new Totals(own);
    }

    public static PausedTime of(Recording recording) {
        return recording.index(PausedTime.class, PausedTime::new);
    }

    /** Whether the flight recorder itself asked for the pause. */
    public static boolean isRecordersOwn(Recording recording, Pauses pauses, int row) {
        String name = pauses.table().symbols().text(pauses.name().getInt(row), "");
        boolean atStart = pauses.table().start(row) < recording.watched().startNanos() + RECORDER_START_NANOS;
        return name.startsWith("JFR") || (atStart && name.equals("RedefineClasses"));
    }

    public long nanosIn(long fromNanos, long toNanos) {
        return all.between(fromNanos, toNanos);
    }

    /**
     * The time that pauses take from a wait. The recorder's own are no stall to pass time on to, so they count only in a
     * wait that pauses mostly explain.
     */
    public long takenFrom(long fromNanos, long toNanos) {
        long paused = all.between(fromNanos, toNanos);
        return paused * 2 >= toNanos - fromNanos ? paused : paused - recordersOwn.between(fromNanos, toNanos);
    }

    /** Running totals of stretches that do not overlap. */
    private static final class Totals {
        private static final int SLICES_PER_PAUSE = 16;
        private static final int MOST_SLICES = 1 << 18;

        private final long[] starts;
        private final long[] ends;
        /** For each pause, the length of all before it; one longer than the pauses. */
        private final long[] before;

        /** The time from the first start to the last is cut into slices of this many bits, so that few have a start in them. */
        private final int sliceBits;
        /** For each slice, how many pauses start before it; one longer than the slices. */
        private final int[] begunBefore;

        Totals(List<TimeRange> pauses) {
            pauses.sort(Comparator.comparingLong(TimeRange::startNanos));
            starts = pauses.stream().mapToLong(TimeRange::startNanos).toArray();
            ends = pauses.stream().mapToLong(TimeRange::endNanos).toArray();
            before = new long[starts.length + 1];
            for (int i = 0; i < starts.length; i++) {
                before[i + 1] = before[i] + ends[i] - starts[i];
            }
            long length = starts.length == 0 ? 0 : starts[starts.length - 1] - starts[0];
            int slices = Math.clamp((long) SLICES_PER_PAUSE * starts.length, 1, MOST_SLICES);
            sliceBits = Long.SIZE - Long.numberOfLeadingZeros(length / slices);
            begunBefore = new int[slices + 1];
            for (long start : starts) {
                begunBefore[sliceOf(start) + 1]++;
            }
            for (int slice = 0; slice < slices; slice++) {
                begunBefore[slice + 1] += begunBefore[slice];
            }
        }

        long between(long fromNanos, long toNanos) {
            return until(toNanos) - until(fromNanos);
        }

        /** Takes a time from the first start on. The last slice has no end. */
        private int sliceOf(long nanos) {
            return (int) Math.min(begunBefore.length - 2, (nanos - starts[0]) >>> sliceBits);
        }

        private long until(long nanos) {
            if (starts.length == 0 || nanos <= starts[0]) {
                return 0;
            }
            int slice = sliceOf(nanos);
            int found = Arrays.binarySearch(starts, begunBefore[slice], begunBefore[slice + 1], nanos);
            int begun = found < 0 ? -found - 1 : found;
            return before[begun] - Math.max(0, ends[begun - 1] - nanos);
        }
    }
}
