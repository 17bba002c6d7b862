package contrail.model.threads.stalls;

import contrail.model.TimeRange;
import contrail.model.data.table.EventRef;
import contrail.model.threads.waits.DumpedWaits;
import contrail.model.threads.waits.PausedTime;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * An instant in one of a stall's waits. Moments are spread evenly over the stalled time, so each stands for the same
 * share of it, and the cost of finding holders does not grow with the number of waits.
 */
record Moment(WaitSite spot, int row, long nanos) {
    /** Moments that the golden ratio spreads cannot fall in step with a holder's rhythm. */
    private static final double GOLDEN = 0.618_033_988_749_895;

    static List<Moment> spread(StalledWaits waits, int count, PausedTime pauses) {
        List<Moment> moments = new ArrayList<>();
        double spacing = waits.nanos() / (double) count;
        double[] passed = {0};
        waits.forEach((spot, row, start, end, nanos) -> {
            passed[0] += nanos;
            while ((moments.size() + 0.5) * spacing < passed[0]) {
                moments.add(in(spot, row, unpaused(start, end, moments.size(), pauses)));
            }
        });
        return moments;
    }

    /** One in each of the longest waits. */
    static List<Moment> inEach(StalledWaits waits, int most, PausedTime pauses) {
        List<Moment> moments = new ArrayList<>();
        waits.forEach((spot, row, start, end, _) -> moments.add(in(spot, row, unpaused(start, end, 0, pauses))));
        return moments.stream()
                .sorted(Comparator.comparingLong(moment -> -moment.event().duration()))
                .limit(most)
                .toList();
    }

    /** A wait that dumps show can be asked about only at the time of one. */
    private static Moment in(WaitSite spot, int row, long nanos) {
        boolean dumped = spot.source().origin() == WaitSource.Origin.DUMPS;
        return new Moment(spot, row, dumped ? DumpedWaits.lastSeen(spot.source().table(), row) : nanos);
    }

    private static long unpaused(long start, long end, int index, PausedTime pauses) {
        long at = start;
        for (int attempt = 0; attempt < 20; attempt++) {
            at = start + (long) ((end - start) * ((index + attempt + 1) * GOLDEN % 1));
            if (pauses.nanosIn(at, at + 1) == 0) {
                break;
            }
        }
        return at;
    }

    /** From the first of the moments to the last wake-up of their waits. */
    static TimeRange during(List<Moment> moments) {
        long first = moments.stream().mapToLong(Moment::nanos).min().orElseThrow();
        return TimeRange.between(
                first,
                moments.stream()
                        .mapToLong(moment -> moment.event().range().endNanos())
                        .max()
                        .orElseThrow());
    }

    int waiter() {
        return spot.source().table().thread(row);
    }

    EventRef event() {
        return new EventRef(spot.source().table(), row);
    }

    boolean isDumped() {
        return spot.source().origin() == WaitSource.Origin.DUMPS;
    }
}
