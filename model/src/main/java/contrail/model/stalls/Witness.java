package contrail.model.stalls;

import contrail.model.waits.WakeTiming;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A thread that is taken to have held the waiters up at one {@link Moment}, and why.
 *
 * @param most the largest share of the moment that it can answer for; less than 1 where it has one of many connections
 */
record Witness(
        Sighting seen, Set<Cause.Basis> bases, @Nullable WakeTiming timing, double most) {
    Witness(Sighting seen, Cause.Basis basis) {
        this(seen, Set.of(basis), null, 1);
    }

    /** The witnesses of one moment share it equally. */
    double shareAmong(int witnesses) {
        return Math.min(most, 1.0 / witnesses);
    }
}
