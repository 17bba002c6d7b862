package contrail.views.time;

import contrail.model.data.EpochNanos;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** The round distance between the ticks of a ruler, and their labels. */
record Ticks(long stepNanos) {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
    private static final long MINUTE = TimeUnit.MINUTES.toNanos(1);
    private static final long DAY = TimeUnit.DAYS.toNanos(1);
    /** From this step on, a label gives the date. */
    private static final long DATED_STEP = TimeUnit.HOURS.toNanos(6);

    private static final long[] DECIMAL_MULTIPLES = {1, 2, 5};
    private static final long[] CLOCK_STEPS_SECONDS = {
        1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400
    };

    /** The smallest round step that is at least this long. */
    static Ticks atLeast(long nanos) {
        for (long power = 1; power < SECOND; power *= 10) {
            for (long multiple : DECIMAL_MULTIPLES) {
                if (power * multiple >= nanos) {
                    return new Ticks(power * multiple);
                }
            }
        }
        for (long seconds : CLOCK_STEPS_SECONDS) {
            if (seconds * SECOND >= nanos) {
                return new Ticks(seconds * SECOND);
            }
        }
        return new Ticks(Math.ceilDiv(nanos, DAY) * DAY);
    }

    long firstFrom(long nanos) {
        return Math.ceilDiv(nanos, stepNanos) * stepNanos;
    }

    String elapsedLabel(long nanos) {
        if (stepNanos >= MINUTE) {
            return nanos / MINUTE + " min";
        }
        return BigDecimal.valueOf(nanos, 9)
                        .setScale(decimals(), RoundingMode.DOWN)
                        .toPlainString() + " s";
    }

    /** Takes nanoseconds since the epoch with the zone's offset already added. */
    String clockLabel(long localNanos) {
        return DateTimeFormatter.ofPattern(clockPattern(), Locale.ROOT)
                .format(EpochNanos.toInstant(localNanos).atOffset(ZoneOffset.UTC));
    }

    private String clockPattern() {
        if (stepNanos >= DATED_STEP) {
            return "MM-dd HH:mm";
        }
        return decimals() == 0 ? "HH:mm:ss" : "HH:mm:ss." + "S".repeat(decimals());
    }

    /** The decimals of a second that tell neighbouring ticks apart. */
    private int decimals() {
        return Math.max(
                0, Long.toString(SECOND).length() - Long.toString(stepNanos).length());
    }
}
