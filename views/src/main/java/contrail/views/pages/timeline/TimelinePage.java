package contrail.views.pages.timeline;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.facts.Topic;
import contrail.model.results.ThreadListings;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** What each thread did over time. */
public final class TimelinePage implements Page {
    @Override
    public String id() {
        return TIMELINE;
    }

    @Override
    public String title() {
        return "Threads";
    }

    @Override
    public Group group() {
        return Group.WAITING;
    }

    @Override
    public Icon icon() {
        return Icon.THREADS;
    }

    @Override
    public View view(ViewContext context) {
        return new TimelineView(context);
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.MONITOR_WAITS, Topic.SLEEPS, Topic.PAUSES, Topic.PINNING);
    }

    @Override
    public List<Page.Command> commands() {
        return List.of(
                new Page.Command("threads", "The time that each thread spent in each state.", ThreadListings::result));
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of((scope, _) -> TimelineChart.of(scope));
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options) {
        return List.of(
                new ReportPart.Figure(TimelineChart.of(scope), 560),
                new ReportPart.Table(ThreadListings.states(scope)));
    }
}
