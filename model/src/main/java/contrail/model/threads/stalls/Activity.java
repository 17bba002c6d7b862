package contrail.model.threads.stalls;

import contrail.model.data.table.EventRef;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.TracedStacks;
import contrail.model.threads.waits.WaitSite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a thread was seen to do at some instant.
 *
 * @param doing null if nothing of it is recorded
 * @param event null if a thread dump shows it running
 * @param spot null unless it was waiting
 */
record Activity(
        int thread,
        @Nullable Action doing,
        List<Frame> stack,
        @Nullable EventRef event,
        @Nullable WaitSite spot) {
    static Activity unseen(int thread) {
        return new Activity(thread, null, List.of(), null, null);
    }

    static Activity running(int thread, List<Frame> stack, @Nullable EventRef event) {
        Method top = stack.isEmpty()
                ? null
                : CodeOwners.withoutOverload(stack.getFirst().method());
        return new Activity(thread, new Action.Running(top), stack, event, null);
    }

    /** The calls are innermost first. */
    static Activity inCalls(int thread, List<EventRef> calls) {
        List<Frame> stack = TracedStacks.frames(calls);
        return new Activity(thread, new Action.InCall(stack.getFirst().method()), stack, calls.getFirst(), null);
    }

    /** The stall that it was in, if it was waiting. */
    @Nullable
    StallId stall() {
        return spot == null || event == null ? null : StallId.of(spot, event.row());
    }
}
