package contrail.model.stalls;

import contrail.model.waits.WakeTiming;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A thread that is taken to have held the waiters up at one {@link Moment}, and why. */
record Witness(
        Sighting seen, Set<Cause.Basis> bases, @Nullable WakeTiming timing) {
    Witness(Sighting seen, Cause.Basis basis) {
        this(seen, Set.of(basis), null);
    }
}
