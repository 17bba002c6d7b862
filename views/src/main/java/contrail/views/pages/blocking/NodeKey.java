package contrail.views.pages.blocking;

import contrail.model.blocking.Monitor;

/** Names a node of the graph of waits while it is built. */
sealed interface NodeKey {
    /** Where a thread stands in the graph. One thread may stand in several places. */
    enum Side {
        WAITER,
        HOLDER,
        /** It holds one monitor and waits for another. */
        LINK,
        IN_DUMP
    }

    /** A thread, or the group that it is the first of. */
    record Threads(Side side, int firstThread) implements NodeKey {}

    record OtherThreads(Side side) implements NodeKey {}

    record OneMonitor(Monitor monitor) implements NodeKey {}

    record OtherMonitors() implements NodeKey {}

    record DumpedLock(long lockId) implements NodeKey {}

    record Parked(String lockClass) implements NodeKey {}

    record ParkedOn(String lockClass) implements NodeKey {}

    record NoOwner() implements NodeKey {}
}
