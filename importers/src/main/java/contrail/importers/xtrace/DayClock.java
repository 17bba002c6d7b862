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
}
