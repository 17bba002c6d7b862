package contrail.model.stalls;

import contrail.model.waits.Spot;
import contrail.model.waits.WaitsByEnd;
import contrail.model.waits.WakeTiming;
import java.util.Arrays;
import java.util.List;

/**
 * Waits of other threads that may be what a stall's holders do while they hold.
 *
 * @param spots one spot, or several small ones of one source that differ only in their outer callers
 * @param counts the number of these waits in progress at each moment of the stall
 */
record Suspect(List<Spot> spots, WaitsByEnd waits, int[] counts, WakeTiming timing, StackRule.Relation relation) {
    /** Whether its threads wait for something outside the JVM, or sleep. */
    boolean isRoot() {
        return !spots.getFirst().place().resource().kind().hasHolder();
    }

    boolean hasHoldersStack() {
        return relation.compareTo(StackRule.Relation.LATER_CALL) >= 0;
    }

    /** The share of the moments in which any of these waits is in progress. */
    double coverage() {
        return Arrays.stream(counts).filter(count -> count > 0).count() / (double) counts.length;
    }

    /** How many are in progress when any is. */
    double concurrency() {
        return Arrays.stream(counts).filter(count -> count > 0).average().orElse(0);
    }
}
