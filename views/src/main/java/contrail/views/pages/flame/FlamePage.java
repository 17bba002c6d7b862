package contrail.views.pages.flame;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.Topic;
import contrail.model.topics.stacks.FlameListings;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.Measure;
import contrail.model.topics.stacks.StackListings;
import contrail.views.focus.Subjects;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.List;

/** Stacks added up by their path. */
public final class FlamePage {
    public static final Page PAGE = Page.of(
                    "flame",
                    "Flame",
                    Page.Group.RUNNING,
                    Icon.FLAME,
                    context -> new FlameView(context),
                    Topic.CPU_SAMPLES,
                    Topic.WALL_SAMPLES,
                    Topic.ALLOCATION)
            .needing(
                    recording -> !recording.facts().samples().isEmpty()
                            || !recording.facts().calls().isEmpty(),
                    "No stack samples or traced calls were recorded.")
            .withCommand(
                    "stacks",
                    "The methods in the stacks, with their callers, callees and lines.",
                    StackListings::result)
            .withChart((scope, _) -> FlameChart.of(scope))
            .withReport(FlamePage::section)
            .about(scope -> Subjects.hottestMethod(scope, Measure.firstIn(scope.facts())));

    private FlamePage() {}

    private static List<Block> section(Scope scope, TextOptions options, MyCode myCode) {
        FlameChart chart = FlameChart.of(scope, myCode);
        int height = chart.tree().root().total() == 0 ? Block.EMPTY_HEIGHT : 480;
        return List.of(
                new Block.Figure(chart, height),
                new Block.Table(FlameListings.hotMethods(
                        HotMethods.of(scope, chart.tree().measure()), true)));
    }
}
