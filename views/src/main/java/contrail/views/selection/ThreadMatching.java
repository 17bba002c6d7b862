package contrail.views.selection;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.data.Key;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Pairs the threads of two snapshots: by key, and failing that by a name that only one thread has in each. */
final class ThreadMatching {
    private ThreadMatching() {}

    /** For each old thread id the new one, or 0 if the thread is gone. */
    static int[] between(Recording from, Recording to) {
        int[] newIds = new int[from.threads().size()];
        Map<Key.OfThread, Queue<Integer>> unmatchedByKey = group(to, thread -> Key.thread(to, thread));
        Map<String, Queue<Integer>> oldByName = group(from, from::threadName);
        Map<String, Queue<Integer>> newByName = group(to, to::threadName);
        for (int thread = 1; thread < newIds.length; thread++) {
            // Threads that share a key are paired in their order.
            Queue<Integer> sameKey = unmatchedByKey.get(Key.thread(from, thread));
            String name = from.threadName(thread);
            if (sameKey != null && !sameKey.isEmpty()) {
                newIds[thread] = sameKey.remove();
            } else if (onlyOne(oldByName.get(name)) != 0) {
                newIds[thread] = onlyOne(newByName.get(name));
            }
        }
        return newIds;
    }

    private static int onlyOne(@Nullable Queue<Integer> threads) {
        return threads != null && threads.size() == 1 ? threads.element() : 0;
    }

    private static <K> Map<K, Queue<Integer>> group(Recording recording, IntFunction<K> keyOf) {
        Map<K, Queue<Integer>> groups = new HashMap<>();
        for (int thread = 1; thread < recording.threads().size(); thread++) {
            Cancellation.check();
            groups.computeIfAbsent(keyOf.apply(thread), _ -> new ArrayDeque<>(1))
                    .add(thread);
        }
        return groups;
    }
}
