package contrail.app.investigation;

import contrail.model.TimeRange;
import contrail.model.data.EpochNanos;
import java.time.Instant;

/** A stretch of time. */
public record StoredRange(Instant from, Instant to) {
    public StoredRange {
        Required.time(from, "from");
        Required.time(to, "to");
        if (to.isBefore(from)) {
            throw new IllegalArgumentException("\"to\" lies before \"from\"");
        }
    }

    static StoredRange of(TimeRange range) {
        return new StoredRange(EpochNanos.toInstant(range.startNanos()), EpochNanos.toInstant(range.endNanos()));
    }

    TimeRange range(long shiftNanos) {
        return new TimeRange(EpochNanos.of(from), EpochNanos.of(to)).shifted(shiftNanos);
    }
}
