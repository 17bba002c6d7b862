package contrail.model.facts;

import contrail.model.ThreadState;
import contrail.model.table.EventTable;
import contrail.model.table.Frame;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where threads stood at one instant.
 *
 * @param complete false if it lists only some threads, such as the members of a deadlock
 */
public record ThreadDump(long timeNanos, List<Entry> entries, boolean complete) implements Fact<ThreadDump> {
    public static final FactKey<ThreadDump> KEY =
            FactKey.fromBoth(ThreadDump.class).sortedBy(Comparator.comparingLong(ThreadDump::timeNanos));

    /**
     * One thread.
     *
     * @param thread its id in the recording
     * @param state {@code RUNNING} for a runnable thread, or {@code IO} if its top frame is a known blocking I/O call
     * @param stack innermost first
     * @param lockClass the class of what it is blocked, waiting or parked on
     * @param lockId tells that object from others, within this dump only
     * @param owner the thread that holds the lock it is trying to take; 0 if none is known, and for a thread in
     *     {@code wait()} or on a condition
     */
    public record Entry(
            int thread,
            ThreadState state,
            List<Frame> stack,
            @Nullable String lockClass,
            long lockId,
            int owner) {
        private Entry onThreads(int[] threadMap) {
            return new Entry(threadMap[thread], state, stack, lockClass, lockId, threadMap[owner]);
        }
    }

    @Override
    public FactKey<ThreadDump> key() {
        return KEY;
    }

    @Override
    public ThreadDump moved(long shiftNanos, int[] threadMap) {
        List<Entry> moved =
                entries.stream().map(entry -> entry.onThreads(threadMap)).toList();
        return new ThreadDump(timeNanos + shiftNanos, moved, complete);
    }

    @Override
    public List<EventTable> tables() {
        return List.of();
    }

    @Override
    public boolean isEmpty() {
        return entries.isEmpty();
    }
}
