package contrail.importers.xtrace;

import java.util.concurrent.TimeUnit;

/** Turns times of day into times since the log's first midnight. */
final class DayClock {
    static final long DAY_NANOS = TimeUnit.DAYS.toNanos(1);
    private static final long MINUTE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private long midnight;
    private long last = -1;

    /**
     * A step back of over half a day is the next day. An equally long step forward returns to the day before. That
     * happens when threads are a little out of order at midnight, and when excerpts of a log were joined.
     */
    long since(long timeOfDay) {
        if (last >= 0 && last - timeOfDay > DAY_NANOS / 2) {
            midnight += DAY_NANOS;
        } else if (last >= 0
                && timeOfDay - last > DAY_NANOS / 2
                && (midnight > 0 || timeOfDay - last > DAY_NANOS - MINUTE_NANOS)) {
            midnight -= DAY_NANOS;
        }
        last = timeOfDay;
        return midnight + timeOfDay;
    }

    /**
     * Says whether a time is out of line with the one before and the one after, of which either may be missing (negative). A long
     * step forward that nothing takes back is a long wait.
     */
    boolean isStray(long timeOfDay, long next) {
        if (last < 0) {
            return next >= 0 && step(timeOfDay, next) < -MINUTE_NANOS;
        }
        long there = step(last, timeOfDay);
        if (next < 0) {
            return there < -MINUTE_NANOS;
        }
        return Math.abs(there) > MINUTE_NANOS && Math.abs(step(last, next)) < Math.abs(there) / 2;
    }

    /** Gives a stray line the time of the line before, or of the next if it is the first. */
    long insteadOfStray(long next) {
        return since(last < 0 ? next : last);
    }

    /** The shorter way round the clock. */
    private static long step(long from, long to) {
        return Math.floorMod(to - from + DAY_NANOS / 2, DAY_NANOS) - DAY_NANOS / 2;
    }
}
