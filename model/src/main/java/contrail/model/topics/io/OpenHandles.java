package contrail.model.topics.io;

import contrail.model.Cancellation;
import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.model.data.TimeSeries;
import contrail.model.data.table.Bisection;
import contrail.model.data.table.EventRef;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.List;

/** How many of a scope's handles were open over time. A question costs a few binary searches per pixel. */
public final class OpenHandles {
    private final long[] opens;
    private final long[] closes;
    /** The number of open handles just after each open. */
    private final TimeSeries peaks;

    private OpenHandles(List<EventRef> handles) {
        int count = handles.size();
        opens = new long[count];
        closes = new long[count];
        int[] counts = new int[count];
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
            counts[i] = pendingCloses.size();
        }
        while (!pendingCloses.isEmpty()) {
            Cancellation.check();
            closes[closed++] = pendingCloses.dequeueLong();
        }
        peaks = TimeSeries.of(count, index -> opens[index], index -> counts[index]);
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
                counts[pixel] = (float) peaks.extremes(openedBefore, opened).high();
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
}
