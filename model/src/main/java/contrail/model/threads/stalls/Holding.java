package contrail.model.threads.stalls;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.table.Bisection;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitSource;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How a resource was held during a stall, as the holders' own waits show it.
 *
 * @param size the most that were in such a wait at once, which for a pool is its size
 * @param typicalNanos the median length of those waits
 */
public record Holding(int size, long typicalNanos) {
    /** Of more waits than this, the first stand for all. */
    private static final int MOST_WAITS = 100_000;

    /** Empty unless the main holder waited, for long, while it had the resource. */
    public static Optional<Holding> of(Stall stall, Recording recording) {
        Cause cause = stall.mainCause().orElse(null);
        EventRef example = cause == null ? null : cause.example();
        WaitSite site =
                example == null ? null : WaitIndex.of(recording).spotOf(example).orElse(null);
        if (cause == null || example == null || site == null || site.source().origin() != WaitSource.Origin.EVENTS) {
            return Optional.empty();
        }
        EventTable table = example.table();
        TimeRange window = stall.incident().window();
        int first = Bisection.firstWhere(
                site.size(), i -> table.start(site.row(i)) >= window.startNanos() - site.longestNanos());
        int end = Math.min(site.size(), first + MOST_WAITS);
        List<TimeRange> holds = IntStream.range(first, end)
                .mapToObj(i -> new EventRef(table, site.row(i)))
                .filter(wait -> cause.threads().includes(wait.thread())
                        && 2 * wait.duration() >= example.duration()
                        && window.touches(wait.range()))
                .map(EventRef::range)
                .toList();
        long[] lengths =
                holds.stream().mapToLong(TimeRange::lengthNanos).sorted().toArray();
        long readUntil = end == site.size() ? window.endNanos() : window.clamp(table.start(site.row(end)));
        // The holds must account for most of the incident, or they are a small part of something else.
        boolean areTheCause = 3 * Arrays.stream(lengths).sum() > readUntil - window.startNanos();
        if (!areTheCause) {
            return Optional.empty();
        }
        int places = stall.id().isExclusive() ? 1 : mostAtOnce(holds);
        return Optional.of(new Holding(places, lengths[lengths.length / 2]));
    }

    public double perSecond() {
        return size * 1e9 / typicalNanos;
    }

    /** Asks at the middle of each, since a hold can begin just before the one that it follows has ended. They are in order of start. */
    private static int mostAtOnce(List<TimeRange> holds) {
        long[] starts = holds.stream().mapToLong(TimeRange::startNanos).toArray();
        long[] ends = holds.stream().mapToLong(TimeRange::endNanos).sorted().toArray();
        return holds.stream()
                .mapToLong(hold -> hold.startNanos() + hold.lengthNanos() / 2)
                .mapToInt(middle -> Bisection.firstWhere(starts.length, i -> starts[i] > middle)
                        - Bisection.firstWhere(ends.length, i -> ends[i] > middle))
                .max()
                .orElse(1);
    }
}
