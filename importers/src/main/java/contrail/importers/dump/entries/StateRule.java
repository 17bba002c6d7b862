package contrail.importers.dump.entries;

import contrail.importers.dump.listed.ListedThread;
import contrail.importers.meaning.BlockingMethods;
import contrail.model.ThreadState;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import java.util.List;

/** Settles a thread's state from the one that the dump gives and from its stack. */
public final class StateRule {
    private StateRule() {}

    /** A dump calls a thread in a socket read runnable, and many layouts have one word for every kind of wait. */
    public static ThreadState of(ListedThread thread) {
        if (thread.awaitsClass) {
            return ThreadState.WAITING;
        }
        ThreadState byStack = byStack(thread.stack);
        if (byStack == ThreadState.UNKNOWN) {
            boolean runs = thread.state == ThreadState.UNKNOWN && thread.runsUnlessWaiting;
            return runs ? ThreadState.RUNNING : thread.state;
        }
        return switch (thread.state) {
            case BLOCKED -> ThreadState.BLOCKED;
            case RUNNING -> byStack == ThreadState.IO ? ThreadState.IO : ThreadState.RUNNING;
            default -> byStack;
        };
    }

    /** A virtual thread parks in order to sleep and to wait for a socket, so the caller of the parking decides. */
    public static ThreadState byStack(List<Frame> stack) {
        boolean parks = false;
        for (Frame frame : stack) {
            Method method = frame.method();
            if (BlockingMethods.isPartOfParking(method)) {
                parks = true;
            } else {
                ThreadState state = BlockingMethods.stateIn(method.qualifiedName());
                return parks && state == ThreadState.UNKNOWN ? ThreadState.PARKED : state;
            }
        }
        return parks ? ThreadState.PARKED : ThreadState.UNKNOWN;
    }
}
