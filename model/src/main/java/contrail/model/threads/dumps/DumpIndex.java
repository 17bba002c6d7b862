package contrail.model.threads.dumps;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Rows;
import contrail.model.threads.waits.WaitIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The threads of a recording's dumps, by dump and by thread. Built once, in time linear in the dumps. */
public final class DumpIndex {
    /** A runnable thread that has used this much of a core is at work, whatever its frames say. */
    private static final double BUSY_CORES = 0.5;

    /** All that decides whether a thread is idle. */
    private record Posture(
            int stackId, ThreadState state, @Nullable String lockClass, boolean awaitsClass) {}

    private final List<List<ThreadSighting>> byDump = new ArrayList<>();
    private final Map<Integer, List<ThreadSighting>> byThread = new HashMap<>();
    private final List<List<Frame>> stacks = new ArrayList<>();

    private DumpIndex(Recording recording) {
        Reader reader = new Reader(WaitIndex.of(recording));
        for (ThreadDump dump : recording.facts().dumps()) {
            Cancellation.check();
            Set<Integer> holders =
                    dump.entries().stream().map(ThreadDump.Entry::owner).collect(Collectors.toSet());
            List<ThreadSighting> listed = new ArrayList<>(dump.entries().size());
            for (ThreadDump.Entry entry : dump.entries()) {
                List<ThreadSighting> history = byThread.computeIfAbsent(entry.thread(), _ -> new ArrayList<>(1));
                ThreadSighting before = history.isEmpty() ? null : history.getLast();
                history.add(reader.sighting(entry, dump.timeNanos(), before, holders.contains(entry.thread())));
                listed.add(history.getLast());
            }
            byDump.add(listed);
        }
    }

    public static DumpIndex of(Recording recording) {
        return recording.index(DumpIndex.class, DumpIndex::new);
    }

    /** In the dump's own order. The list must not be changed. */
    public List<ThreadSighting> threadsIn(int dump) {
        return byDump.get(dump);
    }

    /** The thread in those dumps from the first to the last that list it. The list must not be changed. */
    public List<ThreadSighting> history(int thread, int firstDump, int lastDump) {
        List<ThreadSighting> all = byThread.getOrDefault(thread, List.of());
        int start = firstFrom(all, firstDump);
        return all.subList(start, Math.max(start, firstFrom(all, lastDump + 1)));
    }

    /** Empty if the dump does not list the thread. */
    public Optional<ThreadSighting> find(int thread, int dump) {
        return history(thread, dump, dump).stream().findFirst();
    }

    /** Indexed by {@link ThreadSighting#stackId}. */
    public List<List<Frame>> stacks() {
        return stacks;
    }

    private static int firstFrom(List<ThreadSighting> history, int dump) {
        int found = Collections.binarySearch(
                Rows.of(history.size(), i -> history.get(i).dump()), dump);
        return found >= 0 ? found : -found - 1;
    }

    /** Reads each distinct stack once. Its tables are dropped when the index is built. */
    private final class Reader {
        private final WaitIndex waits;
        private final IdentityHashMap<List<Frame>, Integer> idsByIdentity = new IdentityHashMap<>();
        private final Map<List<Frame>, Integer> idsByContent = new HashMap<>();
        private final Map<Posture, Boolean> idlePostures = new HashMap<>();

        Reader(WaitIndex waits) {
            this.waits = waits;
        }

        /** A thread that others wait for is never idle. */
        ThreadSighting sighting(ThreadDump.Entry entry, long nanos, @Nullable ThreadSighting before, boolean isHolder) {
            int dump = byDump.size();
            int stackId = idsByIdentity.computeIfAbsent(entry.stack(), this::intern);
            boolean idle = !isHolder && looksIdle(entry, stackId) && !isBusy(entry, nanos, before);
            ThreadState state = entry.state().orIdle(idle);
            int since =
                    before != null && before.state() == state && before.entry().standsAsIn(entry)
                            ? before.sinceDump()
                            : dump;
            return new ThreadSighting(dump, nanos, entry, stackId, state, since);
        }

        private int intern(List<Frame> stack) {
            return idsByContent.computeIfAbsent(stack, _ -> {
                stacks.add(stack);
                return stacks.size() - 1;
            });
        }

        /** A dump calls a thread runnable that waits for work in native code, or that runs no Java code at all. */
        private boolean looksIdle(ThreadDump.Entry entry, int stackId) {
            Posture posture = new Posture(
                    stackId, entry.state(), entry.lockClass(), entry.extras().awaitsClass());
            return idlePostures.computeIfAbsent(
                    posture,
                    _ -> entry.state() == ThreadState.RUNNING ? waits.isIdle(entry.stack()) : waits.isIdle(entry));
        }

        private static boolean isBusy(ThreadDump.Entry entry, long nanos, @Nullable ThreadSighting before) {
            if (before == null || entry.state() != ThreadState.RUNNING || nanos == before.timeNanos()) {
                return false;
            }
            return ThreadSighting.cpuNanosBetween(before.entry(), entry) >= BUSY_CORES * (nanos - before.timeNanos());
        }
    }
}
