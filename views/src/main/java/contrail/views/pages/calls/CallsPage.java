package contrail.views.pages.calls;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.MethodTimings;
import contrail.model.data.facts.Topic;
import contrail.model.topics.calls.CallListings;
import contrail.model.topics.calls.MethodTimes;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.List;

/** Traced methods and JVMTI calls. */
public final class CallsPage {
    public static final Page PAGE = Page.of(
                    "calls",
                    "Calls",
                    Page.Group.RUNNING,
                    Icon.CALLS,
                    context -> new CallsView(context),
                    Topic.CALLS,
                    Topic.AGENT_CALLS)
            .needing(CallsPage::isUseful, "No method calls were traced or timed.")
            .withCommand("calls", "Traced methods by time, and the results of JVMTI calls.", CallListings::result)
            .withChart((scope, _) -> new CallsChart(scope, MethodTimes.of(scope)))
            .withReport((scope, _, _) -> section(scope));

    private CallsPage() {}

    private static boolean isUseful(Recording recording) {
        return !recording.facts().calls().isEmpty()
                || !recording.facts().all(MethodTimings.class).isEmpty()
                || !recording.facts().agentCalls().isEmpty();
    }

    private static List<Block> section(Scope scope) {
        if (!isUseful(scope.recording())) {
            return List.of();
        }
        return List.of(new Block.Table(CallListings.methods(scope)), new Block.Table(CallListings.jvmti(scope)));
    }
}
