package contrail.model.data.facts;

import contrail.model.data.table.Frame;
import java.util.List;

/**
 * The failure for which a JVM wrote a dump of its own accord.
 *
 * @param detail the error's message, or the library in which it crashed; empty if the dump gives none
 * @param thread the thread that it happened on; empty if the dump does not say
 * @param stack that thread's, innermost first
 * @param heapUsedBytes {@code Column.ABSENT} if the dump does not give it, as is the heap's size
 */
public record JvmFailure(
        long timeNanos, Kind kind, String detail, String thread, List<Frame> stack, long heapUsedBytes, long heapBytes)
        implements Fact.AtInstant {

    public enum Kind {
        OUT_OF_MEMORY,
        CRASH
    }

    @Override
    public JvmFailure moved(long shiftNanos, int[] threadMap) {
        return at(timeNanos + shiftNanos);
    }

    public JvmFailure at(long nanos) {
        return new JvmFailure(nanos, kind, detail, thread, stack, heapUsedBytes, heapBytes);
    }
}
