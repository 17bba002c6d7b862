package contrail.views.pages.timeline;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.facts.Topic;
import contrail.model.results.ThreadListings;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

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
    public Optional<Function<Scope, Chart>> chart() {
        return Optional.of(TimelineChart::of);
    }

    @Override
    public List<ReportPart> report(Scope scope) {
        return List.of(
                new ReportPart.Figure(TimelineChart.of(scope), 560),
                new ReportPart.Table(ThreadListings.states(scope)));
    }
}
