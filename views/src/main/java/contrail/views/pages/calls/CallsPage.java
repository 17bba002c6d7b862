package contrail.views.pages.calls;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.calls.MethodTimes;
import contrail.model.facts.MethodTimings;
import contrail.model.facts.Topic;
import contrail.model.results.CallListings;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Traced methods and JVMTI calls. */
public final class CallsPage implements Page {
    @Override
    public String id() {
        return "calls";
    }

    @Override
    public String title() {
        return "Calls";
    }

    @Override
    public Group group() {
        return Group.RUNNING;
    }

    @Override
    public Icon icon() {
        return Icon.CALLS;
    }

    @Override
    public View view(ViewContext context) {
        return new CallsView(context);
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.CALLS, Topic.AGENT_CALLS);
    }

    @Override
    public boolean isUseful(Recording recording) {
        return !recording.facts().calls().isEmpty()
                || !recording.facts().all(MethodTimings.KEY).isEmpty()
                || !recording.facts().agentCalls().isEmpty();
    }

    @Override
    public String whyEmpty() {
        return "No method calls were traced or timed.";
    }

    @Override
    public List<Page.Command> commands() {
        return List.of(new Page.Command(
                "calls", "Traced methods by time, and the results of JVMTI calls.", CallListings::result));
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of((scope, _) -> new CallsChart(scope, MethodTimes.of(scope)));
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options) {
        if (!isUseful(scope.recording())) {
            return List.of();
        }
        return List.of(
                new ReportPart.Table(CallListings.methods(scope)), new ReportPart.Table(CallListings.jvmti(scope)));
    }
}
