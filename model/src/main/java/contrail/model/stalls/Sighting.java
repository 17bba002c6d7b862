package contrail.model.stalls;

import contrail.model.table.EventRef;
import contrail.model.table.Frame;
import contrail.model.table.Method;
import contrail.model.waits.CodeOwners;
import contrail.model.waits.Spot;
import contrail.model.waits.TracedStacks;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a thread was seen to do at some instant.
 *
 * @param doing null if nothing of it is recorded
 * @param event null if a thread dump shows it running
 * @param spot null unless it was waiting
 */
record Sighting(
        int thread,
        @Nullable Action doing,
        List<Frame> stack,
        @Nullable EventRef event,
        @Nullable Spot spot) {
    static Sighting unseen(int thread) {
        return new Sighting(thread, null, List.of(), null, null);
    }

    static Sighting running(int thread, List<Frame> stack, @Nullable EventRef event) {
        Method top = stack.isEmpty()
                ? null
                : CodeOwners.withoutOverload(stack.getFirst().method());
        return new Sighting(thread, new Action.Running(top), stack, event, null);
    }

    /** The calls are innermost first. */
    static Sighting inCalls(int thread, List<EventRef> calls) {
        List<Frame> stack = TracedStacks.frames(calls);
        return new Sighting(thread, new Action.InCall(stack.getFirst().method()), stack, calls.getFirst(), null);
    }

    /** The stall that it was in, if it was waiting. */
    @Nullable
    StallId stall() {
        return spot == null || event == null ? null : StallId.of(spot, event.row());
    }
}
