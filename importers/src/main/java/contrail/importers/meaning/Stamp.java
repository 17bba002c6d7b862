package contrail.importers.meaning;

import contrail.model.data.facts.LocalClock;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A time as logs and tools write it. One without a zone is read as UTC.
 *
 * @param lack what it does not give; null if it has a date and a zone
 * @param end where in its line it ends
 */
public record Stamp(long nanos, LocalClock.@Nullable Lack lack, int end) {
    private static final long DAY_NANOS = 86_400_000_000_000L;

    /** For a single line. A {@link StampReader} is faster for many. */
    public static Optional<Stamp> in(String line, Instant written) {
        return new StampReader(written).in(line);
    }

    /** A time of day takes the date and the zone of the stamp before it, or the next day if the clock has gone round. */
    public Stamp after(@Nullable Stamp before) {
        if (lack != LocalClock.Lack.DATE || before == null) {
            return this;
        }
        long days = Math.round((before.nanos - nanos) / (double) DAY_NANOS + 0.4);
        return new Stamp(nanos + days * DAY_NANOS, before.lack, end);
    }
}
