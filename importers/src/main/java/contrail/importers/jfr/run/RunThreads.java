package contrail.importers.jfr.run;

import contrail.model.ThreadInfo;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The threads of a run. A Java thread is known by its id; any other by its OS id and name together. */
public final class RunThreads {
    private record Identity(long javaId, long osId, String name) {
        static Identity of(ThreadInfo thread) {
            return thread.javaId() > 0
                    ? new Identity(thread.javaId(), 0, "")
                    : new Identity(0, thread.osId(), thread.name());
        }
    }

    private final List<ThreadInfo> threads = new ArrayList<>(List.of(ThreadInfo.NONE));
    private final Map<Identity, Integer> ids = new HashMap<>();
    private final Map<String, Integer> idsByName = new HashMap<>();

    /** The run's id of each of a chunk's threads. The latest name stands. */
    public int[] map(List<ThreadInfo> ofChunk) {
        int[] map = new int[ofChunk.size()];
        for (int i = 1; i < map.length; i++) {
            ThreadInfo thread = ofChunk.get(i);
            map[i] = idOf(thread);
            ThreadInfo known = threads.get(map[i]);
            threads.set(
                    map[i],
                    new ThreadInfo(
                            thread.name().isEmpty() ? known.name() : thread.name(),
                            known.javaId(),
                            Math.max(known.osId(), thread.osId()),
                            known.virtual() || thread.virtual(),
                            Column.ABSENT,
                            Column.ABSENT));
        }
        return map;
    }

    /** Dumps of old JVMs give no Java id. Their threads are matched by name, if only one thread has it. */
    public int idOf(String name, long javaId, long osId, boolean virtual) {
        int named = javaId > 0 ? 0 : idsByName.getOrDefault(name, 0);
        return named != 0 ? named : idOf(new ThreadInfo(name, javaId, osId, virtual, Column.ABSENT, Column.ABSENT));
    }

    private int idOf(ThreadInfo thread) {
        return ids.computeIfAbsent(Identity.of(thread), _ -> {
            idsByName.merge(thread.name(), threads.size(), (_, _) -> 0);
            threads.add(thread);
            return threads.size() - 1;
        });
    }

    /** OpenJ9 does not mark virtual threads, but their stacks begin in a continuation. */
    public void markVirtualByStacks(EventTable table) {
        Symbols symbols = table.symbols();
        BitSet seen = new BitSet();
        for (int row = 0; row < table.size(); row++) {
            int id = table.thread(row);
            if (id == 0 || table.stack(row) == 0 || seen.get(id)) {
                continue;
            }
            seen.set(id);
            if (symbols.frames(table.stack(row))
                    .getLast()
                    .method()
                    .className()
                    .equals("jdk.internal.vm.Continuation")) {
                ThreadInfo known = threads.get(id);
                threads.set(id, new ThreadInfo(known.name(), known.javaId(), 0, true, Column.ABSENT, Column.ABSENT));
            }
        }
    }

    public boolean anyIsVirtual() {
        return threads.stream().anyMatch(ThreadInfo::virtual);
    }

    /** Returns the threads known so far by their id, each with its label, start and end. */
    public List<ThreadInfo> build(RunTables tables) {
        long[] starts = times(tables, "jdk.ThreadStart", "jdk.VirtualThreadStart");
        long[] ends = times(tables, "jdk.ThreadEnd", "jdk.VirtualThreadEnd");
        List<ThreadInfo> built = new ArrayList<>(List.of(ThreadInfo.NONE));
        for (int id = 1; id < threads.size(); id++) {
            ThreadInfo thread = threads.get(id);
            // OpenJ9 writes the Java id where it does not know the system's.
            long osId = tables.openJ9() && thread.osId() == thread.javaId() ? 0 : thread.osId();
            built.add(new ThreadInfo(label(thread), thread.javaId(), osId, thread.virtual(), starts[id], ends[id]));
        }
        return built;
    }

    private static String label(ThreadInfo thread) {
        if (!thread.name().isEmpty()) {
            return thread.name();
        }
        if (thread.virtual()) {
            return "virtual #" + thread.javaId();
        }
        return thread.javaId() > 0 ? "thread #" + thread.javaId() : "native thread " + thread.osId();
    }

    private long[] times(RunTables tables, String... types) {
        long[] times = new long[threads.size()];
        Arrays.fill(times, Column.ABSENT);
        for (String type : types) {
            EventTable table = tables.get(type);
            Column subject = table.column("thread", Field.Type.THREAD);
            for (int row = 0; row < table.size(); row++) {
                times[subject.get(row) != 0 ? subject.getInt(row) : table.thread(row)] = table.start(row);
            }
        }
        return times;
    }
}
