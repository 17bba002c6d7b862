package contrail.model.threads.spans;

import contrail.model.Cancellation;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The instants at which any of some lanes enters or leaves a state, in order. A view then costs the changes that lie in it, and
 * not the lanes, of which there may be a million with a few spans each.
 */
final class StateChanges {
    private static final int CHANNELS = ThreadState.ALL.size();

    /** This channel holds the lanes' lives. What the known states leave of them is unknown time. */
    private static final int ALIVE = ThreadState.UNKNOWN.ordinal();

    private final long[][] starts = new long[CHANNELS][];
    private final long[][] ends = new long[CHANNELS][];

    StateChanges(List<Lane> lanes, Cancellation cancellation) {
        List<LongList> entered =
                Stream.<LongList>generate(LongArrayList::new).limit(CHANNELS).toList();
        List<LongList> left =
                Stream.<LongList>generate(LongArrayList::new).limit(CHANNELS).toList();
        for (Lane lane : lanes) {
            cancellation.stopIfCancelled();
            entered.get(ALIVE).add(lane.life().startNanos());
            left.get(ALIVE).add(lane.life().endNanos());
            Spans spans = lane.spans();
            for (int span = 0; span < spans.size(); span++) {
                int channel = lane.shownTotals().channel(span);
                entered.get(channel).add(spans.start(span));
                left.get(channel).add(spans.end(span));
            }
        }
        for (int channel = 0; channel < CHANNELS; channel++) {
            cancellation.stopIfCancelled();
            starts[channel] = sorted(entered.get(channel));
            ends[channel] = sorted(left.get(channel));
        }
    }

    /** The same sums as adding up the lanes gives. */
    StateShares shares(TimeRange view, int pixels) {
        long[] edges = StateShares.edges(view, pixels);
        long[] nanos = new long[pixels * CHANNELS];
        for (int channel = 0; channel < CHANNELS; channel++) {
            sweep(channel, edges, nanos);
        }
        for (int pixel = 0; pixel < pixels; pixel++) {
            for (int known = 0; known < ALIVE; known++) {
                nanos[pixel * CHANNELS + ALIVE] -= nanos[pixel * CHANNELS + known];
            }
        }
        return new StateShares(edges, nanos);
    }

    /** A pixel has the lanes that are in the state as it begins, corrected by each change within it. */
    private void sweep(int channel, long[] edges, long[] nanos) {
        long[] entries = starts[channel];
        long[] exits = ends[channel];
        int entered = countBefore(entries, edges[0]);
        int left = countBefore(exits, edges[0]);
        for (int pixel = 0; pixel + 1 < edges.length; pixel++) {
            long end = edges[pixel + 1];
            long sum = (entered - left) * (end - edges[pixel]);
            for (; entered < entries.length && entries[entered] < end; entered++) {
                sum += end - entries[entered];
            }
            for (; left < exits.length && exits[left] < end; left++) {
                sum -= end - exits[left];
            }
            nanos[pixel * CHANNELS + channel] = sum;
        }
    }

    /** Instants that equal the limit may be counted or not, since they give the same sums either way. */
    private static int countBefore(long[] instants, long limit) {
        int found = Arrays.binarySearch(instants, limit);
        return found >= 0 ? found : -found - 1;
    }

    private static long[] sorted(LongList instants) {
        long[] array = instants.toLongArray();
        Arrays.sort(array);
        return array;
    }
}
