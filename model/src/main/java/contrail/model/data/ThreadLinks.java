package contrail.model.data;

import contrail.model.ThreadInfo;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds a recording's threads by the ids that a thread dump of the same run gives them. */
public final class ThreadLinks {
    private record OsThread(long osId, String name) {}

    private final Map<Long, Integer> byJavaId = new HashMap<>();
    private final Map<OsThread, Integer> byOsId = new HashMap<>();

    public ThreadLinks(List<ThreadInfo> threads) {
        for (int id = 1; id < threads.size(); id++) {
            ThreadInfo thread = threads.get(id);
            if (thread.javaId() > 0) {
                byJavaId.put(thread.javaId(), id);
            }
            if (thread.osId() > 0) {
                byOsId.put(new OsThread(thread.osId(), thread.name()), id);
                byOsId.put(new OsThread(thread.osId(), ""), id);
            }
        }
    }

    /** Returns the recording's id of the thread, or 0. */
    public int byIds(ThreadInfo thread) {
        int inOs = byOsId.getOrDefault(new OsThread(thread.osId(), thread.name()), 0);
        return byJavaId.getOrDefault(thread.javaId(), inOs);
    }

    /** For a source that cuts names short, as top does. */
    public int byOsId(long osId) {
        return byOsId.getOrDefault(new OsThread(osId, ""), 0);
    }
}
