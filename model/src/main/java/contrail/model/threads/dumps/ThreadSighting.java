package contrail.model.threads.dumps;

import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Column;

/**
 * One thread in one dump.
 *
 * @param dump the dump's position among those of the recording
 * @param stackId the same for equal stacks of one recording
 * @param sinceDump the first of the dumps in a row that show the thread at this place
 */
public record ThreadSighting(
        int dump, long timeNanos, ThreadDump.Entry entry, int stackId, ThreadState state, int sinceDump) {
    public int thread() {
        return entry.thread();
    }

    public boolean isIdle() {
        return state == ThreadState.IDLE;
    }

    /** The CPU time that the thread has used since an earlier dump, or {@code Column.ABSENT}. */
    public long cpuNanosSince(ThreadSighting earlier) {
        return cpuNanosBetween(earlier.entry, entry);
    }

    static long cpuNanosBetween(ThreadDump.Entry earlier, ThreadDump.Entry later) {
        long before = earlier.extras().cpuNanos();
        long after = later.extras().cpuNanos();
        boolean known = before != Column.ABSENT && after != Column.ABSENT && after >= before;
        return known ? after - before : Column.ABSENT;
    }
}
