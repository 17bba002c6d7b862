package contrail.views.pages.blocking;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.Bookmark;
import contrail.model.data.facts.MyCode;
import contrail.model.data.facts.Topic;
import contrail.model.rules.Finding;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.wording.ContentionWording;
import contrail.model.threads.wording.StallSummary;
import contrail.model.topics.waiting.LockListings;
import contrail.model.topics.waiting.StallListings;
import contrail.views.draw.Box;
import contrail.views.focus.Focus;
import contrail.views.focus.Subjects;
import contrail.views.graph.Camera;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.List;

/** Where threads stalled, and who held them up. */
public final class BlockingPage implements Page.Reporting {
    public static final Page PAGE = Page.of(
                    Page.BLOCKING,
                    "Blocking",
                    Page.Group.WAITING,
                    Icon.BLOCKING,
                    context -> new BlockingView(context),
                    Topic.MONITOR_ENTERS,
                    Topic.PARKS,
                    Topic.THREAD_DUMPS)
            .withCommand(
                    "stalls",
                    "Where threads waited in the middle of their work, and who held them up.",
                    StallListings::result)
            .withCommand(
                    "locks",
                    "Who blocked whom: root causes, monitors, deadlocks and java.util.concurrent locks.",
                    LockListings::result)
            .withChart(BlockingChart::of)
            .withReport(new BlockingPage())
            .about(Subjects::costliestStall);

    /** The most room that a report gives the graph. */
    private static final Box REPORT_AREA = new Box(0, 0, 1100, 480);

    private BlockingPage() {}

    @Override
    public List<Block> section(Scope scope, TextOptions options, MyCode myCode) {
        BlockingChart chart = BlockingChart.of(scope, options);
        Blocking blocking = Blocking.of(scope);
        int height = chart.layout().graph().vertices().isEmpty()
                ? Block.EMPTY_HEIGHT
                : (int) Math.min(640, 190 + chart.layout().in(REPORT_AREA).height());
        return List.of(
                new Block.Figure(chart, height),
                Block.note(String.join(" ", StallSummary.limits(scope))),
                new Block.Table(StallListings.stalls(Stalls.of(scope), options)),
                new Block.Table(StallListings.causes(Stalls.of(scope), options)),
                new Block.Table(LockListings.deadlocks(scope)),
                Block.note(blocking.monitors().isEmpty() ? "" : "The tables below count monitors only."),
                Block.note(ContentionWording.cutChains(blocking).orElse("")),
                new Block.Table(LockListings.rootCauses(blocking)),
                new Block.Table(LockListings.monitors(blocking)),
                new Block.Table(LockListings.callSites(scope)));
    }

    /** The graph of the finding's time and threads. The verdict above it is its headline. */
    @Override
    public List<Block> evidence(Scope scope, Finding finding, List<Bookmark> bookmarks, TextOptions options) {
        BlockingChart chart = BlockingChart.of(finding.evidence(), options).onScreen(Camera.FIT, Focus.none());
        if (chart.layout().graph().vertices().isEmpty()) {
            return List.of();
        }
        return List.of(new Block.Figure(
                chart, (int) Math.min(640, 130 + chart.layout().in(REPORT_AREA).height())));
    }
}
