package contrail.model.threads.spans;

import contrail.model.Cancellation;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sums some lanes for view after view. Running totals on a grid of time make a wide view cost its pixels, however many
 * lanes and spans lie under them. They are built when a view first needs them.
 */
public final class StateGrid {
    private static final int STATES = ThreadState.ALL.size();
    /** Keeps the grid at a sixth of the lanes' memory. */
    private static final int SPANS_PER_CELL = 16;

    private static final int MOST_CELLS = 1 << 18;
    /** A pixel's edges move to the grid, and so by at most a quarter of its width. */
    private static final int FEWEST_CELLS_PER_PIXEL = 2;

    /** From this many lanes on, a narrow view reads their changes of state instead of visiting each lane. */
    private static final int MANY_LANES = 1000;

    /** Keeps those changes within 64 MB. */
    private static final int MOST_SORTED_SPANS = 4_000_000;

    private final List<Lane> lanes;
    private final TimeRange life;
    private final int cells;
    private final boolean readsChanges;
    private @Nullable StateChanges changes;
    /** For each edge of a cell, the time per state before it. */
    private long @Nullable [] totals;

    public StateGrid(List<Lane> lanes) {
        this.lanes = List.copyOf(lanes);
        life = lanes.stream().map(Lane::life).reduce(TimeRange::union).orElse(new TimeRange(0, 0));
        long spans = lanes.stream().mapToLong(lane -> lane.spans().size()).sum();
        cells = Math.clamp(spans / SPANS_PER_CELL, 1, MOST_CELLS);
        readsChanges = lanes.size() >= MANY_LANES && spans + lanes.size() <= MOST_SORTED_SPANS;
    }

    /** Each sum is exact for its {@linkplain StateShares#pixelRange pixel's range}. */
    public StateShares shares(TimeRange view, int pixels, Cancellation cancellation) {
        double cellNanos = life.lengthNanos() / (double) cells;
        if (cells < pixels || cellNanos < 1 || view.lengthNanos() < cellNanos * FEWEST_CELLS_PER_PIXEL * pixels) {
            return readsChanges
                    ? changes(cancellation).shares(view, pixels)
                    : new StateShares(view, pixels).sum(lanes, cancellation);
        }
        long[] before = totals(cancellation);
        long[] edges = StateShares.edges(view, pixels);
        long[] nanos = new long[pixels * STATES];
        for (int edge = 0, previous = 0; edge <= pixels; edge++) {
            int cell = Math.clamp(Math.round((edges[edge] - life.startNanos()) / cellNanos), 0, cells);
            if (life.contains(edges[edge])) {
                edges[edge] = StateShares.edge(life, cells, cell);
            }
            for (int state = 0; edge > 0 && state < STATES; state++) {
                nanos[(edge - 1) * STATES + state] = before[cell * STATES + state] - before[previous * STATES + state];
            }
            previous = cell;
        }
        return new StateShares(edges, nanos);
    }

    private synchronized long[] totals(Cancellation cancellation) {
        if (totals == null) {
            StateShares fine = new StateShares(life, cells).sum(lanes, cancellation);
            long[] sums = new long[(cells + 1) * STATES];
            for (int at = 0; at < cells * STATES; at++) {
                sums[at + STATES] = sums[at] + fine.nanos(at / STATES, ThreadState.ALL.get(at % STATES));
            }
            totals = sums;
        }
        return totals;
    }

    private synchronized StateChanges changes(Cancellation cancellation) {
        if (changes == null) {
            changes = new StateChanges(lanes, cancellation);
        }
        return changes;
    }

    /**
     * The instants at which any of some lanes enters or leaves a state, in order. A view then costs the changes that lie in it, and
     * not the lanes, of which there may be a million with a few spans each.
     */
    private static final class StateChanges {

        /** This channel holds the lanes' lives. What the known states leave of them is unknown time. */
        private static final int ALIVE = ThreadState.UNKNOWN.ordinal();

        private final long[][] starts = new long[STATES][];
        private final long[][] ends = new long[STATES][];

        StateChanges(List<Lane> lanes, Cancellation cancellation) {
            List<LongList> entered =
                    Stream.<LongList>generate(LongArrayList::new).limit(STATES).toList();
            List<LongList> left =
                    Stream.<LongList>generate(LongArrayList::new).limit(STATES).toList();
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
            for (int channel = 0; channel < STATES; channel++) {
                cancellation.stopIfCancelled();
                starts[channel] = sorted(entered.get(channel));
                ends[channel] = sorted(left.get(channel));
            }
        }

        /** The same sums as adding up the lanes gives. */
        StateShares shares(TimeRange view, int pixels) {
            long[] edges = StateShares.edges(view, pixels);
            long[] nanos = new long[pixels * STATES];
            for (int channel = 0; channel < STATES; channel++) {
                sweep(channel, edges, nanos);
            }
            for (int pixel = 0; pixel < pixels; pixel++) {
                for (int known = 0; known < ALIVE; known++) {
                    nanos[pixel * STATES + ALIVE] -= nanos[pixel * STATES + known];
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
                nanos[pixel * STATES + channel] = sum;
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
}
