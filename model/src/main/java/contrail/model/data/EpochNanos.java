package contrail.model.data;

import java.time.Instant;

/** Converts between the model's time and {@code java.time}. */
public final class EpochNanos {
    private EpochNanos() {}

    public static long of(Instant instant) {
        return Math.addExact(Math.multiplyExact(instant.getEpochSecond(), 1_000_000_000L), instant.getNano());
    }

    public static Instant toInstant(long nanos) {
        return Instant.EPOCH.plusNanos(nanos);
    }
}
