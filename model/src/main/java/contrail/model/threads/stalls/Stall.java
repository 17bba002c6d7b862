package contrail.model.threads.stalls;

import contrail.model.ThreadFilter;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitPlace;
import contrail.model.threads.waits.WaitSource;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The time that threads lost at one place in the middle of their work. Pauses of the VM are not in it.
 *
 * @param place where most of it was lost
 * @param callers the user's own methods that most of it was lost under, innermost first
 * @param dumpedNanos the part of the time that is inferred from thread dumps
 * @param example a typical wait, with {@code stack} as its stack
 * @param causes largest first; they add up to the stalled time, or are empty if no thread can be the cause
 */
public record Stall(
        StallId id,
        WaitPlace place,
        List<Method> callers,
        ThreadFilter threads,
        int waits,
        long stalledNanos,
        long dumpedNanos,
        Incident incident,
        EventRef example,
        List<Frame> stack,
        List<Cause> causes) {

    public static final Comparator<Stall> COSTLIEST_FIRST =
            Comparator.comparingLong(Stall::stalledNanos).reversed().thenComparing(stall -> stall.id.toString());

    /** A cause with less of the time than this is too small to be the answer. */
    private static final double LEAST_MAIN_SHARE = 0.2;

    private static final long LONG_FOR_A_LOOP_NANOS = 100_000_000;

    public Resource resource() {
        return id.resource();
    }

    public StallKind kind() {
        return id.resource().kind();
    }

    /** False if the waits were only seen at an instant, in a thread dump. */
    public boolean hasLength() {
        return stalledNanos > dumpedNanos || dumpedNanos > waits * WaitSource.INSTANT_NANOS;
    }

    public boolean blocksEventLoop() {
        return place.context() == WaitPlace.Context.EVENT_LOOP && incident.typicalNanos() >= LONG_FOR_A_LOOP_NANOS;
    }

    public boolean isFromDumps() {
        return dumpedNanos * 2 > stalledNanos;
    }

    /** The largest cause that says what the holder did, or else the largest that names the holder. */
    public Optional<Cause> mainCause() {
        List<Cause> large = causes.stream()
                .filter(cause -> cause.isKnown() && cause.share() >= LEAST_MAIN_SHARE)
                .toList();
        return large.stream()
                .filter(cause -> cause.doing() != null)
                .findFirst()
                .or(() -> large.stream().findFirst());
    }
}
