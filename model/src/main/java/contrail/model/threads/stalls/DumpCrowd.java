package contrail.model.threads.stalls;

import contrail.model.Recording;
import contrail.model.ThreadFilter;
import contrail.model.TimeRange;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.EventTable;
import contrail.model.threads.waits.DumpedWaits;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;

/**
 * How many threads a series of dumps shows in one stall. Different threads may wait in each dump, so the queue can stand
 * although none of them is stuck.
 *
 * @param dumps how many were taken in the stall's window
 * @param dumpsWithWaiters how many of those show it
 * @param most the most threads that one dump shows in it
 * @param stuck the threads that dumps in a row show in the same wait, half a second or more apart
 */
public record DumpCrowd(int dumps, int dumpsWithWaiters, int most, int stuck) {
    private static final long LEAST_STUCK_NANOS = 500_000_000;

    /** Empty unless the recording is a series of dumps. */
    public static Optional<DumpCrowd> of(Stall stall, Recording recording) {
        if (!DumpedWaits.isSeries(recording)) {
            return Optional.empty();
        }
        TimeRange window = stall.incident().window();
        long[] times = recording.facts().dumps().stream()
                .mapToLong(ThreadDump::timeNanos)
                .filter(window::contains)
                .distinct()
                .toArray();
        int[] waiters = new int[times.length];
        BitSet stuck = new BitSet();
        for (WaitSite spot : WaitIndex.of(recording).spots()) {
            if (!spot.isIdle() && StallId.of(spot, spot.row(0)).equals(stall.id())) {
                count(spot, stall.threads(), times, waiters, stuck);
            }
        }
        int withWaiters =
                (int) Arrays.stream(waiters).filter(count -> count > 0).count();
        return Optional.of(new DumpCrowd(
                times.length, withWaiters, Arrays.stream(waiters).max().orElse(0), stuck.cardinality()));
    }

    private static void count(WaitSite spot, ThreadFilter threads, long[] times, int[] waiters, BitSet stuck) {
        EventTable table = spot.source().table();
        for (int index = 0; index < spot.size(); index++) {
            int row = spot.row(index);
            if (!threads.includes(table.thread(row))) {
                continue;
            }
            int found = Arrays.binarySearch(times, table.start(row));
            int first = found < 0 ? -found - 1 : found;
            for (int dump = first; dump < times.length && times[dump] < table.end(row); dump++) {
                waiters[dump]++;
                if (times[dump] - times[first] >= LEAST_STUCK_NANOS) {
                    stuck.set(table.thread(row));
                }
            }
        }
    }
}
