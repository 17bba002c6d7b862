package contrail.model.data.facts;

import contrail.model.TimeRange;
import contrail.model.data.table.Column;
import java.util.concurrent.TimeUnit;

/**
 * When the JVM started, by the clock of the recording. It tells one run of a program from the next.
 *
 * @param nanos {@code Column.ABSENT} if not recorded
 * @param zoneKnown false if the recording's times are local ones that were read as UTC
 */
public record JvmStart(long nanos, boolean zoneKnown) implements Fact {
    public static final JvmStart UNKNOWN = new JvmStart(Column.ABSENT, true);

    public static JvmStart of(Facts facts) {
        return facts.one(JvmStart.class, UNKNOWN);
    }

    /** False if the start is not recorded. */
    public boolean isWithin(long ageNanos, long timeNanos) {
        return isKnown() && timeNanos - nanos < ageNanos;
    }

    public boolean isKnown() {
        return nanos != Column.ABSENT;
    }

    @Override
    public JvmStart moved(long shiftNanos, int[] threadMap) {
        return isKnown() ? new JvmStart(nanos + shiftNanos, zoneKnown) : this;
    }

    /** Whether a recording of this span began with the JVM. The recorder takes a moment to start. */
    public boolean isAtStartOf(TimeRange span) {
        return isWithin(TimeUnit.SECONDS.toNanos(4), span.startNanos());
    }
}
