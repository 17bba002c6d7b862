package contrail.model.data.facts;

import contrail.model.ThreadState;
import contrail.model.data.table.Frame;
import java.util.List;

/** A thread that its server wrote into the log as stuck, or as hot.
 *
 * @param stack innermost first
 * @param activeNanos how long it had been at its request; {@code Column.ABSENT} if the log does not say
 * @param cores what it used of a core; NaN for a thread that is reported as stuck
 */
public record ReportedThread(
        long timeNanos, String thread, ThreadState state, List<Frame> stack, long activeNanos, double cores)
        implements Fact.AtInstant {
    @Override
    public ReportedThread moved(long shiftNanos, int[] threadMap) {
        return new ReportedThread(timeNanos + shiftNanos, thread, state, stack, activeNanos, cores);
    }
}
