package contrail.views.pages.dumps;

import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.ThreadRanking;
import contrail.views.draw.LaneNames;
import java.util.ArrayList;
import java.util.List;

/**
 * The threads that get a row in the grid.
 *
 * @param folded how many threads have none, because they are idle in every dump
 */
record GridRows(SelectedDumps series, List<Integer> threads, int folded, LaneNames names) {
    /** Idle threads are also shown if they are all that there is, or if the user has asked for them by name. */
    static GridRows of(SelectedDumps series, boolean withIdle) {
        ThreadRanking ranking = ThreadRanking.of(series);
        boolean unfolded =
                withIdle || ranking.active().isEmpty() || !series.searched().isEmpty();
        List<Integer> threads = new ArrayList<>(ranking.active());
        if (unfolded) {
            threads.addAll(ranking.idle());
        }
        LaneNames names = new LaneNames(threads.stream().map(series.scope().recording()::threadName));
        return new GridRows(
                series, List.copyOf(threads), unfolded ? 0 : ranking.idle().size(), names);
    }
}
