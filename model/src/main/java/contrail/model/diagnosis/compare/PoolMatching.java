package contrail.model.diagnosis.compare;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadFilter;
import contrail.model.data.Key;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the threads of one recording that stand for the selected threads of another. */
final class PoolMatching {
    private PoolMatching() {}

    /** A whole pool stands for a whole pool. Of a part of one, as many threads are taken, those of the same name first. */
    static ThreadFilter counterparts(Scope selection, Recording other) {
        Recording own = selection.recording();
        if (own.equals(other)) {
            return selection.threads();
        }
        Map<String, List<Integer>> ownPools = byPool(Scope.of(own));
        Map<String, List<Integer>> otherPools = byPool(Scope.of(other));
        IntStream.Builder found = IntStream.builder();
        byPool(selection).forEach((pool, chosen) -> {
            Set<String> names = chosen.stream().map(own::threadName).collect(Collectors.toSet());
            boolean isWhole = chosen.equals(ownPools.get(pool));
            otherPools.getOrDefault(pool, List.of()).stream()
                    .sorted(Comparator.comparing(thread -> !names.contains(other.threadName(thread))))
                    .limit(isWhole ? Long.MAX_VALUE : chosen.size())
                    .forEach(found::add);
        });
        return ThreadFilter.of(found.build());
    }

    /** The pool of each known thread. */
    static Map<Key, String> poolsByKey(Recording recording) {
        Map<Key, String> pools = new HashMap<>();
        Scope.of(recording)
                .threadIds()
                .forEach(thread -> pools.put(Key.thread(recording, thread), recording.poolName(thread)));
        return pools;
    }

    private static Map<String, List<Integer>> byPool(Scope scope) {
        return scope.threadIds().boxed().collect(Collectors.groupingBy(scope.recording()::poolName));
    }
}
