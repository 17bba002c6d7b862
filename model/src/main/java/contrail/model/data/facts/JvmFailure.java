package contrail.model.data.facts;

import contrail.model.data.table.Column;
import contrail.model.data.table.Frame;
import java.util.List;

/** How a JVM failed or ended.
 *
 * @param detail the error's message, the signal and the frame, or the kernel's reason; may be empty
 * @param thread the thread that it happened on; empty if that is not given
 * @param stack that thread's, innermost first
 * @param source the kind of file that tells it, as in "javacore"
 */
public record JvmFailure(
        long timeNanos, Kind kind, String detail, String thread, List<Frame> stack, Memory memory, String source)
        implements Fact.AtInstant {
    public enum Kind {
        OUT_OF_MEMORY,
        /** The system refused the JVM memory. */
        NATIVE_MEMORY,
        CRASH,
        /** The kernel ended it for want of memory. */
        KILLED,
        /** It was told to end, by a signal or by its own code. */
        EXIT
    }

    /** The memory at the time. A size that is not given is {@code Column.ABSENT}. */
    public record Memory(long heapUsedBytes, long heapBytes, long residentBytes, long machineFreeBytes) {
        public static final Memory UNKNOWN = new Memory(Column.ABSENT, Column.ABSENT, Column.ABSENT, Column.ABSENT);
    }

    @Override
    public JvmFailure moved(long shiftNanos, int[] threadMap) {
        return at(timeNanos + shiftNanos);
    }

    public JvmFailure at(long nanos) {
        return new JvmFailure(nanos, kind, detail, thread, stack, memory, source);
    }
}
