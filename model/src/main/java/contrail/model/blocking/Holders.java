package contrail.model.blocking;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;

/** Who held one monitor when. Stretch i lasts until stretch i + 1 starts; thread 0 is an unknown holder. */
public final class Holders {
    private final LongArrayList starts = new LongArrayList(new long[] {Long.MIN_VALUE});
    private final IntArrayList threads = new IntArrayList(new int[1]);
    private final BitSet inferred = new BitSet();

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
        return threads.getInt(stretch);
    }

    public boolean isInferred(int stretch) {
        return inferred.get(stretch);
    }

    public int stretchAt(long nanos) {
        int index = Arrays.binarySearch(starts.elements(), 0, size(), nanos);
        return index < 0 ? -index - 2 : index;
    }

    /** Times must not go back. A second call for the same instant replaces the first. */
    void heldFrom(long nanos, int thread, boolean isInferred) {
        if (start(size() - 1) == nanos) {
            starts.popLong();
            threads.popInt();
        }
        boolean guess = isInferred && thread != 0;
        if (thread(size() - 1) != thread || isInferred(size() - 1) != guess) {
            inferred.set(size(), guess);
            starts.add(nanos);
            threads.add(thread);
        }
    }
}
