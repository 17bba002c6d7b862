package contrail.model;

import contrail.model.data.table.Column;
import java.util.regex.Pattern;

/**
 * One thread of a run.
 *
 * @param name never empty: an unnamed thread is labelled by its id, as in "virtual #31" or "thread 0x25a00"
 * @param javaId 0 when not recorded
 * @param osId 0 when not recorded
 * @param startNanos when it started, or {@code Column.ABSENT} if that is not in the recording
 * @param endNanos likewise, when it ended
 */
public record ThreadInfo(String name, long javaId, long osId, boolean virtual, long startNanos, long endNanos) {
    /** Entry 0 of every recording's thread list: the thread of an event that names none. */
    public static final ThreadInfo NONE = named("unknown");

    private static final Pattern CARRIER_NAMES = Pattern.compile("ForkJoinPool-\\d+-worker-\\d+");

    public static ThreadInfo named(String name) {
        return new ThreadInfo(name, 0, 0, false, Column.ABSENT, Column.ABSENT);
    }

    /** The part of the recording's span in which the thread may have been alive. */
    public TimeRange life(TimeRange span) {
        return TimeRange.between(
                span.clamp(startNanos), endNanos == Column.ABSENT ? span.endNanos() : span.clamp(endNanos));
    }

    /** Whether it is named like the threads that carry virtual ones. A program's own pools may have such names too. */
    public boolean isCarrier() {
        return CARRIER_NAMES.matcher(name).matches();
    }
}
