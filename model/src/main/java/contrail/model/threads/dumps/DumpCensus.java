package contrail.model.threads.dumps;

import contrail.model.ThreadState;
import java.util.Arrays;
import java.util.List;

/** How many threads one dump shows in each state. */
public final class DumpCensus {
    private final int dump;
    private final long timeNanos;
    private final int[] counts = new int[ThreadState.ALL.size()];

    DumpCensus(int dump, long timeNanos, List<ThreadSighting> threads) {
        this.dump = dump;
        this.timeNanos = timeNanos;
        threads.forEach(sighting -> counts[sighting.state().ordinal()]++);
    }

    /** Its position among the dumps of the recording. */
    public int dump() {
        return dump;
    }

    public long timeNanos() {
        return timeNanos;
    }

    public int count(ThreadState state) {
        return counts[state.ordinal()];
    }

    public int stalled() {
        return ThreadState.STALLED.stream().mapToInt(this::count).sum();
    }

    public int threads() {
        return Arrays.stream(counts).sum();
    }
}
