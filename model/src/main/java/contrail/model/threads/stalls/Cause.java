package contrail.model.threads.stalls;

import contrail.model.ThreadFilter;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.WakeTiming;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What held a stall's waiters up for a share of their time.
 *
 * @param thread the holder if one thread held nearly all of it; 0 if the holders took turns or are not known
 * @param doing null if it is not recorded
 * @param path the holder's methods that set it apart from the waiters, innermost first
 * @param holder the one of those that is taken to hold the resource
 * @param waitsAt the stall that the holder was in itself, which continues the chain
 * @param example an event of the holder, with {@code stack} as its stack
 */
public record Cause(
        int thread,
        ThreadFilter threads,
        @Nullable Action doing,
        List<Method> path,
        @Nullable Method holder,
        double share,
        Set<Basis> bases,
        @Nullable WakeTiming timing,
        @Nullable StallId waitsAt,
        @Nullable EventRef example,
        List<Frame> stack) {

    /** Why a thread is taken to be the holder. */
    public enum Basis {
        /** The JVM names it, in an event or a dump. */
        RECORDED,
        /** It follows from the order in which threads got a monitor. */
        HAND_OVERS,
        /** The JVM names it as the thread that woke a waiter. */
        NOTIFIER,
        /** Waiters woke when its waits ended. */
        TIMING,
        /** Its stack shows that it had already acquired what the others waited for. */
        STACK,
        /** Samples find it in related code whenever threads waited, and not otherwise. */
        SAMPLES,
        /** A dump shows no other thread that the waiters could be waiting for. */
        NO_OTHER
    }

    static Cause unknown(double share) {
        return new Cause(
                0,
                ThreadFilter.of(IntStream.empty()),
                null,
                List.of(),
                null,
                share,
                Set.of(),
                null,
                null,
                null,
                List.of());
    }

    public boolean isKnown() {
        return !bases.isEmpty();
    }

    public boolean isInferred() {
        return isKnown() && !bases.contains(Basis.RECORDED);
    }

    /** Where the holder spent the time. */
    public @Nullable Method site() {
        return path.isEmpty() ? null : path.getFirst();
    }
}
