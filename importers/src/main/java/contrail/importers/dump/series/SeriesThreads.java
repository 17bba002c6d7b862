package contrail.importers.dump.series;

import contrail.importers.dump.listed.ThreadIdentity;
import contrail.model.ThreadInfo;
import contrail.model.data.table.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The threads of a series of dumps. A thread's latest name stands. */
final class SeriesThreads {
    private record OsThread(long osId, String name) {}

    private final List<ThreadInfo> threads = new ArrayList<>(List.of(ThreadInfo.NONE));
    private final Map<ThreadIdentity, Integer> ids = new HashMap<>();
    private final Map<OsThread, Integer> idsInOs = new HashMap<>();

    int idOf(ThreadIdentity thread) {
        int id = ids.computeIfAbsent(thread.key(), _ -> firstIdOf(thread));
        ThreadInfo known = threads.get(id);
        threads.set(
                id,
                new ThreadInfo(
                        thread.name().isEmpty() ? known.name() : thread.name(),
                        Math.max(known.javaId(), thread.javaId()),
                        thread.osId() == 0 ? known.osId() : thread.osId(),
                        known.virtual() || thread.virtual(),
                        Column.ABSENT,
                        Column.ABSENT));
        return id;
    }

    List<ThreadInfo> all() {
        return threads;
    }

    /** A javacore gives a carrier's Java id only while nothing is mounted on it, so the OS id has to link the two. */
    private int firstIdOf(ThreadIdentity thread) {
        OsThread inOs = new OsThread(thread.osId(), thread.name());
        Integer known = thread.osId() == 0 ? null : idsInOs.get(inOs);
        if (known != null && (thread.javaId() == 0 || threads.get(known).javaId() == 0)) {
            return known;
        }
        threads.add(ThreadInfo.named(label(thread)));
        idsInOs.put(inOs, threads.size() - 1);
        return threads.size() - 1;
    }

    private static String label(ThreadIdentity thread) {
        String kind = thread.virtual() ? "virtual" : "thread";
        return thread.javaId() > 0 ? kind + " #" + thread.javaId() : kind + " 0x" + Long.toHexString(thread.address());
    }
}
