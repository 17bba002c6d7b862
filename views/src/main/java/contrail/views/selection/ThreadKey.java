package contrail.views.selection;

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
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Names a thread by its content, so that another snapshot or a later run of Contrail finds it again. The names of the
 * components are JSON keys of an investigation, and so never change.
 *
 * @param twin how many threads with the same name and ids come before it
 */
public record ThreadKey(
        String name,
        long javaId,
        long osId,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) int twin) {
    public ThreadKey {
        if (name == null) {
            throw new IllegalArgumentException("\"name\" is missing");
        }
    }

    /** The keys of these threads, with the secrets in their names masked. The unknown thread has none. */
    public static List<ThreadKey> masked(Recording recording, IntStream threads) {
        int[] wanted = threads.filter(thread -> thread != 0).toArray();
        List<ThreadKey> all = wanted.length == 0 ? List.of() : all(recording, recording::maskedThreadName);
        return Arrays.stream(wanted).mapToObj(thread -> all.get(thread - 1)).toList();
    }

    /** The ids of those threads that the recording has. */
    public static IntStream findMasked(@Nullable List<ThreadKey> wanted, Recording recording) {
        if (wanted == null || wanted.isEmpty()) {
            return IntStream.empty();
        }
        return find(wanted, all(recording, recording::maskedThreadName), _ -> true)
                .filter(thread -> thread != 0);
    }

    /** For each old thread id the new one, or 0 if the thread is gone. A name that old threads share identifies none. */
    static int[] match(Recording from, Recording to) {
        List<ThreadKey> old = all(from, from::threadName);
        Map<String, Integer> oldByName = byName(old);
        IntStream newIds = find(old, all(to, to::threadName), name -> oldByName.getOrDefault(name, 0) != 0);
        return IntStream.concat(IntStream.of(0), newIds).toArray();
    }

    /** Finds each by its key, and failing that by a name that only one thread has. One that is not found gives 0. */
    private static IntStream find(List<ThreadKey> wanted, List<ThreadKey> all, Predicate<String> isTelling) {
        Map<ThreadKey, Integer> byKey = new HashMap<>();
        for (int i = 0; i < all.size(); i++) {
            byKey.put(all.get(i), i + 1);
        }
        Map<String, Integer> byName = byName(all);
        byName.keySet().removeIf(isTelling.negate());
        return wanted.stream().mapToInt(key -> byKey.getOrDefault(key, byName.getOrDefault(key.name, 0)));
    }

    /** A name that several threads have gives 0. */
    private static Map<String, Integer> byName(List<ThreadKey> all) {
        Map<String, Integer> ids = new HashMap<>();
        for (int i = 0; i < all.size(); i++) {
            ids.merge(all.get(i).name, i + 1, (_, _) -> 0);
        }
        return ids;
    }

    /** Begins with thread 1. */
    private static List<ThreadKey> all(Recording recording, IntFunction<String> nameOf) {
        List<ThreadKey> all = new ArrayList<>();
        Map<Key.OfThread, Integer> seen = new HashMap<>();
        for (int thread = 1; thread < recording.threads().size(); thread++) {
            Cancellation.check();
            ThreadInfo info = recording.threads().get(thread);
            Key.OfThread key = new Key.OfThread(nameOf.apply(thread), info.javaId(), info.osId());
            int twin = seen.merge(key, 1, Integer::sum) - 1;
            all.add(new ThreadKey(key.name(), key.javaId(), key.osId(), twin));
        }
        return all;
    }
}
