package contrail.views.pages.flame;

import contrail.model.Scope;
import contrail.model.topics.stacks.CallTree;
import contrail.views.draw.Chart;
import java.util.List;

/** Gives the benchmark the chart that the window draws. */
public final class FlameCharts {
    private FlameCharts() {}

    public static Chart zoomed(Scope scope, CallTree tree, List<String> path) {
        return new FlameChart(scope, tree, false, path, FlameChart.Matches.NO_SEARCH, 0, null);
    }
}
