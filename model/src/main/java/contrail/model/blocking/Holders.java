package contrail.model.blocking;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** Who held one monitor when. Stretch i lasts until stretch i + 1 starts; thread 0 is an unknown holder. */
public final class Holders {
    private final LongArrayList starts = new LongArrayList(new long[] {Long.MIN_VALUE});
    /** Negated where the holder is inferred. */
    private final IntArrayList threads = new IntArrayList(new int[1]);

    Holders() {}

    public int size() {
        return starts.size();
    }

    public long start(int stretch) {
        return starts.getLong(stretch);
    }

    public long end(int stretch) {
        return stretch + 1 < size() ? start(stretch + 1) : Long.MAX_VALUE;
    }

    public int thread(int stretch) {
        return Math.abs(threads.getInt(stretch));
    }

    public boolean isInferred(int stretch) {
        return threads.getInt(stretch) < 0;
    }

    public int stretchAt(long nanos) {
        int index = Arrays.binarySearch(starts.elements(), 0, size(), nanos);
        return index < 0 ? -index - 2 : index;
    }

    /**
     * Adds each holder's time in the range to the sums, which are indexed by thread, and lists those whose sum was zero.
     * It reads the bare arrays, since a long queue brings it here for every pair of a waiter and a holder.
     */
    void addTimes(long fromNanos, long toNanos, long[] nanos, long[] inferredNanos, IntArrayList newHolders) {
        long[] start = starts.elements();
        int[] signed = threads.elements();
        int last = size() - 1;
        long at = fromNanos;
        for (int i = stretchAt(fromNanos); at < toNanos; i++) {
            long end = i == last ? toNanos : Math.min(toNanos, start[i + 1]);
            int thread = Math.abs(signed[i]);
            if (nanos[thread] == 0) {
                newHolders.add(thread);
            }
            nanos[thread] += end - at;
            inferredNanos[thread] += signed[i] < 0 ? end - at : 0;
            at = end;
        }
    }

    /** Times must not go back. A second call for the same instant replaces the first. */
    void heldFrom(long nanos, int thread, boolean isInferred) {
        if (start(size() - 1) == nanos) {
            starts.popLong();
            threads.popInt();
        }
        int signed = isInferred ? -thread : thread;
        if (threads.topInt() != signed) {
            starts.add(nanos);
            threads.add(signed);
        }
    }
}
