package contrail.model.topics.io;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.table.EventRef;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.List;

/** How many of a scope's handles were open over time. A question costs a few binary searches per pixel. */
public final class OpenHandles {
    private final long[] opens;
    private final long[] closes;
    /** A segment tree of maxima. Its second half holds the number of open handles just after each open. */
    private final int[] peaks;

    private OpenHandles(List<EventRef> handles) {
        int count = handles.size();
        opens = new long[count];
        closes = new long[count];
        peaks = new int[2 * count];
        LongHeapPriorityQueue pendingCloses = new LongHeapPriorityQueue();
        int closed = 0;
        for (int i = 0; i < count; i++) {
            Cancellation.check();
            TimeRange life = handles.get(i).range();
            // A handle that closes at the instant when another opens does not count as open with it.
            while (!pendingCloses.isEmpty() && pendingCloses.firstLong() <= life.startNanos()) {
                closes[closed++] = pendingCloses.dequeueLong();
            }
            pendingCloses.enqueue(life.endNanos());
            opens[i] = life.startNanos();
            peaks[count + i] = pendingCloses.size();
        }
        while (!pendingCloses.isEmpty()) {
            Cancellation.check();
            closes[closed++] = pendingCloses.dequeueLong();
        }
        for (int node = count - 1; node > 0; node--) {
            peaks[node] = Math.max(peaks[2 * node], peaks[2 * node + 1]);
        }
    }

    public static OpenHandles of(Scope scope) {
        return scope.cached(
                OpenHandles.class, _ -> new OpenHandles(InputOutput.of(scope).handles()));
    }

    /** For a pixel in which handles open, the highest count that they reach. For any other, those open throughout it. */
    public float[] perPixel(TimeRange view, int pixels) {
        float[] counts = new float[pixels];
        int openedBefore = countBefore(opens, view.startNanos());
        for (int pixel = 0; pixel < pixels; pixel++) {
            boolean last = pixel == pixels - 1;
            long edge = view.clamp(view.startNanos() + (long) Math.ceil((pixel + 1.0) * view.lengthNanos() / pixels));
            int opened = countBefore(opens, last ? view.endNanos() + 1 : edge);
            if (opened > openedBefore) {
                counts[pixel] = highestPeak(openedBefore, opened);
            } else {
                counts[pixel] = opened - countBefore(closes, edge);
            }
            openedBefore = opened;
        }
        return counts;
    }

    private static int countBefore(long[] ascending, long nanos) {
        return Bisection.firstWhere(ascending.length, i -> ascending[i] >= nanos);
    }

    /** The highest count after any of the opens from the first index up to, but without, the second. */
    private int highestPeak(int from, int until) {
        int highest = 0;
        for (int low = from + opens.length, high = until + opens.length; low < high; low /= 2, high /= 2) {
            if (low % 2 == 1) {
                highest = Math.max(highest, peaks[low++]);
            }
            if (high % 2 == 1) {
                highest = Math.max(highest, peaks[--high]);
            }
        }
        return highest;
    }
}
