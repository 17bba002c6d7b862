package contrail.model.data.facts;

import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.data.table.Column;
import contrail.model.data.table.Frame;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where threads stood at one instant.
 *
 * @param complete false if it lists only some threads, such as the members of a deadlock
 * @param listsLockOwners whether it lists the java.util.concurrent locks that each thread owns, as {@code jstack -l} does
 */
public record ThreadDump(long timeNanos, List<Entry> entries, boolean complete, boolean listsLockOwners)
        implements Fact.AtInstant {

    /**
     * One thread.
     *
     * @param thread its id in the recording
     * @param state {@code RUNNING} for a runnable thread, or {@code IO} if its top frame is a known blocking I/O call
     * @param stack innermost first; equal stacks of one recording are one list
     * @param lockClass the class of what it is blocked, waiting or parked on, or the class whose initialisation it awaits
     * @param lockId tells that object from others, within this dump only
     * @param owner the thread that holds the lock it is trying to take, or initialises the class; 0 if none is known, and
     *     for a thread in {@code wait()} or on a condition
     */
    public record Entry(
            int thread,
            ThreadState state,
            List<Frame> stack,
            @Nullable String lockClass,
            long lockId,
            int owner,
            Extras extras) {
        public Entry(
                int thread, ThreadState state, List<Frame> stack, @Nullable String lockClass, long lockId, int owner) {
            this(thread, state, stack, lockClass, lockId, owner, Extras.NONE);
        }

        /** Whether it has not moved between two dumps. A thread in a tight loop is seen on different lines of its innermost method. */
        public boolean standsAsIn(Entry other) {
            if (state != other.state || stack.size() != other.stack.size()) {
                return false;
            }
            if (state != ThreadState.RUNNING || stack.isEmpty()) {
                return stack.equals(other.stack);
            }
            return stack.getFirst().method().equals(other.stack.getFirst().method())
                    && stack.subList(1, stack.size()).equals(other.stack.subList(1, stack.size()));
        }

        private Entry onThreads(int[] threadMap) {
            return new Entry(
                    threadMap[thread], state, stack, lockClass, lockId, threadMap[owner], extras.onThreads(threadMap));
        }
    }

    /**
     * What only some dumps say of a thread.
     *
     * @param awaitsClass whether it waits for another thread to initialise a class; its state is then {@code WAITING}
     * @param ownerInferred whether the owner is deduced, where the dump neither names it nor lists the lock as held
     * @param carrier the thread that this virtual thread is mounted on; 0 if none
     * @param cpuNanos the CPU time since the thread began, or {@code Column.ABSENT}
     * @param ageNanos how long the thread has lived, or {@code Column.ABSENT}
     * @param heading the first line of its text in the dump, which differs from dump to dump; empty if there is no text
     * @param lines the other lines of that text; equal lists of one recording are one list
     */
    public record Extras(
            boolean awaitsClass,
            boolean ownerInferred,
            int carrier,
            long cpuNanos,
            long ageNanos,
            String heading,
            List<String> lines) {
        public static final Extras NONE = new Extras(false, false, 0, Column.ABSENT, Column.ABSENT, "", List.of());

        private Extras onThreads(int[] threadMap) {
            return carrier == 0
                    ? this
                    : new Extras(awaitsClass, ownerInferred, threadMap[carrier], cpuNanos, ageNanos, heading, lines);
        }
    }

    public ThreadDump(long timeNanos, List<Entry> entries, boolean complete) {
        this(timeNanos, entries, complete, false);
    }

    /** The last dump in the scope's range that lists every thread. */
    public static Optional<ThreadDump> lastIn(Scope scope) {
        return scope.facts().dumps().reversed().stream()
                .filter(dump -> dump.complete && scope.range().contains(dump.timeNanos))
                .findFirst();
    }

    /** Adds what a second dump of the same moment knows beyond this one: virtual threads, and the locks that they hold. */
    public ThreadDump joined(ThreadDump second) {
        Map<Integer, Entry> byThread = new LinkedHashMap<>();
        entries.forEach(entry -> byThread.put(entry.thread, entry));
        for (Entry entry : second.entries) {
            byThread.merge(
                    entry.thread,
                    entry,
                    (ours, theirs) -> theirs.owner != 0 && theirs.owner != ours.owner ? theirs : ours);
        }
        return new ThreadDump(timeNanos, List.copyOf(byThread.values()), complete, listsLockOwners);
    }

    @Override
    public ThreadDump moved(long shiftNanos, int[] threadMap) {
        List<Entry> moved =
                entries.stream().map(entry -> entry.onThreads(threadMap)).toList();
        return new ThreadDump(timeNanos + shiftNanos, moved, complete, listsLockOwners);
    }

    @Override
    public boolean isEmpty() {
        return entries.isEmpty();
    }
}
