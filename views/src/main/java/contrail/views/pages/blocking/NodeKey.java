package contrail.views.pages.blocking;

import contrail.model.ThreadFilter;
import contrail.model.threads.stalls.StallId;

/** Names a node of the graph of waits while it is built. */
sealed interface NodeKey {
    /** The threads that wait; all of them for a pause. */
    record Waiters(ThreadFilter threads) implements NodeKey {}

    record WaitedFor(StallId stall) implements NodeKey {}

    /** The cause at this position of a stall's list. */
    record Holder(StallId stall, int cause) implements NodeKey {}

    /** A thread in or behind a deadlock, or the group that it is the first of. */
    record DumpedThread(int thread) implements NodeKey {}

    record DumpedLock(long lockId) implements NodeKey {}
}
