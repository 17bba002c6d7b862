package contrail.model.topics.readings;

import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A count that rose all through a stretch of time, and was still rising at its end. */
public record Growth(TimeRange window, long from, long to) {
    private static final int SLICES = 6;
    private static final int FEWEST_READINGS = 4;
    private static final long SHORTEST_NANOS = 20_000_000_000L;

    /** Each slice must add this much of an even share of the rise. A count that levels off does not. */
    private static final double LEAST_PACE = 0.4;

    /** Looks at the whole range, its last half and its last quarter, and returns those that grew, in that order. */
    public static List<Growth> in(TimeSeries counts, TimeRange range) {
        int end = counts.firstAt(range.endNanos() + 1);
        int readings = end - counts.firstAt(range.startNanos());
        return IntStream.of(1, 2, 4)
                .mapToObj(part -> between(counts, end - readings / part, end))
                .flatMap(Optional::stream)
                .toList();
    }

    public long added() {
        return to - from;
    }

    public long addedPerMinute() {
        return Math.round(added() * 60e9 / window.lengthNanos());
    }

    /** Compares the lowest count of each slice, so that what comes and goes does not matter. */
    private static Optional<Growth> between(TimeSeries counts, int first, int end) {
        int readings = end - first;
        if (readings < FEWEST_READINGS || counts.time(end - 1) - counts.time(first) < SHORTEST_NANOS) {
            return Optional.empty();
        }
        int slices = Math.min(SLICES, readings);
        double[] floors = new double[slices];
        for (int slice = 0; slice < slices; slice++) {
            floors[slice] = counts.extremes(first + readings * slice / slices, first + readings * (slice + 1) / slices)
                    .low();
        }
        double leastStep = LEAST_PACE * (floors[slices - 1] - floors[0]) / (slices - 1);
        boolean rises = leastStep > 0
                && IntStream.range(1, slices).allMatch(slice -> floors[slice] - floors[slice - 1] >= leastStep);
        // The last slice's lowest count is at its start, so its end has to show that the rise went on.
        double last = counts.value(end - 1);
        boolean goesOn = readings < 3 * slices || last - floors[slices - 1] >= leastStep;
        if (!rises || !goesOn) {
            return Optional.empty();
        }
        TimeRange window = new TimeRange(counts.time(first), counts.time(end - 1));
        return Optional.of(new Growth(window, Math.round(counts.value(first)), Math.round(last)));
    }
}
