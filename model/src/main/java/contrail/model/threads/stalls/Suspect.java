package contrail.model.threads.stalls;

import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.waits.WaitsByEnd;
import contrail.model.threads.waits.WakeTiming;
import java.util.List;

/**
 * Waits of other threads that may be what a stall's holders do while they hold.
 *
 * @param spots one spot, or several small ones of one source that differ only in their outer callers
 */
record Suspect(
        List<WaitSite> spots, WaitsByEnd waits, Occupancy occupancy, WakeTiming timing, StackRule.Relation relation) {
    /** Whether its threads wait for something outside the JVM, or sleep. */
    boolean isRoot() {
        return !spots.getFirst().place().resource().kind().hasHolder();
    }

    boolean hasHoldersStack() {
        return relation.compareTo(StackRule.Relation.LATER_CALL) >= 0;
    }
}
