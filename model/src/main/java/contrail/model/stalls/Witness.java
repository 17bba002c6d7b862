package contrail.model.stalls;

import contrail.model.waits.WakeTiming;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A thread that is taken to have held the waiters up at one {@link Moment}, and why.
 *
 * @param holders how many threads held the resource at that moment, as far as is known
 */
record Witness(
        Sighting seen, Set<Cause.Basis> bases, @Nullable WakeTiming timing, int holders) {
    Witness(Sighting seen, Cause.Basis basis) {
        this(seen, Set.of(basis), null, 1);
    }

    /** The witnesses of one moment share it equally. */
    double shareAmong(int witnesses) {
        return 1.0 / Math.max(holders, witnesses);
    }

    Witness asOneOf(int count) {
        return bases.contains(Cause.Basis.RECORDED) ? this : new Witness(seen, bases, timing, count);
    }
}
