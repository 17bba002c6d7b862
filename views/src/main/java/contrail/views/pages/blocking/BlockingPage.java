package contrail.views.pages.blocking;

import contrail.icons.Icon;
import contrail.model.Bookmark;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.blocking.Contention;
import contrail.model.facts.Topic;
import contrail.model.findings.Finding;
import contrail.model.results.LockListings;
import contrail.model.results.StallListings;
import contrail.model.stalls.Stalls;
import contrail.model.wording.ContentionWording;
import contrail.model.wording.StallSummary;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.graph.Camera;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Where threads stalled, and who held them up. */
public final class BlockingPage implements Page {
    @Override
    public String id() {
        return BLOCKING;
    }

    @Override
    public String title() {
        return "Blocking";
    }

    @Override
    public Group group() {
        return Group.WAITING;
    }

    @Override
    public Icon icon() {
        return Icon.BLOCKING;
    }

    @Override
    public View view(ViewContext context) {
        return new BlockingView(context);
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.MONITOR_ENTERS, Topic.PARKS, Topic.THREAD_DUMPS);
    }

    @Override
    public List<Page.Command> commands() {
        return List.of(
                new Page.Command(
                        "stalls",
                        "Where threads waited in the middle of their work, and who held them up.",
                        StallListings::result),
                new Page.Command(
                        "locks",
                        "Who blocked whom: root causes, monitors, deadlocks and java.util.concurrent locks.",
                        LockListings::result));
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of(BlockingChart::of);
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options) {
        BlockingChart chart = BlockingChart.of(scope, options);
        Contention contention = Contention.of(scope);
        int height = chart.layout().graph().vertices().isEmpty()
                ? ReportPart.EMPTY_HEIGHT
                : (int) Math.min(640, 190 + chart.layout().height());
        return List.of(
                new ReportPart.Figure(chart, height),
                new ReportPart.Note(String.join(" ", StallSummary.limits(scope))),
                new ReportPart.Table(StallListings.stalls(Stalls.of(scope), options)),
                new ReportPart.Table(StallListings.causes(Stalls.of(scope), options)),
                new ReportPart.Table(LockListings.deadlocks(contention)),
                new ReportPart.Note(
                        contention.blocking().monitors().isEmpty() ? "" : "The tables below count monitors only."),
                new ReportPart.Note(
                        ContentionWording.cutChains(contention.blocking()).orElse("")),
                new ReportPart.Table(LockListings.rootCauses(contention.blocking())),
                new ReportPart.Table(LockListings.monitors(contention.blocking())),
                new ReportPart.Table(LockListings.callSites(scope)));
    }

    /** The graph of the finding's time and threads. The verdict above it is its headline. */
    @Override
    public List<ReportPart> reportEvidence(
            Scope scope, Finding finding, List<Bookmark> bookmarks, TextOptions options) {
        BlockingChart chart = BlockingChart.of(finding.evidence(), options).onScreen(Camera.FIT, Focus.none());
        if (chart.layout().graph().vertices().isEmpty()) {
            return List.of();
        }
        return List.of(new ReportPart.Figure(
                chart, (int) Math.min(640, 130 + chart.layout().height())));
    }
}
