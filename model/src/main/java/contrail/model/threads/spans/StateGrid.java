package contrail.model.threads.spans;

import contrail.model.Cancellation;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import java.util.List;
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
}
