package contrail.model.threads.dumps;

import contrail.model.ThreadState;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * How many threads one dump shows in each state.
 *
 * @param dump its position among the dumps of the recording
 */
public record DumpCensus(int dump, long timeNanos, Map<ThreadState, Integer> counts) {
    static DumpCensus of(int dump, long timeNanos, List<ThreadSighting> threads) {
        Map<ThreadState, Integer> counts = new EnumMap<>(ThreadState.class);
        threads.forEach(sighting -> counts.merge(sighting.state(), 1, Integer::sum));
        return new DumpCensus(dump, timeNanos, counts);
    }

    public int count(ThreadState state) {
        return counts.getOrDefault(state, 0);
    }

    public int stalled() {
        return ThreadState.STALLED.stream().mapToInt(this::count).sum();
    }

    public int threads() {
        return counts.values().stream().mapToInt(Integer::intValue).sum();
    }
}
