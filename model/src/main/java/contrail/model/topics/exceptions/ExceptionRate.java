package contrail.model.topics.exceptions;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.facts.ExceptionCounts;
import contrail.model.data.table.Column;
import it.unimi.dsi.fastutil.longs.LongArrayList;

/** The JVM's own count of exceptions over time, for all its threads. Between two readings, the rate is taken as even. */
public final class ExceptionRate {
    /** A reading that follows the last so soon, as at the end of a chunk, would give a rate that means nothing. */
    private static final long SHORTEST_INTERVAL_NANOS = 50_000_000;

    private final LongArrayList times = new LongArrayList();
    private final LongArrayList totals = new LongArrayList();
    private final TimeSeries perSecond;

    private ExceptionRate(Recording recording) {
        for (ExceptionCounts counts : recording.facts().all(ExceptionCounts.class)) {
            for (int row = 0; row < counts.table().size(); row++) {
                add(counts.table().start(row), counts.total().get(row));
            }
        }
        perSecond = TimeSeries.of(times.size(), times::getLong, this::rateBefore);
    }

    public static ExceptionRate of(Recording recording) {
        return recording.index(ExceptionRate.class, ExceptionRate::new);
    }

    /** It takes two readings. */
    public boolean isKnown() {
        return times.size() > 1;
    }

    /** Each value holds since the reading before, so the first is NaN. */
    public TimeSeries perSecond() {
        return perSecond;
    }

    /** The part of the range between the first reading and the last. The rate must be known. */
    public TimeRange covered(TimeRange range) {
        TimeRange all = new TimeRange(times.getLong(0), times.getLong(times.size() - 1));
        return all.clamp(range);
    }

    /** {@code Column.ABSENT} if no reading bears on the range. */
    public long countIn(TimeRange range) {
        if (!isKnown() || covered(range).lengthNanos() == 0) {
            return Column.ABSENT;
        }
        TimeRange covered = covered(range);
        return totalAt(covered.endNanos()) - totalAt(covered.startNanos());
    }

    private long totalAt(long nanos) {
        int next = Math.max(1, perSecond.firstAt(nanos));
        return totals.getLong(next) - Math.round(rateBefore(next) * (times.getLong(next) - nanos) / 1e9);
    }

    private void add(long nanos, long total) {
        int last = times.size() - 1;
        if (last < 0 || nanos - times.getLong(last) >= SHORTEST_INTERVAL_NANOS) {
            times.add(nanos);
            totals.add(total);
        } else if (last > 0) {
            totals.set(last, total);
        }
    }

    private double rateBefore(int reading) {
        if (reading == 0) {
            return Double.NaN;
        }
        long count = totals.getLong(reading) - totals.getLong(reading - 1);
        return count * 1e9 / (times.getLong(reading) - times.getLong(reading - 1));
    }
}
