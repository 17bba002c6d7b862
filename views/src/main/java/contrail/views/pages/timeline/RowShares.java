package contrail.views.pages.timeline;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.threads.spans.Lanes;
import contrail.model.threads.spans.StateGrid;
import contrail.model.threads.spans.StateShares;
import contrail.views.focus.LaneKey;
import contrail.views.time.TimeAxis;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sums the lanes of a timeline's rows, and keeps what helps the next frame, also when the rows are arranged anew. */
final class RowShares {
    private final Lanes lanes;
    private final Map<LaneKey, RowSums> byRow = new ConcurrentHashMap<>();

    private RowShares(Recording recording) {
        lanes = Lanes.of(recording);
    }

    static RowShares of(Recording recording) {
        return recording.index(RowShares.class, RowShares::new);
    }

    StateShares shares(Row.States row, TimeAxis axis, Cancellation cancellation) {
        // A filter changes the threads of a pool.
        RowSums sums = byRow.compute(
                row.key(),
                (_, old) ->
                        old != null && Arrays.equals(old.threads, row.threads()) ? old : new RowSums(row.threads()));
        return sums.shares(axis, cancellation);
    }

    private final class RowSums {
        /** A sum of this many lanes is kept while the view stays, as it does in scrolling. */
        private static final int MANY_LANES = 16;

        private final int[] threads;
        private final StateGrid grid;
        private @Nullable Sum last;

        RowSums(int[] threads) {
            this.threads = threads;
            grid = new StateGrid(Arrays.stream(threads).mapToObj(lanes::lane).toList());
        }

        synchronized StateShares shares(TimeAxis axis, Cancellation cancellation) {
            if (last != null && last.view.equals(axis.view()) && last.pixels == axis.pixels()) {
                return last.shares;
            }
            StateShares shares = grid.shares(axis.view(), axis.pixels(), cancellation);
            last = threads.length < MANY_LANES ? null : new Sum(axis.view(), axis.pixels(), shares);
            return shares;
        }
    }

    private record Sum(TimeRange view, int pixels, StateShares shares) {}
}
