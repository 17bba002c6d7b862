package contrail.model.threads.stalls;

import contrail.model.threads.waits.WakeTiming;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A thread that is taken to have held the waiters up at one {@link Moment}, and why.
 *
 * @param holders how many threads held the resource at that moment, as far as is known
 */
record HolderAtMoment(
        Activity seen, Set<Cause.Basis> bases, @Nullable WakeTiming timing, int holders) {
    HolderAtMoment(Activity seen, Cause.Basis basis) {
        this(seen, Set.of(basis), null, 1);
    }

    /** The witnesses of one moment share it equally. */
    double shareAmong(int witnesses) {
        return 1.0 / Math.max(holders, witnesses);
    }

    HolderAtMoment asOneOf(int count) {
        return bases.contains(Cause.Basis.RECORDED) ? this : new HolderAtMoment(seen, bases, timing, count);
    }
}
