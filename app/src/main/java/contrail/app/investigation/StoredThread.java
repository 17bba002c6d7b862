package contrail.app.investigation;

import com.fasterxml.jackson.annotation.JsonInclude;
import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.ThreadInfo;
import contrail.model.data.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A thread's key, with the secrets in its name masked.
 *
 * @param twin how many threads with the same key come before it
 */
public record StoredThread(
        String name,
        long javaId,
        long osId,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int twin) {
    public StoredThread {
        Required.value(name, "name");
    }

    static List<StoredThread> of(Recording recording, IntStream threads) {
        int[] wanted = threads.filter(thread -> thread != 0).toArray();
        List<StoredThread> all = wanted.length == 0 ? List.of() : all(recording);
        return Arrays.stream(wanted).mapToObj(thread -> all.get(thread - 1)).toList();
    }

    /** The ids of those that the recording has: by key, and failing that by a name that only one thread has. */
    static IntStream find(List<StoredThread> wanted, Recording recording) {
        if (wanted.isEmpty()) {
            return IntStream.empty();
        }
        List<StoredThread> all = all(recording);
        Map<StoredThread, Integer> byKey = new HashMap<>();
        Map<String, Integer> byName = new HashMap<>();
        for (int thread = 1; thread <= all.size(); thread++) {
            byKey.put(all.get(thread - 1), thread);
            byName.merge(all.get(thread - 1).name, thread, (_, _) -> 0);
        }
        return wanted.stream()
                .mapToInt(thread -> byKey.getOrDefault(thread, byName.getOrDefault(thread.name, 0)))
                .filter(thread -> thread != 0);
    }

    /** Begins with thread 1. */
    private static List<StoredThread> all(Recording recording) {
        List<StoredThread> all = new ArrayList<>();
        Map<Key.OfThread, Integer> seen = new HashMap<>();
        for (int thread = 1; thread < recording.threads().size(); thread++) {
            Cancellation.check();
            ThreadInfo info = recording.threads().get(thread);
            Key.OfThread key = new Key.OfThread(recording.maskedThreadName(thread), info.javaId(), info.osId());
            int twin = seen.merge(key, 1, Integer::sum) - 1;
            all.add(new StoredThread(key.name(), key.javaId(), key.osId(), twin));
        }
        return all;
    }
}
